//! Random maps, beside what Tiled's own `tmxrasterizer` draws of them. Tiled also turns each into JSON.

use std::process::Command;

use cartwheel_core::Random;
use cartwheel_sdk::gfx::MapOptions;
use cartwheel_tests::{Desk, Ran};

use crate::*;

struct Dice(Random);

impl Dice {
    fn between(&mut self, low: i32, high: i32) -> i32 {
        self.0.between(low.into(), high.into()) as i32
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() as i32 - 1) as usize]
    }
}

/// Writes a tileset's picture of 3 by 2 tiles in a few colours, and gives its element. What that notes
/// of the picture is out of date, or left out.
fn tileset(dice: &mut Dice, desk: &Desk, first: i32, cell: (i32, i32)) -> String {
    let width = cell.0 + dice.pick(&[0, 0, 0, 2, 6]);
    let height = cell.1 + dice.pick(&[0, 0, 4, 10]);
    let (margin, spacing) = (dice.between(0, 2), dice.between(0, 2));
    let size = (margin + 3 * (width + spacing), margin + 2 * (height + spacing));
    let colors = [PAPER, 0xFF_00FF, 0x20_4080, 0xC0_6010, 0x10_E070, 0xF0_F0F0 - first as u32];
    let pixels: Vec<u32> = (0..size.0 * size.1).map(|_| dice.pick(&colors)).collect();
    desk.write(&format!("{first}.png"), png_of(size.0 as usize, &pixels));
    format!(
        r#"<tileset firstgid="{first}" name="t{first}" tilewidth="{width}" tileheight="{height}"
        margin="{margin}" spacing="{spacing}" {}><tileoffset x="{}" y="{}"/>
        <image source="{first}.png" {}/></tileset>"#,
        dice.pick(&["", r#"tilecount="4" columns="2""#]),
        dice.pick(&[0, 0, 3, -5]),
        dice.pick(&[0, 0, 4, -2]),
        dice.pick(&["", r#"trans="ff00ff""#]),
    )
}

/// A map, and whether it blends.
fn random_map(dice: &mut Dice, desk: &Desk) -> (String, bool) {
    let orientation = dice.pick(&["orthogonal", "isometric", "staggered", "hexagonal"]);
    let cell = dice.pick(&[(8, 8), (16, 16), (16, 8), (14, 12), (32, 16), (20, 24)]);
    let (width, height) = (dice.between(1, 24), dice.between(1, 24));
    let mut text = format!(
        r#"<map version="1.8" orientation="{orientation}" width="{width}" height="{height}"
        tilewidth="{}" tileheight="{}" renderorder="{}" staggeraxis="{}" staggerindex="{}"
        hexsidelength="{}">"#,
        cell.0,
        cell.1,
        dice.pick(&["right-down", "right-up", "left-down", "left-up"]),
        dice.pick(&["x", "y"]),
        dice.pick(&["odd", "even"]),
        dice.pick(&[2, 4, 6]),
    );
    text += &tileset(dice, desk, 1, cell);
    text += &tileset(dice, desk, 7, cell);

    let blends = dice.between(0, 2) == 0;
    // Tiled and the console round a turned hexagon's pixels differently.
    let flips = if orientation == "hexagonal" { 0b110 } else { 0b111 };
    for layer in 0..3 {
        let mut cells = Vec::new();
        for _ in 0..width * height {
            let bits = (dice.between(0, 7) & dice.pick(&[0, flips])) as u32;
            let tile = dice.between(-6, 12).max(0) as u32;
            cells.push(if tile == 0 { 0 } else { bits << 29 | tile }.to_string());
        }
        let looks = [r#"opacity="0.5""#, r##"tintcolor="#80ff40""##, r##"tintcolor="#c0ffffff""##];
        text += &format!(
            r#"<group offsetx="{}" {}><layer width="{width}" height="{height}" offsety="{}" visible="{}">
            <data encoding="csv">{}</data></layer></group>"#,
            dice.pick(&[0, 0, 5]),
            if blends && layer == 2 { dice.pick(&looks) } else { "" },
            dice.pick(&[0, 0, 3]),
            dice.pick(&[1, 1, 1, 0]),
            cells.join(","),
        );
    }
    (text + "</map>", blends)
}

fn run_tiled(desk: &Desk, program: &str, arguments: &[&str]) {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(desk.path("")).env("QT_QPA_PLATFORM", "offscreen");
    Ran::of(command.env("HOME", desk.path("")).env("XDG_RUNTIME_DIR", desk.path(""))).ok();
}

/// The share of pixels with a channel that differs by more than `tolerance` from Tiled's picture.
fn difference(desk: &Desk, map: &str, tolerance: u8) -> f64 {
    let expected = image::load_from_memory(&desk.read("tiled.png")).unwrap().into_rgba8();
    let files = [map, "1.png", "7.png"].map(|path| (path, desk.read(path)));
    let art = library(&files.each_ref().map(|(path, bytes)| (*path, &bytes[..])));
    let mut gfx = blank_screen();
    let id = gfx.tilemap(&art, map).unwrap();

    let mut wrong = 0;
    for top in (0..expected.height()).step_by(224) {
        for left in (0..expected.width()).step_by(256) {
            gfx.clear(0);
            gfx.map(id, -(left as i32), -(top as i32), &MapOptions::default()).unwrap();
            for y in top..expected.height().min(top + 224) {
                for x in left..expected.width().min(left + 256) {
                    let [red, green, blue, alpha] = expected.get_pixel(x, y).0.map(u32::from);
                    let paper = PAPER.to_be_bytes().map(u32::from);
                    let drawn = gfx.rgb((x - left) as i32, (y - top) as i32).to_be_bytes();
                    let is_wrong = |(at, own): (usize, u32)| {
                        let over_paper = (own * alpha + paper[at] * (255 - alpha)) / 255;
                        drawn[at].abs_diff(over_paper as u8) > tolerance
                    };
                    wrong += u32::from((1..).zip([red, green, blue]).any(is_wrong));
                }
            }
            gfx.end_frame();
        }
    }
    f64::from(wrong) / f64::from(expected.width() * expected.height())
}

#[test]
#[ignore = "needs Tiled"]
fn maps_of_every_orientation_look_as_tiled_draws_them_in_xml_and_in_json() {
    let mut failures = Vec::new();
    for seed in 0..120 {
        let desk = Desk::new();
        let (text, blends) = random_map(&mut Dice(Random::new(seed)), &desk);
        desk.write("map.tmx", &text);
        run_tiled(&desk, "tmxrasterizer", &["--no-smoothing", "map.tmx", "tiled.png"]);
        run_tiled(&desk, "tiled", &["--export-map", "json", "map.tmx", "map.json"]);
        for map in ["map.tmx", "map.json"] {
            // Blends of blends can need more colours than the palette has.
            let (tolerance, allowed) = if blends { (3, 0.05) } else { (0, 0.0) };
            let wrong = difference(&desk, map, tolerance);
            if wrong > allowed {
                failures.push(format!(
                    "seed {seed}, {map}: {wrong:.4} of {:.230}",
                    text.replace("\n ", "")
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
