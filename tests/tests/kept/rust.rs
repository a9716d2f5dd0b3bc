//! Rust carts, whose state goes to new code.

use std::sync::Arc;

use cartwheel_runtime::cart::Source;
use cartwheel_runtime::platform::{Linked, Shipped, Storage};
use cartwheel_tests::{cart_at, repository};

use crate::computer::{Computer, frame, notices, play, used_cache};

#[path = "../../samples/checkpoint/src/main.rs"]
mod checkpoint;

/// Makes the sample cart the built-in one, as if this were its source.
pub fn install(computer: &mut Computer, comment: &str) {
    let files = cart_at(repository("tests/samples/checkpoint")).read().unwrap();
    let files = files.with("src/main.rs", comment.as_bytes());
    let files = files.with("cart.toml", &b"id = 'cart'"[..]).with("Cargo.toml", &b""[..]);
    let linked = Some(Linked::of::<checkpoint::Game>());
    let shipped = Arc::new([Shipped { id: "cart", files: files.clone(), linked }]);
    let cart = Source::memory(&computer.source.platform, "cart", files);
    computer.source = Source { shipped, is_built_in: true, ..cart };
}

pub fn installed() -> Computer {
    let mut computer = Computer::with_code("");
    install(&mut computer, "");
    computer
}

#[test]
fn the_cache_the_log_and_the_state_each_give_the_same_game() {
    let mut unbroken = installed().played(1500);
    play(&mut unbroken, 50);
    for way in ["cache", "log", "state"] {
        let mut computer = installed();
        computer.played(1500);
        match way {
            "log" => computer.source.platform.build = None,
            "state" => install(&mut computer, "// A new version."),
            _ => {}
        }
        let mut game = computer.continued();
        assert_eq!((frame(&game), notices(&mut game)), (1500, "".into()));
        assert_eq!(used_cache(&game), way != "log");
        play(&mut game, 20);
        game.close();

        computer.storage.remove(&computer.file(".cache")).ok();
        let mut game = computer.continued();
        play(&mut game, 30);
        assert_eq!(game.screen().hash(), unbroken.screen().hash(), "{way}");
        assert_eq!(game.inspect(), unbroken.inspect());
        assert_eq!(computer.lengths().len(), 1);
    }
}

#[test]
fn an_upgrade_after_a_kill_loses_two_seconds_at_most_and_marks_no_score() {
    let mut computer = Computer::with_code("");
    let shipped = |comment: &str| {
        let mut carts = cartwheel::shipped::carts();
        carts.retain(|cart| cart.id == "connect-four");
        let source = [&**carts[0].files.get("src/lib.rs").unwrap(), comment.as_bytes()].concat();
        carts[0].files = carts[0].files.with("src/lib.rs", source);
        let cart =
            Source::memory(&computer.source.platform, "connect-four", carts[0].files.clone());
        Source { shipped: carts.into(), is_built_in: true, ..cart }
    };
    let [old, new] = ["", "// A new version."].map(shipped);
    computer.source = old;
    play(&mut computer.new_game(), 500);

    computer.source = new.clone();
    let mut game = computer.continued();
    assert!((380..=500).contains(&frame(&game)));
    assert!(!game.session().unwrap().machine().marked);
    let mut elsewhere = Computer::with_code("");
    elsewhere.source = new;
    let state = elsewhere.played(frame(&game)).inspect().unwrap();
    assert_ne!(state.field("moves").to_string(), "[]");
    assert_eq!(game.inspect().unwrap(), state);
}
