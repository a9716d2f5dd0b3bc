//! Kept games as each release stored them, in `tests/samples`. They are never made again.

use std::fs;

use cartwheel_runtime::platform::Storage;
use cartwheel_tests::repository;

use crate::computer::{Computer, GAMES, frame, get, notices, play};
use crate::rust;

fn lay_out(computer: &Computer, sample: &str) {
    for entry in fs::read_dir(repository(&format!("tests/samples/{sample}"))).unwrap().flatten() {
        let key = format!("{GAMES}/{}", entry.file_name().display());
        computer.storage.replace(&key, &fs::read(entry.path()).unwrap()).unwrap();
    }
}

#[test]
fn version_1_of_a_lua_game_opens_whole() {
    let computer = Computer::restless();
    lay_out(&computer, "kept-1-lua");
    let kept = computer.new_game().earlier_games().remove(0).summary;
    assert_eq!((kept.frames, kept.is_played, kept.pixels.len()), (200, true, 256 * 224));

    let mut game = computer.continued();
    // The cart's spacing has changed since.
    assert_eq!((frame(&game), notices(&mut game)), (200, "reloaded main.lua\n".into()));
    // 50 of its frames ran under an edit that counts in threes, and a command added 1,000.
    assert_eq!(get(&mut game, "total"), (100 + 50 * 3 + 1000 + 50).to_string());
    assert_eq!(["width", "marked"].map(|field| get(&mut game, field)), ["20", "true"]);
    // The top of the screen shows an object's number, which a reload is free to change.
    assert!(game.screen().screen().pixels()[30 * 256..] == kept.pixels[30 * 256..]);
}

#[test]
fn version_1_of_a_rust_game_opens_whole_in_a_later_version_of_its_cart() {
    let mut computer = rust::installed();
    let mut unbroken = computer.played(100);
    computer.storage = Default::default();
    lay_out(&computer, "kept-1-rust");
    rust::install(&mut computer, "// A new version.");
    let mut game = computer.continued();
    assert_eq!(frame(&game), 100);
    play(&mut game, 20);
    play(&mut unbroken, 20);
    assert_eq!(game.screen().hash(), unbroken.screen().hash());
}
