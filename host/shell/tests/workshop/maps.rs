//! The map editor, on maps of 8 by 6 cells unless a test says otherwise.

mod files;
mod layers;
mod objects;
mod tiles;

use cartwheel_formats::art::encode_png;

use crate::rig::Rig;

/// The colours of the four tiles. Each has a white pixel at its top left.
const COLORS: [u32; 4] = [0xFF_0000, 0x00_FF00, 0x00_00FF, 0xFF_FF00];
const WHITE: u32 = 0xFF_FFFF;

const MAIN: &str = r#"
local map = gfx.tilemap("level.tmx")
function _update() end
function _draw()
  gfx.clear(0)
  gfx.map(map, 0, 0)
  for _, object in ipairs(map:objects()) do
    if object.class == "coin" then gfx.tile(map, 4, object.x, object.y) end
  end
end
"#;

const TILESET: &str = r#"<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16">
  <image source="tiles.png"/>
 </tileset>"#;

fn tiles_png(colors: [u32; 4]) -> Vec<u8> {
    let pixel = |index: usize| {
        let (x, y) = (index % 32, index / 32);
        let rgb = if x % 16 == 0 && y % 16 == 0 { WHITE } else { colors[y / 16 * 2 + x / 16] };
        (rgb << 8 | 0xFF).to_be_bytes()
    };
    encode_png(32, 32, &(0..32 * 32).flat_map(pixel).collect::<Vec<u8>>())
}

fn map_of(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16" infinite="0" nextlayerid="7" nextobjectid="20">
 {TILESET}
 {layers}
</map>
"#
    )
}

fn layer_of(data: &str) -> String {
    format!("<layer id=\"1\" name=\"ground\" width=\"8\" height=\"6\">\n  {data}\n </layer>")
}

/// A tile layer. `rows` has a digit for each cell, and may stop early.
fn ground(rows: &[&str]) -> String {
    let line = |row: usize| {
        let digits = format!("{:0<8}", rows.get(row).unwrap_or(&""));
        digits.chars().map(String::from).collect::<Vec<_>>().join(",")
    };
    let lines: Vec<String> = (0..6).map(line).collect();
    layer_of(&format!("<data encoding=\"csv\">\n{}\n</data>", lines.join(",\n")))
}

fn open(map: impl AsRef<[u8]>) -> Rig {
    let tiles = tiles_png(COLORS);
    Rig::open(
        "Maps",
        &[("main.lua", MAIN.as_bytes()), ("tiles.png", &tiles), ("level.tmx", map.as_ref())],
    )
}

fn saved(rig: &Rig) -> String {
    String::from_utf8(rig.read("level.tmx")).unwrap()
}

/// Where one of the map's pixels is, when the map lies in the middle of the view.
fn pixel(x: i32, y: i32) -> (i32, i32) {
    (72 + x, 48 + y)
}

fn cell(column: i32, row: i32) -> (i32, i32) {
    pixel(16 * column + 8, 16 * row + 8)
}

/// Where a tile is in the palette.
fn tile(number: i32) -> (i32, i32) {
    (78 + (number - 1) % 2 * 16, 169 + (number - 1) / 2 * 16)
}

/// The colour that the game shows in the middle of a cell.
fn in_game(rig: &Rig, column: i32, row: i32) -> u32 {
    rig.game_rgb(16 * column + 8, 16 * row + 8)
}

fn in_view(rig: &Rig, (x, y): (i32, i32)) -> u32 {
    rig.shell.side().unwrap().rgb(x, y)
}
