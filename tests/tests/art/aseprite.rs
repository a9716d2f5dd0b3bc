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

/// One pixel of a layer.
fn cel(layer: u16, x: u16, color: u32, z_index: u16) -> Vec<u8> {
    let place = [words(&[layer, x, 0]), vec![255], words(&[2, z_index]), vec![0; 5]].concat();
    block(0x2005, &[place, words(&[1, 1]), zlib(&rgba(&[color]))])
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
    assert_refused(gfx.image_frame(image, Some("rnu"), 0), "no tag \"rnu\"");
}

#[test]
fn what_would_be_misdrawn_is_refused_by_name() {
    let refused = |chunk: Vec<u8>, words| {
        assert_refused(drawn(&sprite(&[&[layer("a", VISIBLE, 0), chunk]]), None, 1), words);
    };
    refused(cel(0, 0, RED, 1), "hero: layer \"a\": a cel's z-index is not supported");
    refused(group("fog", 100), "group \"fog\": a group's opacity or blend mode is not supported");
    refused(tags(&[("bob", 0, 0, 3, 0)]), "tag \"bob\": ping-pong reverse is not supported");
    let external = block(0x2023, &[words(&[0, 0, 1, 0]), vec![0; 24], text("bricks")]);
    refused(external, "tileset \"bricks\": an external tileset is not supported");
    let place = [words(&[0, 0, 0]), vec![255], words(&[3, 0]), vec![0; 5]].concat();
    let sizes = [words(&[1, 1, 32, 0xFFFF, 0x1FFF]), vec![0; 22]].concat();
    refused(
        block(0x2005, &[place, sizes, zlib(&[1, 0, 0, 0x80])]),
        "a flipped tile is not supported",
    );
}

#[test]
fn a_damaged_file_never_panics() {
    let results = damaged(&layered()).map(|bytes| drawn(&bytes, None, 1)).collect::<Vec<_>>();
    let messages: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    assert!(messages.len() >= layered().len(), "every cut file is refused");
    assert!(messages.iter().all(|message| message.starts_with("hero: ")));
}
