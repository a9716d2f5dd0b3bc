//! The sprite editor. Most tests have a sheet of 16x16 cells, whose first two the game draws.

mod cells;
mod files;
mod painting;
mod selecting;

use cartwheel_formats::art::encode_png;
use cartwheel_formats::png_file::{self, Bitmap};

use crate::rig::Rig;

const WHITE: u32 = 0xFFFB_F7EE;
const RED: u32 = 0xFFE8_434B;
const RED_SWATCH: &str = "Cart colour 6: e8434b";
/// What the game shows through transparent pixels.
const BACKDROP: u32 = 0x171738;
const MAIN: &str = r#"
local sheet = gfx.image("sheet.png", { cell = 16 })
function _draw()
  gfx.clear(24)
  gfx.sprite(sheet, 1, 0, 100)
  gfx.sprite(sheet, 2, 16, 100)
end
"#;

/// A PNG file whose pixels are given as 0xAARRGGBB.
fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> u32) -> Vec<u8> {
    let colors = (0..width * height).map(|at| color(at % width, at / width));
    let rgba: Vec<u8> = colors.flat_map(|color| color.rotate_left(8).to_be_bytes()).collect();
    encode_png(width, height, &rgba)
}

fn open(sheet: &[u8]) -> Rig {
    Rig::open("Sprites", &[("main.lua", MAIN.as_bytes()), ("sheet.png", sheet)])
}

fn open_blank() -> Rig {
    open(&png(48, 32, |_, _| 0))
}

/// Where a pixel of the chosen cell is, until the view is moved.
fn at(x: i32, y: i32) -> (i32, i32) {
    (38 + 8 * x, 40 + 8 * y)
}

fn saved(rig: &Rig, path: &str) -> Bitmap {
    png_file::read(&rig.read(path)).unwrap()
}

fn pixel(rig: &Rig, x: i32, y: i32) -> u32 {
    let bitmap = saved(rig, "sheet.png");
    bitmap.pixels[(y * bitmap.width + x) as usize]
}

/// Checks the saved sheet from (x, y) on. `#` is white, `r` is red and `.` is transparent.
#[track_caller]
fn assert_art(rig: &Rig, x: i32, y: i32, art: &str) {
    let letter = |x, y| match pixel(rig, x, y) {
        WHITE => '#',
        RED => 'r',
        0 => '.',
        _ => '?',
    };
    let row = |(y, row): (i32, &str)| (x..x + row.len() as i32).map(|x| letter(x, y)).collect();
    let rows: Vec<String> = (y..).zip(art.split(' ')).map(row).collect();
    assert_eq!(rows.join(" "), art);
}

fn painted_count(rig: &Rig) -> usize {
    saved(rig, "sheet.png").pixels.iter().filter(|&&color| color != 0).count()
}

fn choose_cell(rig: &mut Rig, number: i32) {
    rig.click(&thumbnail(number));
}

fn thumbnail(number: i32) -> String {
    format!("Cell {number}. Drag across cells to play them")
}

/// The colour of one of the workshop's pixels.
fn shown(rig: &Rig, (x, y): (i32, i32)) -> u32 {
    rig.shell.side().unwrap().rgb(x, y)
}
