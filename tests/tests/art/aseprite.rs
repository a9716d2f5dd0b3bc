//! Aseprite files, written here chunk by chunk from the file specification.

use crate::*;

const RED: u32 = 0xFF_0000;
const GREEN: u32 = 0x00_FF00;
const BLUE: u32 = 0x00_00FF;
const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

/// A chunk or a frame: its size, its type, and the rest.
fn block(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [words(&[body.len() as u16 + 6, 0, kind]), body].concat()
}

fn layer(name: &str, flags: u16, depth: u16) -> Vec<u8> {
    block(0x2004, &[words(&[flags, 0, depth, 0, 0, 0, 255, 0]), text(name)])
}

fn group(name: &str, opacity: u16) -> Vec<u8> {
    block(0x2004, &[words(&[VISIBLE, 1, 0, 0, 0, 0, opacity, 0]), text(name)])
}

/// What every kind of cel starts with.
fn cel_header(layer: u16, x: u16, kind: u16, z_index: i16) -> Vec<u8> {
    [words(&[layer, x, 0]), vec![255], words(&[kind, z_index as u16]), vec![0; 5]].concat()
}

/// One pixel of a layer.
fn cel(layer: u16, x: u16, color: u32, z_index: i16) -> Vec<u8> {
    block(0x2005, &[cel_header(layer, x, 2, z_index), words(&[1, 1]), zlib(&rgba(&[color]))])
}

/// An indexed sprite whose one cell shows `cell`. Tile 1 has the colours 1 to 4 in
/// reading order. As when Aseprite saves a palette with alpha, there is no old palette chunk.
fn tilemap(cell: u32) -> Vec<u8> {
    let colors = (0..5).flat_map(|blue| [0, 0, 0, 0, blue, 200]).collect();
    let palette = block(0x2019, &[words(&[5, 0, 0, 0, 4, 0]), vec![0; 8], colors]);
    let tiles = zlib(&[0, 0, 0, 0, 1, 2, 3, 4]);
    let sizes = words(&[0, 0, 6, 0, 2, 0, 2, 2]);
    let length = words(&[tiles.len() as u16, 0]);
    let tileset = block(0x2023, &[sizes, vec![0; 16], text("t"), length, tiles]);
    let user_data = block(0x2020, &[vec![0; 4]]);
    let layer = block(0x2004, &[words(&[VISIBLE, 2, 0, 0, 0, 0, 255, 0]), text("a"), vec![0; 4]]);
    let masks = words(&[1, 1, 32, 0xFFFF, 0x1FFF, 0, 0x8000, 0, 0x4000, 0, 0x2000]);
    let cel =
        block(0x2005, &[cel_header(0, 0, 3, 0), masks, vec![0; 10], zlib(&cell.to_le_bytes())]);

    let mut bytes = sprite(&[&[palette, tileset, user_data, layer, cel]]);
    bytes[8..14].copy_from_slice(&words(&[2, 2, 8]));
    bytes
}

/// Each is a name, a first and a last frame from 0, a direction and a count of passes.
fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let mut parts = vec![words(&[tags.len() as u16]), vec![0; 8]];
    for &(name, first, last, direction, repeats) in tags {
        parts.extend([
            words(&[first, last]),
            vec![direction],
            words(&[repeats]),
            vec![0; 10],
            text(name),
        ]);
    }
    block(0x2018, &parts)
}

/// A sprite of 3×1 pixels. Frame `n`, from 1, lasts `50 * n` milliseconds.
fn sprite(frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xA5E0, frames.len() as u16, 3, 1, 32, 3]);
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        let count = chunks.len() as u16;
        bytes.extend(block(0xF1FA, &[words(&[count, 50 * number, 0, count, 0]), chunks.concat()]));
    }
    bytes
}

pub fn layered() -> Vec<u8> {
    let layers = [
        layer("ground", VISIBLE, 0),
        group("hero", 255),
        layer("body", VISIBLE, 1),
        layer("hat", 0, 1),
        layer("photo", VISIBLE | REFERENCE, 0),
    ];
    let cels = [cel(0, 0, RED, 0), cel(2, 1, GREEN, 0), cel(3, 2, BLUE, 0), cel(4, 0, BLUE, 0)];
    sprite(&[&[&layers[..], &cels].concat(), &[cel(0, 2, RED, 0)]])
}

#[test]
fn frames_show_their_visible_layers() {
    assert_eq!(drawn(&layered(), None, 1).unwrap(), [RED, GREEN, PAPER]);
    assert_eq!(drawn(&layered(), None, 2).unwrap(), [PAPER, PAPER, RED]);
    assert_refused(drawn(&layered(), None, 3), "index 3 is not from 1 to 2");
}

#[test]
fn a_named_layer_or_group_is_drawn_alone_even_if_hidden() {
    assert_eq!(drawn(&layered(), Some("ground"), 1).unwrap(), [RED, PAPER, PAPER]);
    assert_eq!(drawn(&layered(), Some("hero"), 1).unwrap(), [PAPER, GREEN, PAPER]);
    assert_eq!(drawn(&layered(), Some("hat"), 1).unwrap(), [PAPER, PAPER, BLUE]);
    assert_refused(drawn(&layered(), Some("grond"), 1), "\"ground\"");
}

#[test]
fn tags_play_in_their_direction_with_each_frame_its_own_time() {
    let tags = tags(&[
        ("run", 1, 2, 0, 0),
        ("back", 0, 1, 1, 0),
        ("bob", 0, 2, 2, 0),
        ("once", 0, 1, 0, 1),
        ("dip", 0, 2, 3, 0),
        ("fall", 0, 2, 3, 1),
    ]);
    let bytes = sprite(&[&[layer("a", VISIBLE, 0), tags], &[], &[]]);
    let mut gfx = Gfx::new();
    let image = gfx.image(&library(&[("a", &bytes)]), "a", &ImageOptions::default()).unwrap();
    // One digit for each 50 ms.
    let played = |tag| -> String {
        (0..10).map(|step| gfx.image_frame(image, tag, 3 * step).unwrap().to_string()).collect()
    };
    assert_eq!(played(None), "1223331223");
    assert_eq!(played(Some("run")), "2233322333");
    assert_eq!(played(Some("back")), "2212212212");
    assert_eq!(played(Some("bob")), "1223332212");
    assert_eq!(played(Some("once")), "1222222222");
    assert_eq!(played(Some("dip")), "3332212233");
    assert_eq!(played(Some("fall")), "3332211111");
    assert_refused(gfx.image_frame(image, Some("rnu"), 0), "no tag \"rnu\"");
}

#[test]
fn what_would_be_misdrawn_is_refused_by_name() {
    let refused = |chunk: Vec<u8>, words| {
        assert_refused(drawn(&sprite(&[&[layer("a", VISIBLE, 0), chunk]]), None, 1), words);
    };
    let external = block(0x2023, &[words(&[0, 0, 1, 0]), vec![0; 24], text("bricks")]);
    refused(external, "tileset \"bricks\": an external tileset is not supported");
}

#[test]
fn a_z_index_moves_a_cel_past_other_layers() {
    let top = |red_z, green_z| {
        let layers = [layer("a", VISIBLE, 0), layer("b", VISIBLE, 0)];
        let cels = [cel(0, 0, RED, red_z), cel(1, 0, GREEN, green_z)];
        drawn(&sprite(&[&[layers, cels].concat()]), None, 1).unwrap()[0]
    };
    assert_eq!([top(0, 0), top(1, 0), top(0, -1), top(1, 1)], [GREEN, RED, RED, GREEN]);
}

#[test]
fn a_tilemap_draws_its_flips_beside_a_palette_with_alpha() {
    let tile = |cell| drawn(&tilemap(cell), None, 1).unwrap();
    assert_eq!(tile(1), [1, 2, 3, 4]);
    assert_eq!(tile(1 | 1 << 31), [2, 1, 4, 3]);
    assert_eq!(tile(1 | 1 << 30), [3, 4, 1, 2]);
    assert_eq!(tile(1 | 1 << 29), [1, 3, 2, 4]);
    assert_eq!(tile(1 | 1 << 29 | 1 << 31), [3, 1, 4, 2]);
    assert_eq!(tile(0), [PAPER; 4]);
    assert_eq!(tile(7), [PAPER; 4]);
}

#[test]
fn wide_pixels_are_drawn_wide_and_unknown_chunks_change_nothing() {
    let unknown = block(0x2099, &[vec![7; 5]]);
    let mut bytes = sprite(&[&[layer("a", VISIBLE, 0), unknown, cel(0, 1, RED, 0)]]);
    bytes[34..36].copy_from_slice(&[2, 1]);
    assert_eq!(drawn(&bytes, None, 1).unwrap(), [PAPER, PAPER, RED, RED, PAPER, PAPER]);
}

#[test]
fn a_group_is_merged_before_its_opacity_applies() {
    let layers = [
        layer("ground", VISIBLE, 0),
        group("fog", 51),
        layer("a", VISIBLE, 1),
        layer("b", VISIBLE, 1),
    ];
    let cels = [cel(0, 0, RED, 0), cel(2, 0, GREEN, 0), cel(3, 0, BLUE, 0)];
    // A fifth of the blue over the red, and none of the green that the blue hides.
    assert_eq!(drawn(&sprite(&[&[&layers[..], &cels].concat()]), None, 1).unwrap()[0], 0xCC_0033);
}

#[test]
fn each_frame_has_the_palette_as_it_then_is_and_may_keep_its_indexes() {
    let palette = |first: u16, blues: &[u8]| {
        let colors = blues.iter().flat_map(|&blue| [0, 0, 0, 0, blue, 255]).collect();
        block(
            0x2019,
            &[words(&[3, 0, first, 0, first + blues.len() as u16 - 1, 0]), vec![0; 8], colors],
        )
    };
    let row = block(0x2005, &[cel_header(0, 0, 0, 0), words(&[3, 1]), vec![0, 1, 2]]);
    let link = block(0x2005, &[cel_header(0, 0, 1, 0), words(&[0])]);
    let mut bytes = sprite(&[
        &[palette(0, &[5, 6, 7]), layer("a", VISIBLE, 0), row],
        &[palette(2, &[9]), link],
    ]);
    bytes[12] = 8;
    assert_eq!(drawn(&bytes, None, 1).unwrap(), [PAPER, 6, 7]);
    assert_eq!(drawn(&bytes, None, 2).unwrap(), [PAPER, 6, 9]);
    let main = "gfx.clear(30) gfx.sprite(gfx.image('a.ase', { indexed = true }), 2, 0, 0) function _draw() end";
    assert_eq!(cart(main, &[("a.ase", &bytes)]).screen().screen().pixels()[..3], [30, 1, 2]);
}

#[test]
fn a_slice_is_as_its_latest_key_has_it() {
    let key = |frame, x, width| {
        words(&[frame, 0, x, 0, 2, 0, width, 0, 4, 0, 1, 0, 1, 0, 2, 0, 2, 0, 7, 0, 8, 0])
    };
    let slice = block(
        0x2022,
        &[words(&[3, 0, 3, 0, 0, 0]), text("hit"), key(0, 1, 3), key(2, 5, 3), key(3, 0, 0)],
    );
    let bytes = sprite(&[&[layer("a", VISIBLE, 0), slice], &[], &[], &[]]);
    let main = "local image = gfx.image('a.ase') local hit = image:slice('hit') \
        print(image:slices()[1], hit.x, hit.y, hit.width, hit.height, hit.center.width, hit.pivot_y) \
        print(image:slice('hit', 2).x, image:slice('hit', 3).x, image:slice('hit', 4)) \
        print(select(2, pcall(image.slice, image, 'hti'))) function _draw() end";
    let prints = cart(main, &[("a.ase", &bytes)]).take_prints();
    assert_eq!(prints[..2], ["hit\t1\t2\t3\t4\t2\t8", "1\t5\tnil"]);
    assert!(prints[2].contains("no slice \"hti\""), "{prints:?}");
}

/// Stored replays depend on these colours, to the last bit.
#[test]
fn each_blend_mode_keeps_its_colour() {
    #[rustfmt::skip]
    let expected: [u32; 19] = [
        0x4B_8BB7, 0x44_442D, 0xCF_ABBC, 0xAB_724E, 0x4B_6432, 0xC8_8BB7, 0xE5_D4D2,
        0x2C_1619, 0x5D_79A6, 0xB1_6C56, 0xA9_3D90, 0xB7_7D9B, 0x55_87AA, 0xD3_6127,
        0x4A_8AB6, 0xC8_6432, 0xE7_D9D2, 0xA9_160B, 0xF3_9A38,
    ];
    for (mode, expected) in (0..).zip(expected) {
        let upper = block(0x2004, &[words(&[VISIBLE, 0, 0, 0, 0, mode, 200, 0]), text("b")]);
        let below = cel(0, 0, 0xC8_6432, 0);
        let above = cel(1, 0, 0x28_96DC, 0);
        let bytes = sprite(&[&[layer("a", VISIBLE, 0), upper, below, above]]);
        assert_eq!(drawn(&bytes, None, 1).unwrap()[0], expected, "mode {mode}");
    }
}

#[test]
fn a_vast_cel_is_refused_before_it_is_unpacked() {
    let vast = block(0x2005, &[cel_header(0, 0, 2, 0), words(&[65535, 65535]), zlib(&[0; 4])]);
    let bytes = sprite(&[&[layer("a", VISIBLE, 0), vast]]);
    assert_refused(drawn(&bytes, None, 1), "hero: its layers hold more than 67108864 pixels");
}

#[test]
fn a_damaged_file_never_panics() {
    for whole in [layered(), tilemap(1)] {
        let messages: Vec<_> =
            damaged(&whole).filter_map(|bytes| drawn(&bytes, None, 1).err()).collect();
        assert!(messages.len() >= whole.len(), "every cut file is refused");
        assert!(messages.iter().all(|message| message.starts_with("hero: ")));
    }
}
