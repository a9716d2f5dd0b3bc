//! Native code is built only for a Rust cart that was named by its own path.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use cartwheel_tests::{Desk, Ran};

const MANIFEST: &str = "[package]\nname = 'native'";
const LUA: &str = "function _draw() gfx.text('Cargo', 0, 0, 3) gfx.text('Cargo.toml', 0, 9, 3) end";

/// Runs the console with a `cargo` that only leaves a trace, and says whether that was started.
fn run(desk: &Desk, args: &str) -> (Ran, bool) {
    let trace = desk.path("cargo-ran");
    let _ = fs::remove_file(&trace);
    desk.write("bin/cargo", format!("#!/bin/sh\n: > '{}'\nexit 1", trace.display()));
    fs::set_permissions(desk.path("bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = desk.command(&Vec::from_iter(args.split(' ')));
    let ran = Ran::of(command.env("PATH", desk.path("bin")).env_remove("CARGO"));
    (ran, trace.exists())
}

#[track_caller]
fn assert_refused(desk: &Desk, args: &str) {
    let (ran, built) = run(desk, args);
    ran.fails(1, "native code is not built unasked");
    assert!(!built, "{args}");
}

#[track_caller]
fn assert_plays_unbuilt(desk: &Desk, args: &str) {
    let (ran, built) = run(desk, args);
    ran.ok();
    assert!(!built, "{args}");
}

fn rust_cart(desk: &Desk, folder: &str, id: &str) {
    desk.write(&format!("{folder}/Cargo.toml"), MANIFEST);
    desk.write(&format!("{folder}/src/main.rs"), "fn main() {}");
    desk.write(&format!("{folder}/cart.toml"), format!("id = '{id}'"));
}

#[test]
fn an_id_is_no_consent_and_the_carts_own_path_is() {
    let desk = Desk::new();
    rust_cart(&desk, "carts/download", "native");
    desk.run("run gomoku --headless --frames 1 --record a.replay").ok();
    for command in ["run native --headless --frames 1", "check native", "test native"] {
        assert_refused(&desk, command);
    }
    assert_refused(&desk, "replay a.replay --headless --cart native");
    assert!(!desk.path("carts/download/.cartwheel").exists());
    for path in ["carts/download", "carts/download/Cargo.toml"] {
        assert!(run(&desk, &format!("run {path} --headless --frames 1")).1, "{path}");
    }
}

#[test]
fn a_rust_cart_with_a_built_in_games_id_or_name_is_not_built_in_its_place() {
    let desk = Desk::new();
    rust_cart(&desk, "carts/tetris", "tetris");
    assert_plays_unbuilt(&desk, "run tetris --headless --frames 1");
    rust_cart(&desk, "snake", "mine");
    assert_refused(&desk, "run snake --headless --frames 1");
    assert!(run(&desk, "run ./snake --headless --frames 1").1);
}

#[test]
fn a_lua_file_is_never_a_rust_cart() {
    let desk = Desk::with(&[("project/game.lua", LUA), ("project/main.lua", LUA)]);
    rust_cart(&desk, "project", "project");
    for file in ["project/game.lua", "project/main.lua"] {
        assert_plays_unbuilt(&desk, &format!("run {file} --headless --frames 1"));
        assert_plays_unbuilt(&desk, &format!("pack {file} -o a.cart"));
    }
}

#[test]
fn a_lua_carts_test_cannot_turn_it_into_a_rust_one() {
    let test = "assert(console.edit('Cargo.toml', '[package]')) console.restart()";
    let desk = Desk::with(&[("cart/main.lua", LUA), ("cart/tests/a.lua", test)]);
    desk.run("pack cart -o a.cart").ok();
    assert_refused(&desk, "test cart");
    assert_refused(&desk, "test a.cart");
}
