//! `cartwheel pack` and `cartwheel export`.

use std::fs::{self, File};
use std::process::Command;
use std::time::SystemTime;

use cartwheel_tests::{Desk, Ran};

use crate::new::{contents, copy_example};

const PLAY: &str = "--headless --frames 40 --preset moon --set gravity=0.1 --seed 3";

/// An exported program, ready to run as the console would.
fn program(desk: &Desk, name: &str, args: &str) -> Command {
    let mut command = Command::new(desk.path(&format!("{name}{}", std::env::consts::EXE_SUFFIX)));
    command.args(args.split_whitespace()).current_dir(desk.path(""));
    command.env("CARTWHEEL_HOME", desk.path("home")).env_remove("DISPLAY");
    command.env_remove("WAYLAND_DISPLAY");
    command
}

#[test]
fn the_same_files_give_the_same_pack_whatever_their_times_and_neighbours() {
    let desk = Desk::new();
    copy_example(&desk, "first");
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
    copy_example(&desk, "cart");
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
    Ran::of(&mut program(&desk, "game", "")).fails(1, "--headless");

    let mut damaged = desk.read(&format!("game{}", std::env::consts::EXE_SUFFIX));
    let end = damaged.len() - 24;
    damaged[end - 100..end].fill(0);
    desk.write(&format!("game{}", std::env::consts::EXE_SUFFIX), damaged);
    Ran::of(&mut program(&desk, "game", PLAY)).fails(1, "the pack is damaged");
}

#[test]
fn rust_carts_and_carts_that_do_not_load_are_refused_with_the_reason() {
    let desk = Desk::with(&[("broken.lua", "\nlocal x = = 1")]);
    desk.run("new native --rust").ok();
    for command in ["pack", "export"] {
        for cart in ["./native", "gomoku"] {
            desk.run(&format!("{command} {cart} -o x.cart"))
                .fails(1, "native code is not sandboxed");
        }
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
