//! Tiled maps: encodings, flips, layers, objects, properties, and what is refused.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwheel_core::gfx::Art;
use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{MapId, MapOptions};

use crate::*;

pub const MAP: &str =
    r#"orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2""#;
pub const TILESET: &str = r#"name="t" tilewidth="2" tileheight="2" tilecount="2" columns="2""#;
pub const IMAGE: &str = r#"<image source="../art/tiles.png" width="4" height="2"/>"#;

/// A map of two cells, with `body` on line 3.
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<map version=\"1.10\" {attributes}>\n<tileset firstgid=\"1\" {TILESET}>{IMAGE}</tileset>\n{body}\n</map>"
    )
}

pub fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer {attributes} width="2" height="1"><data encoding="csv">{cells}</data></layer>"#
    )
}

/// Tile 1 has the colours 1 to 4 in reading order, and tile 2 has 5 to 7 and a hole.
pub fn tiles() -> Vec<u8> {
    png_of(4, &[1, 2, 5, 6, 3, 4, 7, PAPER])
}

pub fn load_with(text: &[u8], more: &[(&str, &[u8])]) -> Result<(Gfx, MapId), String> {
    let tiles = tiles();
    let art = library(&[&[("maps/a.tmx", text), ("art/tiles.png", &tiles)], more].concat());
    let mut gfx = blank_screen();
    let map = gfx.tilemap(&art, "maps/a.tmx")?;
    Ok((gfx, map))
}

pub fn load(text: &str) -> Result<(Gfx, MapId), String> {
    load_with(text.as_bytes(), &[])
}

/// The two cells as digits, with `/` between rows and `.` where nothing is drawn.
pub fn picture((mut gfx, map): (Gfx, MapId), layer: Option<&str>) -> String {
    gfx.map(map, 0, 0, &MapOptions { layer: layer.map(Into::into) }).unwrap();
    let digit = |&rgb: &u32| if rgb == PAPER { ".".into() } else { rgb.to_string() };
    let rows: Vec<String> =
        shown(&gfx, 4, 2).chunks(4).map(|row| row.iter().map(digit).collect()).collect();
    rows.join("/")
}

fn body_drawn(body: &str) -> String {
    picture(load(&tmx(MAP, body)).unwrap(), None)
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let cells = [2, 0, 0, 0, 1, 0, 0, 0x80];
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&cells).unwrap();
    let base64 = |compression: &str, bytes: &[u8]| {
        format!(
            "<data encoding=\"base64\" {compression}>\n  {}\n</data>",
            BASE64_STANDARD.encode(bytes)
        )
    };
    for data in [
        r#"<data><tile gid="2"/><tile gid="2147483649"/></data>"#.into(),
        "<data encoding=\"csv\">\r\n2,\r\n2147483649\r\n</data>".into(),
        base64("", &cells),
        base64(r#"compression="zlib""#, &zlib(&cells)),
        base64(r#"compression="gzip""#, &gzip.finish().unwrap()),
        base64(r#"compression="zstd""#, &zstd::encode_all(&cells[..], 1).unwrap()),
    ] {
        let body = format!(r#"<layer name="a" width="2" height="1">{data}</layer>"#);
        assert_eq!(body_drawn(&body), "5621/7.43", "{data}");
    }
}

#[test]
fn the_eight_flips_are_those_of_tiled() {
    let expected = [
        "12../34..",
        "13../24..",
        "34../12..",
        "24../13..",
        "21../43..",
        "31../42..",
        "43../21..",
        "42../31..",
    ];
    for (flips, expected) in (0u32..).zip(expected) {
        assert_eq!(body_drawn(&layer("", &format!("{},0", flips << 29 | 1))), expected);
    }
}

#[test]
fn layers_stack_move_and_hide_with_their_groups() {
    let body = format!(
        r#"{}<group name="moved" offsetx="1">{}</group><group name="secret" visible="0">{}</group>"#,
        layer(r#"name="ground""#, "1,1"),
        layer(r#"name="props" offsetx="1""#, "2,0"),
        layer(r#"name="door""#, "2,0"),
    );
    let drawn = |layer| picture(load(&tmx(MAP, &body)).unwrap(), layer);
    assert_eq!(drawn(None), "1256/3474");
    assert_eq!(drawn(Some("moved/props")), "..56/..7.");
    assert_eq!(drawn(Some("secret")), "56../7...");
    assert_eq!(drawn(Some("door")), "56../7...");
}

#[test]
fn an_image_layer_is_drawn_without_its_transparent_colour() {
    let image = IMAGE.replace("/>", r#" trans="000002"/>"#);
    assert_eq!(body_drawn(&format!("<imagelayer>{image}</imagelayer>")), "1.56/347.");
}

#[test]
fn an_external_tileset_may_have_margin_spacing_and_animation() {
    let tileset = format!(
        r#"<tileset {TILESET} margin="1" spacing="1"><image source="spaced.png" width="7" height="4"/>
        <tile id="0"><animation><frame tileid="0" duration="50"/><frame tileid="1" duration="50"/></animation></tile>
        </tileset>"#
    );
    let sheet =
        png_of(7, [[9; 7], [9, 1, 2, 9, 5, 6, 9], [9, 3, 4, 9, 7, 8, 9], [9; 7]].as_flattened());
    let text =
        tmx(MAP, &format!(r#"<tileset firstgid="3" source="../art/t.tsx"/>{}"#, layer("", "3,4")));
    let files: [(&str, &[u8]); 2] = [("art/t.tsx", tileset.as_bytes()), ("art/spaced.png", &sheet)];
    let (mut gfx, map) = load_with(text.as_bytes(), &files).unwrap();
    for expected in ["1256/3478", "5656/7878", "1256/3478"] {
        assert_eq!(picture((gfx.clone(), map), None), expected);
        for _ in 0..3 {
            gfx.end_frame();
        }
    }
}

#[test]
fn a_map_from_an_older_tiled_takes_what_it_leaves_out_from_the_picture() {
    let text = r#"<!DOCTYPE map SYSTEM "http://mapeditor.org/dtd/1.0/map.dtd">
        <map width="2" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="../art/tiles.png"/></tileset>
        <tileset firstgid="3" tilewidth="2" tileheight="2" margin="1" spacing="1">
        <image source="spaced.png" width="7" height="4"/></tileset>
        <layer width="2" height="1"><data><tile gid="2"/><tile gid="4"/></data></layer>
        <imagelayer><image source=""/></imagelayer></map>"#;
    let sheet =
        png_of(7, [[9; 7], [9, 1, 2, 9, 4, 3, 9], [9, 3, 4, 9, 2, 1, 9], [9; 7]].as_flattened());
    let load = |text: &str| load_with(text.as_bytes(), &[("maps/spaced.png", &sheet)]);
    assert_eq!(picture(load(text).unwrap(), None), "5643/7.21");
    assert_refused(load(&text.replace("gid=\"4\"", "gid=\"5\"")), "a.tmx:6: the layer uses tile 5");
}

/// A field of a table, or nil.
pub fn field(table: &Value, name: &str) -> Value {
    let Value::Table(fields) = table else { panic!("{table:?} is not a table") };
    let found = fields.iter().find(|(key, _)| *key == Value::Text(name.into()));
    found.map_or(Value::Nil, |(_, value)| value.clone())
}

#[test]
fn an_object_inherits_from_its_template_and_tile_unless_it_sets_or_unsets_a_property() {
    let tileset = format!(
        r##"<tileset {TILESET}>{IMAGE}<tile id="1" type="coin"><properties>
        <property name="glow" type="color" value="#ff102030"/>
        <property name="worth" type="int" value="1"/></properties></tile></tileset>"##
    )
    .replace("name=\"t\"", "name=\"coins\"");
    let template = r#"<template><tileset firstgid="1" source="t.tsx"/><object name="big" gid="2">
        <properties><property name="worth" type="float" value="0.1"/>
        <property name="note">a &lt;
b</property></properties></object></template>"#;
    let text = tmx(
        MAP,
        r#"<tileset firstgid="3" source="t.tsx"/><objectgroup>
        <object template="big.tx" x="5" y="9"/>
        <object template="big.tx"><properties><property name="glow" type="color" value=""/>
        </properties></object></objectgroup>"#,
    );
    let art = library(&[
        ("maps/a.tmx", text.as_bytes()),
        ("maps/t.tsx", tileset.as_bytes()),
        ("maps/big.tx", template.as_bytes()),
        ("art/tiles.png", &tiles()),
    ]);
    let map = art.map("maps/a.tmx").unwrap();
    let [plain, unset] = &map.layers[0].objects[..] else { panic!("there are two objects") };

    assert_eq!(["x", "y", "tile"].map(|name| field(plain, name)), [5, 7, 4].map(Value::Int));
    assert_eq!(field(plain, "name"), Value::Text("big".into()));
    assert_eq!(field(plain, "class"), Value::Text("coin".into()));
    let properties = field(plain, "properties");
    assert_eq!(field(&properties, "glow"), Value::Int(0x10_2030));
    assert_eq!(field(&properties, "worth"), Value::Float(0.1));
    assert_eq!(field(&properties, "note"), Value::Text("a <\nb".into()));
    assert_eq!(field(&field(unset, "properties"), "glow"), Value::Nil);
}

#[test]
fn a_mistake_in_a_tileset_or_template_names_that_file_and_line() {
    let tileset = r#"<tileset firstgid="3" source="b"/>"#;
    let object = r#"<objectgroup><object template="b"/></objectgroup>"#;
    for (body, file, words) in [
        (
            tileset,
            "\n<tileset tilewidth=\"2\"><image source=\"../art/tiles.png\"/></tileset>",
            "maps/b:2: <tileset> has no tileheight",
        ),
        (tileset, "<map/>", "maps/b:1: it holds a <map>, not a <tileset>"),
        (object, "<template>\n<object x=\"1,5\"/></template>", "maps/b:2: x of <object> cannot be"),
        (object, "<template><object template=\"b\"/></template>", "maps/b:1: a template made from"),
    ] {
        let loaded = load_with(tmx(MAP, body).as_bytes(), &[("maps/b", file.as_bytes())]);
        assert_refused(loaded, words);
    }
}

#[test]
fn a_small_map_that_would_fill_memory_is_refused() {
    let template = format!(r#"<template><object name="{}"/></template>"#, "x".repeat(1 << 20));
    let objects =
        format!("<objectgroup>{}</objectgroup>", r#"<object template="b"/>"#.repeat(9999));
    let loaded = load_with(tmx(MAP, &objects).as_bytes(), &[("maps/b", template.as_bytes())]);
    assert_refused(loaded, "maps/a.tmx:3: the map's objects, tiles and properties take over 256");
    assert_refused(load(&tmx(MAP, &"<group>".repeat(99_999))), "nested more than 32 deep");
}

#[test]
fn a_byte_order_mark_or_utf_16_changes_nothing() {
    let text = format!(
        "\u{feff}<?xml version=\"1.0\" encoding=\"UTF-8\"?>{}",
        tmx(MAP, &layer("name=\"地面\"", "1,2"))
    );
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        assert_eq!(picture(load_with(bytes, &[]).unwrap(), Some("地面")), "1256/347.");
    }
}

#[test]
fn parallax_moves_a_layer_by_its_share_of_the_way_from_the_origin_to_the_middle_of_the_screen() {
    // With the map at 0, 0, the middle of the screen is at 128, 112.
    let drawn = |origin: &str, body: &str| {
        picture(load(&tmx(&format!("{MAP} {origin}"), body)).unwrap(), None)
    };
    let half = layer(r#"parallaxx="0.5""#, "1,0");
    assert_eq!(drawn(r#"parallaxoriginx="128""#, &half), "12../34..");
    assert_eq!(drawn(r#"parallaxoriginx="124""#, &half), "..12/..34");
    let quarter = format!(r#"<group parallaxx="0.5" parallaxy="0">{half}</group>"#);
    assert_eq!(drawn(r#"parallaxoriginx="124" parallaxoriginy="111""#, &quarter), "..../...1");
}

#[test]
fn a_layer_with_no_parallax_stays_still_under_the_camera_and_wherever_the_map_is_drawn() {
    let fixed = layer(r#"parallaxx="0" offsetx="-128""#, "1,0");
    let main = "local map = gfx.tilemap('maps/a.tmx') \
        function _draw() gfx.camera(500, 0) gfx.map(map, 77, 0) end";
    let game =
        cart(main, &[("maps/a.tmx", tmx(MAP, &fixed).as_bytes()), ("art/tiles.png", &tiles())]);
    assert_eq!(shown(game.screen(), 2, 2), [1, 2, 3, 4]);
}

#[test]
fn an_image_layer_repeats_along_the_axes_that_it_names() {
    let drawn = |more: &str| {
        body_drawn(&format!(r#"<imagelayer offsetx="41" offsety="1" {more}>{IMAGE}</imagelayer>"#))
    };
    assert_eq!(drawn(""), "..../....");
    assert_eq!(drawn(r#"repeatx="1""#), "..../6125");
    assert_eq!(drawn(r#"repeatx="1" repeaty="1""#), ".347/6125");
}

#[test]
fn a_tile_that_its_picture_has_lost_draws_nothing_and_is_named() {
    let text = tmx(MAP, &layer("", "3,2"))
        .replace("tilecount=\"2\" columns=\"2\"", "tilecount=\"9\" columns=\"1\"");
    assert_eq!(picture(load(&text).unwrap(), None), "..56/..7.");
    let art = library(&[("maps/a.tmx", text.as_bytes()), ("art/tiles.png", &tiles())]);
    let named = art.map("maps/a.tmx").unwrap().missing_tile.clone().unwrap().to_string();
    assert_eq!(named, "maps/a.tmx:3: the layer uses tile 3, which no tileset's picture holds");
}

#[test]
fn a_picture_may_be_embedded_and_an_old_image_layer_has_a_position() {
    let data = BASE64_STANDARD.encode(png_of(1, &[9]));
    let image = format!(r#"<image format="png"><data encoding="base64">{data}</data></image>"#);
    assert_eq!(
        body_drawn(&format!(r#"<imagelayer x="2" y="1">{image}</imagelayer>"#)),
        "..../..9."
    );
}

#[test]
fn a_file_property_is_a_path_from_the_carts_folder() {
    let body = r#"<properties><property name="next" type="file" value="b.tmx"/>
        <property name="art" type="file" value="../art/tiles.png"/><property name="none" type="file" value=""/>
        <property name="far" type="file" value="../../x.png"/></properties>"#;
    let (gfx, map) = load(&tmx(MAP, body)).unwrap();
    let properties = gfx.map_properties(map, None).unwrap();
    let paths = ["next", "art", "none", "far"].map(|name| field(&properties, name));
    assert_eq!(
        paths,
        ["maps/b.tmx", "art/tiles.png", "", "../../x.png"].map(|path| Value::Text(path.into()))
    );
}

#[test]
fn a_tile_gives_its_collision_shapes_and_they_scale_with_it() {
    let shapes = r#"<tile id="1"><objectgroup><object id="1" type="ledge" x="0.5" y="1" width="1.5" height="1"/>
        <object id="2" x="1" y="0"><polygon points="0,0 1,2 -1,2"/></object></objectgroup></tile></tileset>"#;
    let main = "local map = gfx.tilemap('maps/a.tmx') local box, peak = table.unpack(map:tile_shapes(2)) \
        print(#map:tile_shapes(0), #map:tile_shapes(1), box.class, box.x, box.y, box.width, peak.shape, peak.points[2].y) \
        function _draw() end";
    let printed = |text: String| {
        cart(main, &[("maps/a.tmx", text.as_bytes()), ("art/tiles.png", &tiles())]).take_prints()
    };
    let text = tmx(MAP, "").replace("</tileset>", shapes);
    assert_eq!(printed(text.clone()), ["0\t0\tledge\t0.5\t1\t1.5\tpolygon\t2"]);
    let scaled = text
        .replacen("tileheight=\"2\"", "tileheight=\"6\"", 1)
        .replace("name=\"t\"", "tilerendersize=\"grid\"");
    assert_eq!(printed(scaled), ["0\t0\tledge\t0.5\t3\t1.5\tpolygon\t6"]);
}

#[test]
fn a_mistake_in_a_map_is_named() {
    let refused = |text: String, words| assert_refused(load(&text), words);
    refused(tmx(MAP, &layer("", "1,3")), "maps/a.tmx:3: the layer uses tile 3");
    refused(tmx(MAP, &layer("", "1")), "maps/a.tmx:3: the layer's data does not have 2x1 cells");
    refused(tmx(MAP, &layer("", "1,x")), "maps/a.tmx:3: \"x\" is not a tile number");
    refused(tmx(MAP, "").replace("tiles.png", "Tiles.png"), "it is named \"art/tiles.png\"");
    refused(
        tmx(MAP, "").replace("../art", "../../art"),
        "maps/a.tmx:2: \"../../art/tiles.png\" is outside the cart; copy it in",
    );
    refused(tmx(MAP, r#"<tileset firstgid="3" source="gone.tsx"/>"#), "no file \"maps/gone.tsx\"");
    refused(
        tmx(MAP, &layer("", "1,1")).replace("\"2\" height=\"1\"", "\"99999\" height=\"99999\""),
        "cells",
    );
}

#[test]
fn a_map_that_would_take_minutes_to_draw_is_stopped() {
    let text = format!(
        r#"<map orientation="orthogonal" version="1" width="256" height="224" tilewidth="1" tileheight="1">
        <tileset firstgid="1" name="t" tilewidth="256" tileheight="256" tilecount="1" columns="1">
        <image source="big.png" width="256" height="256"/></tileset>
        <layer width="256" height="224"><data encoding="csv">{}</data></layer></map>"#,
        "1,".repeat(256 * 224)
    );
    let big = png_of(256, &[1; 256 * 256]);
    let (mut gfx, map) = load_with(text.as_bytes(), &[("maps/big.png", &big)]).unwrap();
    assert_refused(gfx.map(map, 0, 0, &MapOptions::default()), "its tiles overlap");
}

#[test]
fn a_damaged_map_never_panics() {
    let text = tmx(MAP, &layer("", "1,2"));
    let mut refusals = 0;
    for bytes in damaged(text.as_bytes()) {
        match load_with(&bytes, &[]) {
            Ok(loaded) => drop(picture(loaded, None)),
            Err(message) => {
                assert!(message.starts_with("maps/a.tmx"), "{message}");
                refusals += 1;
            }
        }
    }
    assert!(refusals >= text.len(), "every cut file is refused");
}
