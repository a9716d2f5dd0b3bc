//! `cartwheel pack` and `cartwheel export`.

use std::fs::{self, File};
use std::process::Command;
use std::time::SystemTime;

use cartwheel_tests::{Desk, Ran};

use crate::new::{contents, copy_wick};

const PLAY: &str = "--headless --frames 40 --preset moon --set gravity=0.1 --seed 3";

/// An exported program, ready to run as the console would.
pub fn program(desk: &Desk, name: &str, args: &str) -> Command {
    let path = match std::env::consts::OS {
        "windows" => format!("{name}.exe"),
        "macos" => format!("{name}.app/Contents/MacOS/game"),
        _ => name.to_owned(),
    };
    let mut command = Command::new(desk.path(&path));
    command.args(args.split_whitespace()).current_dir(desk.path(""));
    command.env("CARTWHEEL_HOME", desk.path("home")).env_remove("DISPLAY");
    command.env_remove("WAYLAND_DISPLAY");
    command
}

#[test]
fn the_same_files_give_the_same_pack_whatever_their_times_and_neighbours() {
    let desk = Desk::new();
    copy_wick(&desk, "first");
    for (path, bytes) in contents(&desk.path("first")).iter().rev() {
        desk.write(&format!("second/{path}"), bytes);
        let file = File::options().write(true).open(desk.path(&format!("second/{path}")));
        file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    for litter in [".git/HEAD", ".main.lua.swp", "main.lua~", "old.cart", "run.replay"] {
        desk.write(&format!("second/{litter}"), "litter");
    }
    desk.run("pack ./first -o first.cart").ok();
    desk.run("pack ./second -o second/second.cart").ok();
    desk.run("pack first.cart -o again.cart").ok();
    assert!(desk.read("first.cart") == desk.read("second/second.cart"));
    assert!(desk.read("first.cart") == desk.read("again.cart"));
}

#[test]
fn a_pack_and_a_program_play_as_the_folder_did_once_it_is_gone() {
    let desk = Desk::new();
    copy_wick(&desk, "cart");
    desk.run(&format!("run ./cart {PLAY} --screenshot folder.png --wav folder.wav")).ok();
    desk.run("pack ./cart -o game.cart").ok();
    desk.run("export ./cart -o game").ok();
    fs::remove_dir_all(desk.path("cart")).unwrap();

    desk.run(&format!("run game.cart {PLAY} --screenshot pack.png --wav pack.wav")).ok();
    let flags = format!("{PLAY} --screenshot program.png --wav program.wav --record p.replay");
    Ran::of(&mut program(&desk, "game", &flags)).ok();
    for file in ["pack.png", "pack.wav", "program.png", "program.wav"] {
        let kind = file.rsplit('.').next().unwrap();
        assert!(desk.read(file) == desk.read(&format!("folder.{kind}")), "{file}");
    }
    desk.run("replay p.replay --headless").ok();
    Ran::of(&mut program(&desk, "game", "list")).fails(2, "unexpected argument");
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_with_no_display_or_with_a_damaged_game_says_so() {
    let desk = Desk::new();
    desk.run("export snake -o game").ok();
    Ran::of(&mut program(&desk, "game", "")).fails(1, "--headless");
    let whole = desk.read("game");
    for (back, byte) in [(100, 0), (24, 0xff)] {
        let mut damaged = whole.clone();
        damaged[whole.len() - back..][..8].fill(byte);
        desk.write("game", damaged);
        Ran::of(&mut program(&desk, "game", "--headless --frames 1"))
            .fails(1, "the game is damaged");
    }
}

#[test]
fn packs_of_rust_carts_and_carts_that_do_not_load_are_refused_with_the_reason() {
    let desk = Desk::with(&[("broken.lua", "\nlocal x = = 1")]);
    desk.run("new native --rust").ok();
    for cart in ["./native", "gomoku"] {
        desk.run(&format!("pack {cart} -o x.cart")).fails(1, "native code is not sandboxed");
    }
    for command in ["pack", "export"] {
        desk.run(&format!("{command} broken.lua -o x.cart")).fails(1, "broken.lua:2:");
    }
    assert!(!desk.path("x.cart").exists() && !desk.path("native/target").exists());
}

#[test]
fn the_output_never_replaces_what_it_is_made_from() {
    let code = "function _draw() end";
    let desk = Desk::with(&[("game/main.lua", code)]);
    desk.run("pack ./game -o game/main.lua").fails(2, "must end in .cart");
    desk.run("export ./game -o game/main.lua").fails(1, "one of the cart's own files");
    desk.run("export ./game -o game/../game").fails(1, "this is a folder");
    assert_eq!(desk.read("game/main.lua"), code.as_bytes());
    desk.run("pack ./game -o game.cart").ok();
    desk.run("pack ./game -o game.cart").ok();
    desk.run("export game.cart -o game.cart").fails(1, "one of the cart's own files");
}

#[test]
fn pack_and_export_list_what_they_hold() {
    let desk = Desk::with(&[
        ("game/main.lua", "function _draw() end"),
        ("game/notes/to do.txt", "private"),
        ("game/.hidden.txt", "left out"),
    ]);
    for args in ["pack ./game -o game.cart", "export ./game -o program"] {
        let out = desk.run(args).ok().out;
        let listed: Vec<_> = out.lines().skip(1).collect();
        assert_eq!(listed, ["  cart.toml", "  main.lua", "  notes/to do.txt"]);
    }
}
