use std::path::Path;

use cartwheel_runtime::memory::MemoryCarts;
use cartwheel_runtime::platform::{CartStore, Shipped};
use cartwheel_shell::Language;

use super::*;

const RGB: u8 = 2;
const INDEXED: u8 = 3;

fn chunk(kind: &str, data: &[u8]) -> Vec<u8> {
    let body = [kind.as_bytes(), data].concat();
    let mut crc = u32::MAX;
    for &byte in &body {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
        }
    }
    [&(data.len() as u32).to_be_bytes(), &body[..], &(!crc).to_be_bytes()].concat()
}

/// A 32x16 file that owes nothing to the console's encoder. Every row has the same bytes.
fn handmade(bit_depth: u8, color_type: u8, chunks: &[Vec<u8>], row: &[u8]) -> Vec<u8> {
    let rows = [&[0], row].concat().repeat(16);
    let mut low = 1;
    let mut high = 0;
    for &byte in &rows {
        low = (low + u32::from(byte)) % 65521;
        high = (high + low) % 65521;
    }
    let length = rows.len() as u16;
    let lengths = [length.to_le_bytes(), (!length).to_le_bytes()].concat();
    let stored = [&[0x78, 1, 1], &lengths[..], &rows, &(high << 16 | low).to_be_bytes()].concat();
    let header = chunk("IHDR", &[0, 0, 0, 32, 0, 0, 0, 16, bit_depth, color_type, 0, 0, 0]);
    let signature = b"\x89PNG\r\n\x1a\n".to_vec();
    [signature, header, chunks.concat(), chunk("IDAT", &stored), chunk("IEND", &[])].concat()
}

fn position(bytes: &[u8], part: &[u8]) -> usize {
    bytes.windows(part.len()).position(|window| window == part).expect("the chunk is kept")
}

/// Indexes 0 to 3 over and over. The first is transparent, and the last two are the same colour.
fn four_entries() -> Vec<u8> {
    let palette = chunk("PLTE", &[9, 9, 9, 1, 2, 3, 7, 7, 7, 7, 7, 7]);
    handmade(2, INDEXED, &[palette, chunk("tRNS", &[0])], &[0b0001_1011; 8])
}

#[test]
fn untouched_pixels_keep_their_alpha_and_hidden_colour() {
    let color = |x: u32, y: u32| (x * 5) << 24 | (y + 1) << 8 | x;
    let mut rig = open(&png(48, 32, color));
    rig.drag(&[at(2, 1)]);
    let mut expected: Vec<u32> = (0..48 * 32).map(|at| color(at % 48, at / 48)).collect();
    expected[48 + 2] = WHITE;
    assert_eq!(saved(&rig, "sheet.png").pixels, expected);
}

#[test]
fn a_stroke_that_changes_nothing_writes_nothing() {
    let file = four_entries();
    let mut rig = open(&file);
    rig.click("Eraser");
    rig.drag(&[at(0, 0), at(0, 9)]);
    assert_eq!(rig.read("sheet.png"), file);
}

#[test]
fn other_chunks_are_kept_in_their_order() {
    let kept = [chunk("gAMA", &[0, 1, 0, 0]), chunk("tEXt", b"Author\0Ada"), chunk("prIv", b"own")];
    let mut file = handmade(8, RGB, &kept, &[5; 96]);
    file.extend(b"after the end");
    let mut rig = open(&file);
    rig.click("Eraser");
    rig.drag(&[at(0, 0)]);

    let bytes = rig.read("sheet.png");
    assert!(position(&bytes, &kept.concat()) < position(&bytes, b"IDAT"));
    assert!(bytes.ends_with(b"after the end"));
    assert_eq!(saved(&rig, "sheet.png").pixels[..2], [0, 0xFF05_0505]);
}

#[test]
fn an_indexed_file_keeps_its_indexes_and_gains_an_entry_for_a_new_colour() {
    let mut rig = open(&four_entries());
    let before = saved(&rig, "sheet.png");
    rig.click("Picture colour 3: 070707");
    rig.drag(&[at(0, 0)]);
    rig.click("Eraser");
    rig.drag(&[at(1, 0)]);
    rig.click(RED_SWATCH);
    rig.drag(&[at(2, 0)]);

    let after = saved(&rig, "sheet.png");
    assert_eq!(after.palette, [0x0009_0909, 0xFF01_0203, 0xFF07_0707, 0xFF07_0707, RED]);
    assert_eq!(after.pixels[..8], [3, 0, 4, 3, 0, 1, 2, 3]);
    assert_eq!(after.pixels[8..], before.pixels[8..]);
    assert_eq!(rig.game_rgb(2, 100), RED & 0xFF_FFFF);
}

#[test]
fn a_picture_that_is_loaded_by_index_is_painted_with_the_carts_entries() {
    let main = MAIN.replace("cell = 16", "cell = 16, indexed = true");
    let mut rig =
        Rig::open("Sprites", &[("main.lua", main.as_bytes()), ("sheet.png", &four_entries())]);
    assert_eq!(shown(&rig, at(2, 5)), rig.game_rgb(2, 105));
    rig.click(RED_SWATCH);
    rig.drag(&[at(0, 0)]);
    assert_eq!(pixel(&rig, 0, 0), 6);
    assert_eq!(rig.game_rgb(0, 100), RED & 0xFF_FFFF);
}

#[test]
fn a_full_palette_gives_up_its_padding_and_then_its_nearest_colour() {
    let greys: Vec<u8> = (0..=255).flat_map(|grey: u8| [grey.min(254); 3]).collect();
    let mut rig = open(&handmade(8, INDEXED, &[chunk("PLTE", &greys)], &[0; 32]));
    rig.click(RED_SWATCH);
    rig.drag(&[at(0, 0)]);
    rig.click("Cart colour 2: 9492ad");
    rig.drag(&[at(1, 0)]);
    rig.sees("palette is full");
    let after = saved(&rig, "sheet.png");
    assert_eq!(after.pixels[..3], [255, 0x9C, 0]);
    assert_eq!(after.palette[255], RED);
}

#[test]
fn a_file_that_cannot_be_written_whole_is_edited_as_a_copy() {
    let deep = handmade(16, RGB, &[], &[0x44; 192]);
    let animated = handmade(8, RGB, &[chunk("acTL", &[0, 0, 0, 1, 0, 0, 0, 0])], &[0x44; 96]);
    for (file, why) in [(deep, "16-bit"), (animated, "animated PNG")] {
        let mut rig = open(&file);
        rig.sees(why);
        rig.drag(&[at(0, 0), at(3, 3)]);
        rig.shortcut("x");
        rig.click("Save a PNG copy to edit");
        rig.key("enter");
        rig.click("Done");
        rig.drag(&[at(0, 0)]);
        assert_eq!(rig.read("sheet.png"), file);
        assert_eq!(saved(&rig, "sheet-2.png").pixels[..2], [WHITE, 0xFF44_4444]);
    }
}

#[test]
fn an_aseprite_files_copy_is_a_sheet_of_its_frames() {
    let file = include_bytes!("../../../../../carts/wick/art/wick.aseprite");
    let main = r#"
        local frames = gfx.image("wick.aseprite")
        function _draw() gfx.clear(24) gfx.sprite(frames, 3, 0, 100) end"#;
    let mut rig = Rig::open("Sprites", &[("main.lua", main.as_bytes()), ("wick.aseprite", file)]);
    let corner =
        |rig: &Rig| Vec::from_iter((0..1024).map(|at| rig.game_rgb(at % 32, 100 + at / 32)));
    let before = corner(&rig);
    rig.sees("Read-only");
    rig.click("Save a PNG copy to edit");
    rig.key("enter");

    let text = rig.text();
    let loading = &text[text.find("local").unwrap()..text.find("In _draw").unwrap()];
    let drawing = "gfx.clear(24) gfx.sprite(wick_sheet, 3, 0, 100) gfx.pixel(99, 99, 6)";
    rig.write("main.lua", format!("{loading} function _draw() {drawing} end").as_bytes());
    assert_eq!(rig.game_rgb(99, 99), RED & 0xFF_FFFF);
    assert_eq!(corner(&rig), before);
    assert_eq!(rig.read("wick.aseprite"), file);
}

#[test]
fn a_damaged_file_says_so_until_it_is_mended() {
    let whole = png(48, 32, |_, _| RED);
    let mut rig = open(&whole);
    for damaged in [&whole[..60], b""] {
        rig.write("sheet.png", damaged);
        rig.sees("This file cannot be shown");
        rig.drag(&[at(0, 0)]);
        assert_eq!(rig.read("sheet.png"), damaged);
    }
    rig.write("sheet.png", &whole);
    rig.drag(&[at(0, 0)]);
    assert_art(&rig, 0, 0, "#r");
}

#[test]
fn another_programs_save_is_shown_and_built_on() {
    let mut rig = open_blank();
    rig.drag(&[at(0, 0)]);
    rig.write("sheet.png", &png(48, 32, |_, _| RED));
    rig.drag(&[at(1, 0)]);
    assert_art(&rig, 0, 0, "r#r");
}

#[test]
fn an_empty_cart_gets_a_picture_and_the_lua_for_it() {
    let mut rig = Rig::open("Sprites", &[("main.lua", b"function _draw() end")]);
    rig.click("New picture");
    rig.click("Sprites or tiles of 16x16");
    rig.answer("art/hero");
    rig.sees(r#"local hero_sheet = gfx.image("art/hero.png", { cell = 16 })"#);
    rig.sees("gfx.sprite(hero_sheet, 1, x, y)");
    rig.click("Done");
    rig.drag(&[at(0, 0)]);
    assert_eq!(saved(&rig, "art/hero.png").pixels[..2], [WHITE, 0]);

    rig.click("New picture");
    rig.click("A backdrop of 256x224");
    rig.answer("art/hero");
    rig.sees("There is a file of that name");
    rig.answer("2");
    assert_eq!(saved(&rig, "art/hero2.png").height, 224);
}

#[test]
fn a_stroke_on_a_built_in_cart_is_kept_only_in_a_copy() {
    let sheet = png(48, 32, |_, _| 0);
    let files = [("main.lua", MAIN.as_bytes()), ("sheet.png", &sheet)];
    let shipped = vec![Shipped::new("toy", &files, None)];
    let mut rig = Rig::start(MemoryCarts::default(), shipped, "toy", Language::English);
    rig.drag(&[at(0, 0), at(1, 0)]);
    rig.click("Cancel");
    assert_ne!(shown(&rig, at(0, 0)), WHITE & 0xFF_FFFF);

    rig.drag(&[at(2, 0), at(3, 0)]);
    rig.click("Make a copy");
    rig.tick(10);
    let copy = rig.carts.read(Path::new("carts/toy-1/sheet.png"), usize::MAX).unwrap();
    assert_eq!(png_file::read(&copy).unwrap().pixels[..5], [0, 0, WHITE, WHITE, 0]);
}

#[test]
fn a_large_picture_is_saved_when_the_stroke_ends() {
    let mut rig = open(&png(1024, 512, |_, _| 0));
    rig.drag(&[at(0, 0), at(1, 0), at(2, 0)]);
    assert_art(&rig, 0, 0, "###.");
    assert_eq!(rig.game_rgb(2, 100), WHITE & 0xFF_FFFF);
}
