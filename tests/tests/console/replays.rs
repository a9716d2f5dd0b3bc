//! Recording a session, and playing it again.

use std::fs;

use cartwheel_formats::stored::replay;
use cartwheel_runtime::playback::Playback;
use cartwheel_tests::{Desk, cart_at, catalog_of};

use crate::{WALKER, walker};

const SESSION: &str = r#"
    console.hold("right") console.step(20)
    assert(console.edit("rules.toml", (console.read("rules.toml"):gsub("speed = 1", "speed = 3"))))
    console.step(20) console.rewind(5) console.release("right") console.step(10)
    assert(console.edit("main.lua", (console.read("main.lua"):gsub("200%), 7", "200), 9"))))
    console.hold("right") console.step(15)"#;

fn record(desk: &Desk, script: &str, file: &str) {
    desk.write("script.lua", script);
    let flags = format!("--seed 5 --record {file} --screenshot live.png");
    desk.run(&format!("run walker --headless --script script.lua {flags}")).ok();
}

#[test]
fn a_replay_with_edits_and_a_rewind_needs_nothing_else() {
    let desk = walker();
    record(&desk, SESSION, "a.replay");
    desk.run("replay a.replay --headless --cart walker").fails(0, "all 60 frames match");
    fs::remove_dir_all(desk.path("walker")).unwrap();
    desk.run("replay a.replay --headless --screenshot again.png").ok();
    assert_eq!(desk.read("again.png"), desk.read("live.png"));
}

#[test]
fn against_a_changed_cart_it_plays_on_and_names_the_first_frame_that_differs() {
    let desk = walker();
    record(
        &desk,
        "console.step(12) console.hold('right') console.step(8)",
        "walker/tests/walk.replay",
    );
    desk.write("walker/main.lua", format!("-- Only a comment.\n{WALKER}"));
    assert_eq!(desk.run("test walker").ok().out, "ok   tests/walk.replay\n1 passed, 0 failed\n");
    desk.write("walker/main.lua", WALKER.replace("x + rules.speed", "x + 2"));
    let args = "replay walker/tests/walk.replay --headless --cart walker --screenshot new.png";
    desk.run(args).fails(1, "walk.replay: frame 12 differs");
    assert_ne!(desk.read("new.png"), desk.read("live.png"));
    desk.run("test walker").fails(1, "tests/walk.replay: frame 12 differs");
}

#[test]
fn it_starts_from_the_recorded_save_data_and_leaves_the_players_alone() {
    let cart = "local runs = (save.read('runs') or 0) + 1 print(runs) function _draw() save.write('runs', runs) end";
    let desk = Desk::with(&[("cart/main.lua", cart)]);
    for _ in 0..2 {
        desk.run("run cart --headless --frames 2 --record a.replay").ok();
    }
    fs::remove_dir_all(desk.path("home")).unwrap();
    assert_eq!(desk.run("replay a.replay --headless").ok().out, "2\n");
    assert!(!desk.path("home").exists());
}

#[test]
fn the_replay_of_a_fault_shows_it_again_until_the_cart_is_fixed() {
    let desk = Desk::with(&[(
        "cart/main.lua",
        "function _update()\nassert(not input.down('b'), 'b!') end",
    )]);
    desk.write("script.lua", "console.step(7) console.tap('b')");
    desk.run("run cart --headless --script script.lua --record bug.replay")
        .fails(1, "main.lua:2: b!");
    desk.run("replay bug.replay --headless").fails(1, "main.lua:2: b!");
    desk.write("cart/main.lua", "function _update() end");
    desk.run("replay bug.replay --headless --cart cart").ok();
}

#[test]
fn a_damaged_or_newer_replay_gets_a_clear_error() {
    let desk = walker();
    record(&desk, SESSION, "a.replay");
    let good = desk.read("a.replay");
    let mut newer = good.clone();
    newer[replay::MAGIC.len()] = 99;
    for (bytes, message) in [
        (&good[..good.len() / 2], "b.replay: the replay is damaged"),
        (b"", "b.replay: this is not a Cartwheel replay"),
        (&newer, "b.replay: the replay is from a newer Cartwheel"),
    ] {
        desk.write("b.replay", bytes);
        desk.run("replay b.replay --headless").fails(1, message);
    }
    desk.run("replay none.replay --headless").fails(1, "none.replay: no such file");
}

#[test]
fn a_rust_carts_replay_holds_no_code_and_runs_on_the_embedded_cart() {
    let desk = Desk::with(&[(
        "script.lua",
        "for _ = 1, 6 do console.tap('a') console.tap('left') console.step(30) end",
    )]);
    desk.run("run gomoku --headless --script script.lua --record a.replay --screenshot live.png")
        .ok();
    let files = replay::decode(&desk.read("a.replay")).unwrap().files;
    assert!(files.paths().all(|path| !path.ends_with(".rs") && path != "Cargo.toml"));
    desk.run("replay a.replay --headless --screenshot again.png").ok();
    assert_eq!(desk.read("again.png"), desk.read("live.png"));
}

#[test]
fn a_replay_whose_last_frame_no_longer_faults_ends_where_it_was_recorded() {
    let cart = "function _update() assert(sys.frame() < 3) end";
    let desk = Desk::with(&[("cart/main.lua", cart)]);
    desk.run("run cart --headless --frames 9 --record bug.replay").fails(1, "main.lua:1");
    desk.write("cart/main.lua", "function _update() end");
    let fixed = cart_at(desk.path("cart"));
    let mut playback =
        Playback::open(&desk.path("bug.replay"), Some(&fixed), &catalog_of(Vec::new())).unwrap();
    assert_eq!((0..9).filter_map(|_| playback.step()).count(), 3);
}
