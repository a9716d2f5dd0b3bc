//! Other people's files against their reference pictures. `CARTWHEEL_TEST_DATA` names the folder
//! that holds `png`, `aseprite` and `tiled`.

use std::collections::{BTreeMap, HashSet};
use std::fs;

use cartwheel_core::gfx::Art;
use cartwheel_sdk::gfx::MapOptions;

use crate::*;

fn folder(name: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(cartwheel_tests::test_data(name)).unwrap().flatten();
    let read = |entry: fs::DirEntry| {
        Some((entry.file_name().into_string().ok()?, fs::read(entry.path()).ok()?))
    };
    entries.filter_map(read).collect()
}

fn colors(rgba: &[u8]) -> Vec<u32> {
    let color = |&[r, g, b, alpha]: &[u8; 4]| {
        if alpha < 128 { PAPER } else { u32::from_be_bytes([0, r, g, b]) }
    };
    rgba.as_chunks().0.iter().map(color).collect()
}

fn reference(png: &[u8]) -> Vec<u32> {
    colors(&image::load_from_memory(png).unwrap().into_rgba8())
}

/// A frame decodes exactly, and is drawn exactly unless it has more colours than the palette.
fn assert_matches(name: &str, bytes: &[u8], frame: usize, expected: &[u32]) {
    let picture = library(&[(name, bytes)]).picture(name, &ImageOptions::default()).unwrap();
    let decoded = colors(&picture.to_rgba());
    assert!(decoded.chunks(expected.len()).nth(frame) == Some(expected), "{name}, frame {frame}");
    if decoded.iter().collect::<HashSet<_>>().len() <= 224 {
        let pixels = drawn(bytes, None, frame as i32 + 1).unwrap();
        let on_screen = ..expected.len().min(256 * 224);
        assert!(pixels[on_screen] == expected[on_screen], "{name} on the screen");
    }
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn pngsuite_matches_its_decoded_pixels() {
    let files = folder("png");
    let expected = folder("png/expected");
    let mut compared = 0;
    for (name, bytes) in files.iter().filter(|(name, _)| name.ends_with(".png")) {
        assert!(drawn(bytes, None, 1).is_ok(), "{name}");
        if let Some(json) = expected.get(&name.replace(".png", ".json")) {
            let rgba: Vec<u8> = serde_json::from_slice(json).unwrap();
            assert_matches(name, bytes, 0, &colors(&rgba));
            compared += 1;
        }
    }
    assert!(compared > 30 && compared == expected.len());
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn aseprite_frames_match_what_aseprite_exported() {
    let files = folder("aseprite");
    let pairs: Vec<_> = str::from_utf8(&files["pairs.tsv"]).unwrap().lines().skip(1).collect();
    assert!(pairs.len() >= 18);
    for pair in pairs {
        let [name, frame, png] = pair.split('\t').collect::<Vec<_>>()[..] else { panic!("{pair}") };
        assert_matches(name, &files[name], frame.parse().unwrap(), &reference(&files[png]));
    }
}

/// Each tile layer's cells as the `tiled` crate reads them, painted from the sheet pixel by pixel.
fn expected_pixel(map: &tiled::Map, sheet: &[u32], x: i32, y: i32) -> u32 {
    let mut layers = map.layers().collect::<Vec<_>>();
    let mut color = PAPER;
    while !layers.is_empty() {
        let layer = layers.remove(0);
        if !layer.visible {
            continue;
        }
        if let Some(group) = layer.as_group_layer() {
            layers.splice(0..0, group.layers());
        }
        let tiles = layer.as_tile_layer();
        let Some(tile) = tiles.and_then(|tiles| tiles.get_tile(x.div_euclid(32), y.div_euclid(32)))
        else {
            continue;
        };
        let flip = |at: i32, flipped| at.rem_euclid(32) as u32 ^ if flipped { 31 } else { 0 };
        let u = flip(x, tile.flip_h);
        let v = flip(y, tile.flip_v);
        let (u, v) = if tile.flip_d { (v, u) } else { (u, v) };
        let texel = sheet[((tile.id() / 14 * 32 + v) * 448 + tile.id() % 14 * 32 + u) as usize];
        color = if texel == PAPER { color } else { texel };
    }
    color
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn tiled_maps_match_a_plain_painting_of_their_cells() {
    let files = folder("tiled");
    let art = library(&files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect::<Vec<_>>());
    let sheet = reference(&files["tilesheet.png"]);
    let mut maps = 0;
    let mut painted = 0;
    for name in files.keys().filter(|name| name.ends_with(".tmx")) {
        let open = |path: &std::path::Path| std::io::Result::Ok(&files[path.to_str().unwrap()][..]);
        let plain = tiled::Loader::with_reader(open).load_tmx_map(name).unwrap();
        let mut gfx = blank_screen();
        let map = gfx.tilemap(&art, name).unwrap();
        for (left, top) in [(0, 0), (250, 210), (90, 400), (-100, -20), (-130, 950)] {
            gfx.clear(0);
            gfx.map(map, -left, -top, &MapOptions::default()).unwrap();
            for (index, color) in (0..).zip(shown(&gfx, 256, 224)) {
                let (x, y) = (left + index % 256, top + index / 256);
                assert_eq!(color, expected_pixel(&plain, &sheet, x, y), "{name} at {x},{y}");
                painted += usize::from(color != PAPER);
            }
        }
        maps += 1;
    }
    assert!(maps >= 9 && painted > 500_000, "{maps} maps, {painted} pixels");
}
