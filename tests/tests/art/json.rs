//! Tiled's JSON, old and new, beside the XML that says the same.

use cartwheel_core::gfx::Art;

use crate::tmx::{load, load_with, picture, tiles};
use crate::*;

const XML: &str = r##"<map width="2" height="1" tilewidth="2" tileheight="2">
<properties><property name="wind" type="float" value="0.1"/><property name="dark" type="bool" value="true"/></properties>
<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="../art/tiles.png" trans="000002"/>
 <tile id="1" type="coin"><properties><property name="worth" type="int" value="5"/></properties>
  <objectgroup><object id="1" width="2" height="1"><ellipse/></object></objectgroup></tile></tileset>
<group name="world" offsetx="0"><layer name="ground"><data encoding="csv">1,2147483650</data></layer></group>
<objectgroup name="things"><object id="1" name="a &quot;b&quot;" gid="2" x="1.5" y="4"/>
 <object id="2" visible="0"><polygon points="0,0 2,0.5"/></object><object id="3"><text>Hi</text></object></objectgroup>
</map>"##;
const NEW: &str = r##"{ "type": "map", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2, "infinite": false,
"properties": [{ "name": "wind", "type": "float", "value": 0.1 }, { "name": "dark", "type": "bool", "value": true }],
"tilesets": [{ "firstgid": 1, "source": "t.tsj" }],
"layers": [{ "type": "group", "name": "world", "layers": [
  { "type": "tilelayer", "name": "ground", "width": 2, "height": 1, "x": 0, "y": 0, "opacity": 1,
    "encoding": "base64", "compression": "", "data": "AQAAAAIAAIA=" }] },
 { "type": "objectgroup", "name": "things", "objects": [
  { "id": 1, "template": "coin.tj", "x": 1.5, "y": 4 },
  { "id": 2, "type": "", "visible": false, "polygon": [{ "x": 0, "y": 0 }, { "x": 2, "y": 0.5 }] },
  { "id": 3, "text": { "text": "Hi", "wrap": true } }] }] }"##;
const TILESET: &str = r##"{ "type": "tileset", "name": "t", "tilewidth": 2, "tileheight": 2,
"image": "..\/art\/tiles.png", "transparentcolor": "#000002",
"tiles": [{ "id": 1, "class": "coin", "properties": [{ "name": "worth", "type": "int", "value": 5 }],
  "objectgroup": { "type": "objectgroup", "objects": [{ "id": 1, "width": 2, "height": 1, "ellipse": true }] } }] }"##;
const TEMPLATE: &str = r#"{ "type": "template", "tileset": { "firstgid": 1, "source": "t.tsj" },
"object": { "name": "a \"b\"", "gid": 2 } }"#;
const OLD: &str = r##"{ "version": 1, "width": 2, "height": 1, "tilewidth": 2.0, "tileheight": 2,
"properties": { "wind": 0.1, "dark": true }, "propertytypes": { "wind": "float", "dark": "bool" },
"tilesets": [{ "firstgid": 1, "name": "t", "tilewidth": 2, "tileheight": 2, "properties": {},
  "image": "../art/tiles.png", "transparentcolor": "#000002",
  "tileproperties": { "1": { "worth": "5" } }, "tilepropertytypes": { "1": { "worth": "int" } },
  "tiles": { "1": { "type": "coin", "objectgroup": { "objects": [{ "id": 1, "width": 2, "height": 1, "ellipse": true }] } } } }],
"layers": [{ "type": "group", "name": "world", "layers": [
  { "type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [1, 2147483650] }] },
 { "type": "objectgroup", "name": "things", "properties": null, "objects": [
  { "id": 1, "name": "a \"b\"", "gid": 2, "x": 1.5, "y": 4, "ellipse": false },
  { "id": 2, "visible": false, "polygon": [{ "x": 0, "y": 0 }, { "x": 2, "y": 0.5 }] },
  { "id": 3, "text": { "text": "Hi" } }] }] }"##;

/// All that a cart can learn of a map.
fn described(text: &str) -> String {
    let more = [("maps/t.tsj", TILESET.as_bytes()), ("maps/coin.tj", TEMPLATE.as_bytes())];
    let (gfx, map) = load_with(text.as_bytes(), &more).unwrap();
    let data = [
        gfx.map_properties(map, None),
        gfx.map_objects(map, None),
        gfx.tile_properties(map, 2),
        gfx.tile_shapes(map, 2),
    ];
    format!("{data:?} {:?} {}", gfx.map_layers(map), picture((gfx.clone(), map), None))
}

#[test]
fn new_and_old_json_give_what_the_xml_does() {
    let expected = described(XML);
    assert!(expected.ends_with("1.65/34.7") && expected.contains("Float(0.1)"), "{expected}");
    assert_eq!(described(NEW), expected);
    assert_eq!(described(OLD), expected);
    assert_eq!(described(&format!("\u{feff}{}", OLD.replace('\n', "\r\n"))), expected);
}

#[test]
fn chunks_classes_and_lists_are_read() {
    let text = r#"{ "infinite": true, "tilewidth": 2, "tileheight": 2,
        "tilesets": [{ "firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "../art/tiles.png" }],
        "properties": [{ "name": "boss", "type": "class", "propertytype": "Foe", "value": { "hits": 3, "at": { "x": 0.5 } } },
          { "name": "waves", "type": "list", "value": [{ "type": "int", "value": 4 }] }],
        "layers": [{ "type": "tilelayer", "startx": -1, "chunks": [{ "x": -1, "y": 0, "width": 3, "height": 1, "data": [1, 0, 2] }] }] }"#;
    let (gfx, map) = load(text).unwrap();
    let properties = gfx.map_properties(map, None).unwrap().to_string();
    assert_eq!(
        properties,
        r#"{ boss = { at = { x = 0.5 }, class = "Foe", hits = 3 }, waves = [4] }"#
    );
    assert_eq!(gfx.map_info(map).unwrap().left, -1);
    assert_eq!(picture((gfx, map), None), "..56/..7.");
}

#[test]
fn a_mistake_is_named_with_its_line() {
    assert_refused(
        load(&OLD.replace("[1, 2147483650]", "[1]")),
        "a.tmx:8: the layer's data does not have 2x1",
    );
    assert_refused(
        load(&OLD.replace("\"x\": 1.5", "\"x\": \"left\"")),
        "a.tmx:10: x of <object> cannot be",
    );
    assert_refused(load(&OLD.replace("\"id\": 3,", "\"id\": 3")), "a.tmx:12: the JSON is damaged");
    assert_refused(load(r#"{ "name": "my-game" }"#), "a.tmx: it is JSON, but not a Tiled file");
    let deep = format!(
        r#"{{ "tilewidth": 1, {}"a": 1{} }}"#,
        r#""layers": [{ "type": "group", "#.repeat(999),
        "}]".repeat(999)
    );
    assert_refused(load(&deep), "nested more than 32 deep");
}

#[test]
fn damaged_json_never_panics() {
    let tiles = tiles();
    let mut refusals = 0;
    for bytes in damaged(OLD.as_bytes()) {
        let art = library(&[("maps/a.json", &bytes), ("art/tiles.png", &tiles)]);
        if let Err(fault) = art.map("maps/a.json") {
            assert_eq!(fault.file, "maps/a.json", "{fault}");
            refusals += 1;
        }
    }
    assert!(refusals >= OLD.len(), "every cut file is refused");
}
