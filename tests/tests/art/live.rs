//! Art that is saved while the game runs.

use cartwheel_core::gfx::Art;
use cartwheel_tests::step;

use crate::tmx::{MAP, layer, tiles, tmx};
use crate::*;

const SHOW: &str = r#"
local hero, frames = gfx.image("hero.png"), 0
function _draw() frames = frames + 1; gfx.clear(0); gfx.blit(hero, 0, 0) end
function _inspect() return frames * 100 + hero.width end
"#;
const WALK: &str = r#"
map = gfx.tilemap("maps/a.tmx")
function _draw() gfx.clear(0); gfx.map(map, 0, 0) end
"#;

/// Saves a file, runs a frame, and gives the start of the screen's first row.
#[track_caller]
fn after<const N: usize>(game: &mut Game, path: &str, bytes: impl AsRef<[u8]>) -> [u32; N] {
    game.edit(path, bytes.as_ref()).unwrap();
    row(game)
}

#[track_caller]
fn row<const N: usize>(game: &mut Game) -> [u32; N] {
    step(game, 1);
    std::array::from_fn(|x| game.screen().rgb(x as i32, 0))
}

fn map_cart(main: &str, body: &str) -> Game {
    cart(main, &[("maps/a.tmx", tmx(MAP, body).as_bytes()), ("art/tiles.png", &tiles())])
}

#[test]
fn a_saved_picture_shows_in_the_same_game_and_the_past_keeps_the_old_one() {
    let mut game = cart(SHOW, &[("hero.png", &png_of(1, &[7]))]);
    step(&mut game, 1);
    assert_eq!(after(&mut game, "hero.png", png_of(2, &[8, 9])), [8, 9]);
    assert_eq!(game.inspect().unwrap().as_i64(), Some(302));
    game.rewind(2);
    assert_eq!(shown(game.screen(), 2, 1), [7, 0]);
    assert_eq!(row(&mut game), [8, 9]);
}

#[test]
fn a_picture_that_was_loaded_in_play_reloads_too() {
    let main = r#"function _draw() late = late or gfx.image("hero.png"); gfx.blit(late, 0, 0) end"#;
    let mut game = cart(main, &[("hero.png", &png_of(1, &[7]))]);
    assert_eq!(after(&mut game, "hero.png", png_of(1, &[8])), [8]);
}

#[test]
fn a_damaged_picture_leaves_the_old_one_playing_until_it_is_fixed() {
    let mut game = cart(SHOW, &[("hero.png", &png_of(1, &[7]))]);
    let fault = game.edit("hero.png", &png_of(1, &[8])[..40]).unwrap_err();
    assert!(fault.to_string().starts_with("hero.png: the picture is damaged"), "{fault}");
    assert_eq!(row(&mut game), [7]);
    assert_eq!(after(&mut game, "hero.png", png_of(1, &[8])), [8]);
}

#[test]
fn a_checksum_tells_play_when_to_make_its_copy_of_a_picture_again() {
    let main = "local hero, copy = gfx.image('hero.png'), gfx.new_image(1, 1)
        local copied, copies = nil, 0
        function _draw()
          if copied ~= hero:checksum() then
            copied, copies = hero:checksum(), copies + 1
            gfx.target(copy) gfx.blit(hero, 0, 0) gfx.target()
          end
          gfx.blit(copy, 0, 0)
          gfx.pixel(0, 1, copies)
        end";
    let mut game = cart(main, &[("hero.png", &png_of(1, &[7]))]);
    assert_eq!(after(&mut game, "hero.png", png_of(1, &[8]))[0], 8);
    assert_eq!(after(&mut game, "main.lua", format!("{main} function _inspect() end"))[0], 8);
    assert_eq!(game.screen().get(0, 1), Some(2));
}

#[test]
fn repainting_never_runs_out_of_palette() {
    let paint = |coat: u32| -> [u32; 200] { std::array::from_fn(|x| coat << 16 | (x as u32 + 1)) };
    let mut game = cart(SHOW, &[("hero.png", &png_of(200, &paint(0)))]);
    for coat in 1..6 {
        assert_eq!(after(&mut game, "hero.png", png_of(200, &paint(coat))), paint(coat));
    }
}

#[test]
fn naming_another_picture_frees_the_colours_of_the_first() {
    let paint = |coat: u32| -> [u32; 200] { std::array::from_fn(|x| coat << 16 | (x as u32 + 1)) };
    let [first, second] = [1, 2].map(|coat| png_of(200, &paint(coat)));
    let mut game = cart(SHOW, &[("hero.png", &first), ("villain.png", &second)]);
    assert_eq!(after(&mut game, "main.lua", SHOW.replace("hero.png", "villain.png")), paint(2));
    assert_eq!(after(&mut game, "main.lua", SHOW), paint(1));
}

#[test]
fn a_picture_that_only_play_still_holds_is_drawn_right() {
    let main = SHOW
        .replace("gfx.clear(0);", "kept = kept or hero;")
        .replace("hero, 0, 0)", "hero, 0, 0); gfx.blit(kept, 1, 0)");
    let mut game =
        cart(&main, &[("hero.png", &png_of(1, &[7])), ("villain.png", &png_of(1, &[8]))]);
    assert_eq!(after(&mut game, "main.lua", main.replace("hero.png", "villain.png")), [8, 7]);
    assert_eq!(after(&mut game, "hero.png", png_of(1, &[9])), [8, 9]);
}

#[test]
fn an_edited_palette_entry_wins_and_one_that_play_changed_stays() {
    let main = "gfx.palette(1, 0x11); gfx.palette(2, 0x22); gfx.palette(3, 0x33)
        local own = gfx.color(0x44)
        function _draw() for x, c in ipairs { 1, 2, 3, own } do gfx.pixel(x - 1, 0, c) end end";
    let mut game = cart(main, &[]);
    game.eval("gfx.palette(1, 0xAA); gfx.palette(2, 0xBB)").unwrap();
    let edited =
        main.replace("0x22", "0x23").replace("0x44", "0x45").replace("gfx.palette(3, 0x33)", "");
    assert_eq!(after(&mut game, "main.lua", edited), [0xAA, 0x23, 0xFB_F7EE, 0x45]);
}

#[test]
fn setting_an_entry_that_a_picture_had_moves_the_picture_off_it() {
    let mut game = cart(SHOW, &[("hero.png", &png_of(1, &[7]))]);
    assert_eq!(after(&mut game, "main.lua", format!("gfx.palette(255, 0xABCDEF){SHOW}")), [7]);
    assert_eq!(game.screen().palette(255), 0xAB_CDEF);
}

#[test]
fn an_image_from_text_follows_its_text_and_keeps_what_play_drew() {
    let main = r##"dot = gfx.image_from("#", { ["#"] = 6 }); sheet = gfx.new_image(1, 1)
        function _draw() held = held or dot; gfx.blit(held, 0, 0); gfx.blit(sheet, 1, 0) end"##;
    let mut game = cart(main, &[]);
    game.eval("gfx.target(sheet); gfx.pixel(0, 0, 14)").unwrap();
    assert_eq!(after(&mut game, "main.lua", main.replace("= 6", "= 18")), [0x5C_BF48, 0xF5_CF3D]);
}

#[test]
fn an_edited_cell_wins_and_one_that_play_changed_stays() {
    let mut game = map_cart(WALK, &layer("name=\"a\"", "1,1"));
    game.eval("map:set(0, 0, 0)").unwrap();
    assert_eq!(after(&mut game, "maps/a.tmx", tmx(MAP, &layer("name=\"a\"", "1,2"))), [0, 0, 5, 6]);
    assert_eq!(after(&mut game, "main.lua", format!("-- A comment.{WALK}")), [0, 0, 5, 6]);
    assert_eq!(after(&mut game, "art/tiles.png", png_of(4, &[9; 8])), [0, 0, 9, 9]);
    assert_eq!(after(&mut game, "maps/a.tmx", tmx(MAP, &layer("name=\"b\"", "2,0"))), [9, 9, 0, 0]);
}

#[test]
fn a_sheet_and_its_cell_size_can_shrink_in_either_order() {
    let at_load = "local sheet = gfx.image('s.png', { cell = { SIZE, 1 } })
        function _draw() gfx.clear(0) gfx.sprite(sheet, 1, 0, 0) end";
    let in_play = "function _draw() gfx.clear(0) gfx.sprite(gfx.image('s.png', { cell = { SIZE, 1 } }), 1, 0, 0) end";
    for main in [at_load, in_play] {
        let saves =
            [("s.png", png_of(1, &[9])), ("main.lua", main.replace("SIZE", "1").into_bytes())];
        for [first, second] in [[&saves[0], &saves[1]], [&saves[1], &saves[0]]] {
            let mut game = cart(&main.replace("SIZE", "2"), &[("s.png", &png_of(2, &[7, 8]))]);
            assert_eq!(row(&mut game), [7, 8]);
            // Half of the change may well be refused.
            let _ = game.edit(first.0, &first.1);
            assert_eq!(after(&mut game, second.0, &second.1), [9, 0]);
        }
    }
}

#[test]
fn a_refused_map_leaves_the_old_one_playing() {
    let mut game = map_cart(WALK, &layer("", "1,1"));
    let fault = game.edit("maps/a.tmx", tmx(MAP, &layer("", "2,9")).as_bytes()).unwrap_err();
    assert_eq!((&*fault.file, fault.line), ("maps/a.tmx", Some(3)));
    assert_eq!(row(&mut game), [1, 2, 1, 2]);
}

#[test]
fn a_moved_object_moves_and_keeps_what_play_did_to_it() {
    let body = |x| format!(r#"<objectgroup><object id="1" x="{x}" y="3"/></objectgroup>"#);
    let mut game =
        map_cart(&format!("{WALK} function _init() door = map:objects()[1] end"), &body(5));
    game.eval("door.y = 4").unwrap();
    game.edit("maps/a.tmx", tmx(MAP, &body(6)).as_bytes()).unwrap();
    game.eval("print(door.x, door.y)").unwrap();
    assert_eq!(game.take_prints(), ["6\t4"]);
}

#[test]
fn a_saved_font_sheet_changes_the_text() {
    let main = r#"local font = gfx.font("font.png", { cell = { 2, 1 }, chars = "蛇" })
        function _draw() gfx.clear(0); gfx.text("蛇", 0, 0, 6, { font = font }) end"#;
    let mut game = cart(main, &[("font.png", &png_of(2, &[1, PAPER]))]);
    assert_eq!(row(&mut game), [0xE8_434B, 0]);
    assert_eq!(after(&mut game, "font.png", png_of(2, &[PAPER, 1])), [0, 0xE8_434B]);
}

#[test]
fn exported_graphics_draw_what_the_game_would() {
    let mut game = map_cart(WALK, &layer("", "1,1"));
    game.eval("map:set(1, 0, 2); gfx.camera(1, 0); gfx.palette(0, 8)").unwrap();
    let art: &dyn Art = &*game.edition().unwrap().art;
    let mut gfx = Gfx::import(game.screen().export(), art).unwrap();
    let map = gfx.tilemap(art, "maps/a.tmx").unwrap();
    gfx.clear(0);
    gfx.map(map, 0, 0, &Default::default()).unwrap();
    assert_eq!(shown(&gfx, 4, 1), [2, 5, 6, 8]);
}

#[test]
fn a_palette_edit_before_a_map_leaves_its_colours_alone() {
    let mut game = map_cart(WALK, &layer("", "1,1"));
    game.eval("map:set(1, 0, 2)").unwrap();
    assert_eq!(
        after(&mut game, "main.lua", format!("gfx.palette(255, 0xABCDEF){WALK}")),
        [1, 2, 5, 6]
    );
}

#[test]
fn a_picture_that_loading_recolours_is_still_recoloured_after_it_is_saved() {
    let main = format!("{SHOW} gfx.palette(6, 0xABCDEF)");
    let mut game = cart(&main, &[("hero.png", &png_of(1, &[0xE8_434B]))]);
    assert_eq!(after(&mut game, "hero.png", png_of(2, &[7, 0xE8_434B])), [7, 0xAB_CDEF]);
}
