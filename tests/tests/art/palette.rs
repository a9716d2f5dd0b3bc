//! Sharing the palette when art has too many colours, and the cart's own palette file.

use cartwheel_core::gfx::Art;
use cartwheel_sdk::gfx::{Cell, DEFAULT_PALETTE, MapId, MapOptions, color_distance};
use cartwheel_tests::{Desk, step};

use crate::*;

/// A colour for each number, far from the next one's.
fn color(number: u32) -> u32 {
    number.wrapping_mul(0x9E37_79B9) >> 8
}

/// A row of cells, each one pixel, from a tileset that has a colour for each tile.
fn room(picture: &str, tiles: impl Iterator<Item = u32>) -> Vec<u8> {
    let cells: Vec<String> = tiles.map(|tile| tile.to_string()).collect();
    format!(
        r#"<map width="{}" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="{picture}"/></tileset>
        <layer><data encoding="csv">{}</data></layer></map>"#,
        cells.len(),
        cells.join(",")
    )
    .into()
}

fn colors(numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    numbers.map(color).collect()
}

fn row(gfx: &mut Gfx, map: MapId, width: i32) -> Vec<u32> {
    gfx.map(map, 0, 0, &MapOptions::default()).unwrap();
    gfx.end_frame();
    shown(gfx, width, 1)
}

#[test]
fn the_tiles_that_are_used_get_the_entries_and_so_do_those_that_are_used_later() {
    let art = library(&[
        ("t.png", &png_of(1000, &colors(1..=1000))),
        ("a.tmx", &room("t.png", 900..1000)),
    ]);
    let mut gfx = Gfx::new();
    let map = gfx.tilemap(&art, "a.tmx").unwrap();
    assert_eq!(row(&mut gfx, map, 100), colors(900..1000));
    gfx.map_set(map, 0, 0, Cell(7), None).unwrap();
    assert_eq!(row(&mut gfx, map, 2), [color(7), color(901)]);
    gfx.tile(map, 8, 0, 0, &BlitOptions::default()).unwrap();
    assert_eq!(gfx.rgb(0, 0), color(8));
}

#[test]
fn a_tileset_that_fits_gets_entries_in_reading_order_until_a_sprite_needs_them() {
    let art = library(&[
        ("t.png", &png_of(200, &colors(1..=200))),
        ("a.tmx", &room("t.png", [3, 200].into_iter())),
        ("hero.png", &png_of(100, &colors(301..=400))),
    ]);
    let mut gfx = Gfx::new();
    let map = gfx.tilemap(&art, "a.tmx").unwrap();
    assert_eq!([255, 254, 56].map(|index| gfx.palette(index)), [1, 2, 200].map(color));
    assert!(gfx.crowded_files().is_empty());

    let hero = gfx.image(&art, "hero.png", &ImageOptions::default()).unwrap();
    gfx.blit(hero, 2, 0, &BlitOptions::default()).unwrap();
    assert_eq!(row(&mut gfx, map, 102), colors([3, 200].into_iter().chain(301..=400)));
}

#[test]
fn rooms_that_do_not_fit_together_each_have_their_own_colours_when_they_are_shown() {
    let tileset = png_of(1000, &colors(1..=1000));
    let rooms: Vec<_> = (0..5)
        .map(|at| (format!("{at}.tmx"), room("t.png", 200 * at + 1..=200 * at + 200)))
        .collect();
    let mut files = vec![("t.png", &tileset[..])];
    files.extend(rooms.iter().map(|(path, bytes)| (path.as_str(), &bytes[..])));
    let art = library(&files);
    let mut gfx = Gfx::new();
    let maps: Vec<_> = rooms.iter().map(|(path, _)| gfx.tilemap(&art, path).unwrap()).collect();
    gfx.finish_load();
    for at in [4, 0, 2, 4] {
        assert_eq!(row(&mut gfx, maps[at as usize], 200), colors(200 * at + 1..=200 * at + 200));
        // What is stored goes on in the same way.
        let mut copy = Gfx::import(gfx.export(), &art).unwrap();
        assert_eq!(copy.export(), gfx.export());
        assert_eq!(row(&mut copy, maps[1], 200), row(&mut gfx.clone(), maps[1], 200));
    }
    let sheets = [0, 4].map(|at| art.map(&rooms[at].0).unwrap().tilesets[0].1.clone());
    assert!(Arc::ptr_eq(&sheets[0], &sheets[1]), "there is one copy of the tileset");
}

#[test]
fn a_tile_that_is_first_drawn_after_its_entry_was_set_still_has_that_entry() {
    let main = "local map = gfx.tilemap('a.tmx') gfx.palette(gfx.color(5), 0x123456) \
        function _draw() map:set(0, 0, 2) gfx.map(map, 0, 0) end";
    let game = cart(main, &[("t.png", &png_of(2, &[4, 5])), ("a.tmx", &room("t.png", 1..2))]);
    assert_eq!(game.screen().rgb(0, 0), 0x12_3456);
}

#[test]
fn a_smooth_picture_is_quantised_closely_and_a_flat_area_stays_exact() {
    let pixel = |at: u32| match (at % 256, at / 256) {
        (_, 200..) => 0x33_6699,
        (x, y) => x << 16 | y << 8 | ((x + y) / 2),
    };
    let original: Vec<u32> = (0..256 * 224).map(pixel).collect();
    let pixels = drawn(&png_of(256, &original), None, 1).unwrap();
    let errors: Vec<u32> =
        pixels.iter().zip(&original).map(|(a, b)| color_distance(*a, *b)).collect();
    // An even grid of 224 squares over the gradient would give a mean of about 48.
    let (mean, worst) = (errors.iter().sum::<u32>() / (256 * 200), errors.iter().max().unwrap());
    assert!(mean < 55 && *worst < 400, "{mean}, {worst}");
    assert_eq!(pixels[256 * 210], 0x33_6699);
}

#[test]
fn check_warns_of_too_many_colours_and_still_passes() {
    let desk =
        Desk::with(&[("game/main.lua", "local map = gfx.tilemap('a.tmx') function _draw() end")]);
    desk.write("game/a.tmx", room("t.png", 1..3));
    desk.write("game/t.png", png_of(200, &colors(1..=200)));
    assert!(!desk.run("check game").ok().out.contains("warning"));
    desk.write("game/t.png", png_of(300, &colors(1..=300)));
    assert!(desk.run("check game").ok().out.contains("warning: a.tmx: it has more colours"));
}

const SHOW: &str = "local hero = gfx.image('hero.png') gfx.palette(2, 0x222222) \
    function _draw() for index = 0, 3 do gfx.pixel(index, 0, index) end gfx.blit(hero, 4, 0) end";

fn with_palette(path: &str, file: &[u8]) -> Game {
    let manifest = format!("palette = '{path}'");
    cart(
        SHOW,
        &[("cart.toml", manifest.as_bytes()), (path, file), ("hero.png", &png_of(1, &[0xAB_CDEF]))],
    )
}

#[test]
fn a_palette_file_of_any_kind_sets_the_entries_from_0_up() {
    let gpl =
        "\u{feff}GIMP Palette\r\nName: Two\r\n#\r\n 17  0 34\tPlum\r\n171 205 239\r\n1 1 1\r\n";
    let enlarged = png_of(6, &[[0x11_0022; 2], [0xAB_CDEF; 2], [0x01_0101; 2]].concat().repeat(2));
    for (path, file) in [
        ("a.gpl", gpl.as_bytes()),
        ("a.hex", b"110022\n#ABCDEF\n010101\n\n"),
        ("a.png", &png_of(3, &[0x11_0022, 0xAB_CDEF, 0x01_0101])),
        ("b.png", &enlarged),
    ] {
        let game = with_palette(path, file);
        assert_eq!(
            shown(game.screen(), 4, 1),
            [0x11_0022, 0xAB_CDEF, 0x22_2222, DEFAULT_PALETTE[3]]
        );
        assert_eq!(game.screen().get(4, 0), Some(1), "{path}");
    }
}

#[test]
fn a_saved_palette_shows_at_once_and_a_wrong_one_is_refused_with_its_line() {
    let mut game = with_palette("a.hex", b"110022\nabcdef");
    game.edit("a.hex", b"333333\n444444\n555555\n666666").unwrap();
    step(&mut game, 1);
    let expected = [0x33_3333, 0x44_4444, 0x22_2222, 0x66_6666, 0xAB_CDEF];
    assert_eq!(shown(game.screen(), 5, 1), expected);
    let fault = game.edit("a.hex", b"333333\nred").unwrap_err().to_string();
    assert_eq!(fault, "a.hex:2: \"red\" is not a colour such as ff8800");
    assert!(game.edit("a.hex", "000000\n".repeat(257).as_bytes()).is_err());
    step(&mut game, 1);
    assert_eq!(shown(game.screen(), 5, 1), expected);
}

#[test]
fn colours_that_loading_read_from_a_palette_file_follow_the_file() {
    let main = "local night = gfx.read_palette('night.hex')
        function _draw()
          for index, rgb in ipairs(night) do
            gfx.palette(39 + index, rgb)
            gfx.pixel(index - 1, 0, 39 + index)
          end
        end";
    let mut game = cart(main, &[("night.hex", b"110022\nabcdef")]);
    assert_eq!(shown(game.screen(), 2, 1), [0x11_0022, 0xAB_CDEF]);
    game.edit("night.hex", b"110022\n444444\n555555").unwrap();
    step(&mut game, 1);
    assert_eq!(shown(game.screen(), 3, 1), [0x11_0022, 0x44_4444, 0x55_5555]);
    let fault = game.edit("night.hex", b"110022\nred").unwrap_err().to_string();
    assert!(fault.contains("night.hex:2: \"red\" is not a colour"), "{fault}");
}

#[test]
fn a_run_of_swaps_ends_at_its_count_or_with_the_palette() {
    let main = "function _draw()
          gfx.swap(4, 16, 2)
          gfx.swap(8, 255, 1000)
          gfx.swap(10, 1, 0)
          for x, color in ipairs({ 3, 4, 5, 6, 8, 9, 10 }) do gfx.pixel(x - 1, 0, color) end
          gfx.swap()
        end";
    let game = cart(main, &[]);
    let row: Vec<_> = (0..7).filter_map(|x| game.screen().get(x, 0)).collect();
    assert_eq!(row, [3, 16, 17, 6, 255, 9, 10]);
}
