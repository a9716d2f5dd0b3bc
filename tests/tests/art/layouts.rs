//! How a map's cells are laid out and how its layers look, with values worked out from Tiled's rules.

use cartwheel_sdk::Value;
use cartwheel_sdk::gfx::{BlendMode, CellLayout, MapOptions, Orientation};

use crate::tmx::{MAP, field, layer, load, load_with, picture, tmx};
use crate::*;

/// A map of 2 by 2 cells, each 4 by 2 pixels, whose tiles are flat in the colours 1 to 4.
fn four_tiles(attributes: &str, more: &str) -> (Gfx, cartwheel_sdk::gfx::MapId) {
    let text = format!(
        r#"<map width="2" height="2" tilewidth="4" tileheight="2" {attributes}>
        <tileset firstgid="1" tilewidth="4" tileheight="2"><image source="flat.png"/></tileset>
        <layer><data encoding="csv">1,2,3,4</data></layer>{more}</map>"#
    );
    let flat: Vec<u32> = (0..32).map(|at| at / 8 + 1).collect();
    load_with(text.as_bytes(), &[("maps/flat.png", &png_of(4, &flat))]).unwrap()
}

fn digits(attributes: &str, width: i32, height: i32) -> String {
    let (mut gfx, map) = four_tiles(attributes, "");
    gfx.map(map, 0, 0, &MapOptions::default()).unwrap();
    let digit = |&rgb: &u32| if rgb == PAPER { '.' } else { char::from(b'0' + rgb as u8) };
    let pixels = shown(&gfx, width, height);
    let rows: Vec<String> =
        pixels.chunks(width as usize).map(|row| row.iter().map(digit).collect()).collect();
    rows.join("/")
}

#[test]
fn each_orientation_places_and_overlaps_its_cells() {
    assert_eq!(digits(r#"orientation="isometric""#, 8, 4), "..1111../33332222/33444422/..4444..");
    assert_eq!(digits(r#"orientation="staggered""#, 10, 3), "11112222../1133334444/..33334444");
    let columns = r#"orientation="staggered" staggeraxis="x" staggerindex="even""#;
    assert_eq!(digits(columns, 6, 5), "..2222/111122/114444/333344/3333..");
    let hexagons = r#"orientation="hexagonal" staggeraxis="x" hexsidelength="2""#;
    assert_eq!(digits(hexagons, 7, 5), "1111.../1112222/3333222/3334444/...4444");
    assert_eq!(
        digits(r#"orientation="oblique" skewx="1""#, 10, 4),
        ".11112222./.11112222./..33334444/..33334444"
    );
}

#[test]
fn the_middle_of_every_cell_is_in_that_cell() {
    let mut orientations = vec![Orientation::Isometric { rows: 7 }];
    for skew in [(0, 0), (3, 0), (-2, 1)] {
        orientations.push(Orientation::Orthogonal { skew, leftward: false, upward: false });
    }
    for choice in 0..8 {
        let side = (choice & 4 != 0).then_some(6);
        orientations.push(Orientation::Staggered {
            shifts_columns: choice & 1 != 0,
            shifts_even: choice & 2 != 0,
            side,
        });
    }
    for orientation in orientations {
        let layout = CellLayout { cell: (20, 14), orientation };
        for (column, row) in (0..81).map(|at| (at % 9 - 4, at / 9 - 4)) {
            let (x, y) = layout.corner(column, row);
            assert_eq!(layout.cell_at(x + 10, y + 7), (column, row), "{orientation:?}");
        }
    }
    // The corners of a diamond's box belong to its neighbours.
    let diamonds = CellLayout { cell: (20, 14), orientation: Orientation::Isometric { rows: 1 } };
    let corners = [(0, 0), (19, 0), (0, 13), (19, 13)].map(|(x, y)| diamonds.cell_at(x, y));
    assert_eq!(corners, [(-1, 0), (0, -1), (0, 1), (1, 0)]);
}

#[test]
fn the_objects_of_an_isometric_map_are_in_its_pixels() {
    let objects = r#"<objectgroup><object x="2" y="0"><polyline points="0,0 0,4"/></object>
        <object gid="1" x="2" y="2"/></objectgroup>"#;
    let (gfx, map) = four_tiles(r#"orientation="isometric""#, objects);
    let Value::List(objects) = gfx.map_objects(map, None).unwrap() else { panic!("no list") };
    let place = |object: &Value| ["x", "y"].map(|axis| field(object, axis).as_i64().unwrap());
    assert_eq!(place(&objects[0]), [6, 1]);
    assert_eq!(place(&field(&objects[0], "points").as_list().unwrap()[1]), [-4, 2]);
    // It stands on the bottom corner of cell (0, 0), and so covers that cell.
    assert_eq!(place(&objects[1]), [2, 0]);
    assert_eq!(gfx.map_position(map, 0, 0), Ok((2, 0)));
}

#[test]
fn tiles_are_scaled_to_the_grid_stretched_or_centred() {
    let drawn = |fill: &str| {
        let map = r#"width="1" height="1" tilewidth="4" tileheight="2""#;
        let text = tmx(map, r#"<layer><data encoding="csv">1</data></layer>"#);
        picture(
            load(&text.replace("name=\"t\"", &format!("tilerendersize=\"grid\" {fill}"))).unwrap(),
            None,
        )
    };
    assert_eq!(drawn(""), "1122/3344");
    assert_eq!(drawn(r#"fillmode="preserve-aspect-fit""#), ".12./.34.");
}

/// The first pixel of a map whose only tile is `over`, drawn on `0x204060`.
fn blended(body: &str, over: [u8; 4], blend: Option<f32>) -> u32 {
    let text = tmx(MAP, body).replace("../art/tiles", "flat");
    let flat = encode_png(4, 2, &over.repeat(8));
    let (mut gfx, map) = load_with(text.as_bytes(), &[("maps/flat.png", &flat)]).unwrap();
    gfx.set_palette(0, 0x20_4060);
    gfx.blend(blend.map(|_| BlendMode::Mix), blend.unwrap_or(0.0)).unwrap();
    gfx.map(map, 0, 0, &MapOptions::default()).unwrap();
    gfx.rgb(0, 0)
}

#[test]
fn opacity_tints_and_modes_blend_and_pass_down_through_groups() {
    let of = |attributes| blended(&layer(attributes, "1,1"), [0xA0, 0x80, 0x40, 0xFF], None);
    assert_eq!(of(r#"opacity="0.25""#), 0x40_5058);
    assert_eq!(of(r##"tintcolor="#ff8000""##), 0xA0_4000);
    assert_eq!(of(r##"tintcolor="#40ffffff""##), 0x40_5058);
    assert_eq!(of(r#"mode="add""#), 0xC0_C0A0);
    assert_eq!(of(r#"mode="difference" opacity="0.5""#), 0x50_4040);
    let half = layer(r#"opacity="0.5""#, "1,1");
    let group = format!(r#"<group opacity="0.5">{half}</group>"#);
    assert_eq!(blended(&group, [0xA0, 0x80, 0x40, 0xFF], None), 0x40_5058);
    assert_eq!(blended(&half, [0xA0, 0x80, 0x40, 0xFF], Some(0.5)), 0x40_5058);
}

#[test]
fn partial_alpha_counts_only_while_blending() {
    let faint = [0xA0, 0x80, 0x40, 0x40];
    assert_eq!(blended(&layer("", "1,1"), faint, None), 0x20_4060);
    assert_eq!(blended(&layer("", "1,1"), faint, Some(1.0)), 0x40_5058);
    assert_eq!(
        blended(&layer(r#"opacity="0.5""#, "1,1"), [0xA0, 0x80, 0x40, 0x80], None),
        0x40_5058
    );

    let main = "local glow = gfx.image('a.png') gfx.palette(0, 0x204060) \
        function _draw() gfx.clear(0) gfx.blend('mix', 1) gfx.blit(glow, 0, 0) \
        gfx.blit(glow, 1, 0, { scale = 2 }) gfx.blit(glow, 3, 0, { angle = math.pi }) \
        gfx.blend() gfx.blit(glow, 4, 0) end";
    let game = cart(main, &[("a.png", &encode_png(1, 1, &faint))]);
    assert_eq!(shown(game.screen(), 5, 1), [0x40_5058, 0x40_5058, 0x40_5058, 0x40_5058, 0x20_4060]);
}
