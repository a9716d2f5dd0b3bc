//! What lasts from one launch to the next, and the player's own pictures.

use cartwheel_runtime::game::{Game, Options};
use cartwheel_sdk::InputFrame;
use cartwheel_tests::{Desk, shipped, step};
use image::{Rgb, RgbImage};

const TO_OPTIONS: &str = "up up a";
const TEAL: [u8; 3] = [0x12, 0x84, 0x96];

/// Launches the console, and runs a script that has the cart's test helpers.
fn launch(desk: &Desk, script: &str) -> String {
    let helpers = r#"local cart = require("tests.support.cart")"#;
    desk.script("tetris", &format!("{helpers}\n{script}")).ok().out
}

fn write_picture(desk: &Desk, path: &str) {
    desk.write(path, "");
    RgbImage::from_pixel(800, 700, Rgb(TEAL)).save(desk.path(path)).unwrap();
}

#[test]
fn a_saved_game_is_continued_at_the_next_launch() {
    const SHOW: &str = "local now = cart.tap('right a')
        print(now.width, now.score, now.pieces, now.piece.kind, table.concat(now.rows))";
    let desk = Desk::new();
    let save = "cart.start({ preset = 'classic' }) cart.tap('left a b a a') console.menu(1)";
    let unbroken = launch(&desk, &format!("{save} {SHOW}"));
    assert!(unbroken.starts_with("12\t0\t4\t"), "{unbroken}");
    assert_eq!(launch(&desk, &format!("cart.tap('down a') {SHOW}")), unbroken);
}

#[test]
fn colours_and_an_own_picture_last_until_the_defaults_are_restored() {
    const SHOW: &str = "local now = cart.tap('a')
        print(now.block_colour, now.well_colour, now.background, console.color(1, 1) == 0x128496)";
    let desk = Desk::new();
    write_picture(&desk, "home/pictures/sea.png");
    launch(&desk, &format!("cart.tap('{TO_OPTIONS} down left down left down down right')"));
    assert_eq!(launch(&desk, SHOW), "grey\twhite\town\ttrue\n");
    launch(&desk, &format!("cart.tap('{TO_OPTIONS} up a')"));
    assert_eq!(launch(&desk, SHOW), "rainbow\tblack\tharbour\tfalse\n");
}

#[test]
fn a_file_that_is_no_picture_gets_a_message_and_changes_nothing() {
    let desk = Desk::with(&[("home/pictures/notes.png", "not a picture")]);
    let script = format!(
        "local now = cart.tap('{TO_OPTIONS} down down down down right')
        print(now.background, now.notice)"
    );
    let out = launch(&desk, &script);
    assert!(out.starts_with("harbour\t") && out.contains("notes.png"), "{out}");
}

#[test]
fn a_picture_dropped_on_the_window_becomes_the_background() {
    let desk = Desk::new();
    write_picture(&desk, "sea.png");
    let mut game = Game::open(shipped("tetris"), Options::default()).unwrap();
    step(&mut game, 1);
    let dropped_picture = Some(game.import_picture(&desk.path("sea.png")).unwrap());
    game.step(&InputFrame { dropped_picture, ..InputFrame::default() }).unwrap();
    step(&mut game, 1);
    assert_eq!(game.screen().rgb(1, 1).to_be_bytes()[1..], TEAL);
}
