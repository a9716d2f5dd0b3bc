//! What is saved, what is kept, and what is left alone.

use cartwheel_runtime::memory::MemoryCarts;
use cartwheel_runtime::platform::Shipped;
use cartwheel_shell::Language;

use super::*;

/// A layer that has tile 2 in its first cell, in each compression.
const PACKED: [(&str, &str); 3] = [
    ("zlib", "eJxjYhjaAAACQAAD"),
    ("gzip", "H4sIAAAAAAACA2NiGNoAAPATJjnAAAAA"),
    ("zstd", "KLUv/SDACAAAAvsFAAA="),
];

fn packed(compression: &str, text: &str) -> String {
    let start = format!("<data encoding=\"base64\" compression=\"{compression}\">");
    map_of(&layer_of(&format!("{start}\n   {text}\n  </data>")))
}

fn grow(rig: &mut Rig) {
    rig.click("Make the map larger");
    rig.click("Columns: more");
    rig.click("Rows");
    rig.answer("7");
    rig.click("Make it larger");
}

#[test]
fn all_but_the_changed_number_stays_byte_for_byte() {
    let odd = |rows| {
        let map =
            map_of(&format!("<!-- é -->\t<future a='1'><![CDATA[<x>]]></future>{}", ground(rows)));
        let map =
            map.replace("0,\n3,", "0 ,<!-- 1,2 -->\n  03,").replace("<layer", "<layer new='>'");
        format!("\u{feff}{}", map.replace('\n', "\r\n"))
    };
    let mut rig = open(odd(&["", "3"]));
    rig.drag(&[cell(1, 1)]);
    assert_eq!(saved(&rig), odd(&["", "31"]));

    grow(&mut rig);
    let text = saved(&rig);
    assert!(text.contains("<!-- 1,2 -->") && text.contains("\r\n3,1,0,0,0,0,0,0,0,0,0,0,\r\n"));
    assert!(!text.replace("\r\n", "").contains('\n'));
}

#[test]
fn the_editor_starts_with_the_map_on_the_screen_or_else_the_first_that_was_loaded() {
    let map = map_of(&ground(&["1"]));
    let tiles = tiles_png([1, 2, 3, 4]);
    for (drawing, wanted) in [("gfx.map(c, 0, 0)", "c.tmx"), ("", "b.tmx")] {
        let main = format!(
            "b, c = gfx.tilemap('b.tmx'), gfx.tilemap('c.tmx') function _draw() {drawing} end"
        );
        let mut files = vec![("main.lua", main.as_bytes()), ("tiles.png", &tiles)];
        files.extend(["a.tmx", "b.tmx", "c.tmx"].map(|path| (path, map.as_bytes())));
        Rig::open("Maps", &files).sees(wanted);
    }
}

#[test]
fn a_layer_keeps_its_compression() {
    let unpacked = format!("Ag{}", "A".repeat(254));
    for (compression, text) in PACKED.into_iter().chain([("", unpacked.as_str())]) {
        let mut rig = open(packed(compression, text));
        // Only a build with the large decoders has zstd.
        if compression == "zstd" && rig.text().contains("supported") {
            continue;
        }
        rig.drag(&[cell(7, 5)]);
        assert_eq!([in_game(&rig, 0, 0), in_game(&rig, 7, 5)], [COLORS[1], COLORS[0]]);
        let after = saved(&rig);
        let text = after.lines().find_map(|line| line.strip_prefix("   ")).unwrap();
        assert_eq!(after, packed(compression, text));
    }
}

#[test]
fn cells_that_are_elements_stay_elements() {
    let elements = |second: &str| {
        map_of(&layer_of(&format!(
            "<data><tile gid='2'></tile>{second}{}</data>",
            "<tile/>".repeat(46)
        )))
    };
    let mut rig = open(elements("<tile/>"));
    rig.drag(&[cell(1, 0)]);
    assert_eq!(saved(&rig), elements("<tile gid=\"1\"/>"));
    grow(&mut rig);
    assert_eq!(saved(&rig).matches("<tile").count(), 1 + 12 * 7);
    assert_eq!([in_game(&rig, 0, 0), in_game(&rig, 1, 0)], [COLORS[1], COLORS[0]]);
}

#[test]
fn a_layer_with_no_cells_gets_some() {
    for data in ["", "<data encoding=\"csv\"/>", "<data encoding=\"base64\"></data>", "<data/>"] {
        let mut rig = open(map_of(&layer_of(data)));
        rig.drag(&[cell(2, 1)]);
        assert_eq!(in_game(&rig, 2, 1), COLORS[0], "{data}");
    }
}

#[test]
fn a_larger_map_keeps_its_cells_and_can_be_drawn_on() {
    let (compression, text) = PACKED[0];
    let mut rig = open(packed(compression, text));
    grow(&mut rig);
    rig.drag(&[cell(9, 6)]);
    assert_eq!(saved(&rig).matches("width=\"12\" height=\"7\"").count(), 2);
    assert_eq!([in_game(&rig, 0, 0), in_game(&rig, 9, 6)], [COLORS[1], COLORS[0]]);
}

#[test]
fn an_infinite_map_gets_a_chunk_where_it_has_none() {
    let chunk = |x: i32, first: &str| {
        let rows = format!("{first},0,0,0,0,0,0{}", ",\n0,0,0,0,0,0,0,0".repeat(5));
        format!("\n   <chunk x=\"{x}\" y=\"0\" width=\"8\" height=\"6\">\n{rows}\n   </chunk>")
    };
    let infinite = |chunks: &[String]| {
        let data = format!("<data encoding=\"csv\">{}\n  </data>", chunks.concat());
        map_of(&layer_of(&data)).replace("infinite=\"0\"", "infinite=\"1\"")
    };
    let mut rig = open(infinite(&[chunk(0, "2,0")]));
    rig.drag(&[cell(1, 0)]);
    rig.drag(&[cell(8, 0), cell(9, 0)]);
    assert_eq!(saved(&rig), infinite(&[chunk(0, "2,1"), chunk(8, "1,1")]));
    assert_eq!(in_game(&rig, 9, 0), COLORS[0]);
    rig.drag(&[cell(-1, 0)]);
    assert!(
        saved(&rig).contains("<chunk x=\"-8\" y=\"0\" width=\"8\" height=\"6\">\n0,0,0,0,0,0,0,1,")
    );
}

#[test]
fn a_map_that_cannot_be_written_is_shown_with_the_reason() {
    let json = format!(
        r#"{{"width":8,"height":6,"tilewidth":16,"tileheight":16,
        "tilesets":[{{"firstgid":1,"image":"tiles.png","tilewidth":16,"tileheight":16}}],
        "layers":[{{"type":"tilelayer","name":"a","width":8,"height":6,"data":[2{}]}}]}}"#,
        ",0".repeat(47)
    );
    let text = format!("\u{feff}{}", map_of(&ground(&["2"])));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, reason) in [(json.into_bytes(), "JSON"), (utf16, "UTF-8")] {
        let mut rig = open(&bytes);
        rig.sees("Read-only");
        rig.sees(reason);
        rig.drag(&[cell(1, 1)]);
        assert_eq!(in_view(&rig, cell(0, 0)), COLORS[1]);
        assert_eq!(rig.read("level.tmx"), bytes);
    }
}

#[test]
fn a_damaged_map_is_left_alone_until_it_is_mended() {
    let mut rig = open(map_of(&ground(&[])));
    rig.write("level.tmx", b"<map>\n<layer");
    rig.sees("level.tmx:2");
    rig.drag(&[cell(0, 0)]);
    assert_eq!(saved(&rig), "<map>\n<layer");
    rig.write("level.tmx", map_of(&ground(&["03"])).as_bytes());
    rig.drag(&[cell(0, 0)]);
    assert_eq!(saved(&rig), map_of(&ground(&["13"])));
}

#[test]
fn a_cart_with_no_map_makes_one_and_is_told_how_to_use_it() {
    let main = b"function _update() end function _draw() end";
    let mut rig = Rig::open("Maps", &[("main.lua", main)]);
    rig.click("New map");
    rig.sees("Draw one under Sprites");
    rig.click("Cancel");
    rig.write("art/tiles.png", &tiles_png(COLORS));
    rig.click("New map");
    rig.click("level1.tmx");
    rig.answer("maps/a");
    for (number, value) in [("Columns", "8"), ("Rows", "6")] {
        rig.click(number);
        rig.answer(value);
    }
    rig.click("Make the map");
    rig.sees("gfx.tilemap(\"maps/a.tmx\")");
    rig.click("Done");
    rig.drag(&[cell(2, 3)]);
    rig.write("main.lua", MAIN.replace("level.tmx", "maps/a.tmx").as_bytes());
    assert_eq!(in_game(&rig, 2, 3), COLORS[0]);
}

#[test]
fn a_built_in_cart_offers_a_copy_when_a_stroke_ends() {
    let (tiles, map) = (tiles_png(COLORS), map_of(&ground(&[])));
    let files =
        [("main.lua", MAIN.as_bytes()), ("tiles.png", &tiles), ("level.tmx", map.as_bytes())];
    let shipped = vec![Shipped::new("built", &files, None)];
    let mut rig = Rig::start(MemoryCarts::default(), shipped, "built", Language::English);
    rig.click("Maps");
    rig.drag(&[cell(0, 0), cell(3, 0)]);
    rig.sees("Make a copy");
}
