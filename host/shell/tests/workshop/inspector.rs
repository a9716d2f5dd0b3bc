//! The inspector, and the questions that test scripts ask in the same way.

mod changes;
mod editing;
mod pixels;
mod rust_cart;
mod tree;

use cartwheel_core::Session;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::game::Game;
use cartwheel_runtime::memory::{self, MemoryCarts};
use cartwheel_runtime::playback::Playback;
use cartwheel_sdk::{InputFrame, Value};

use crate::rig::Rig;

/// Opens a cart of one file, which need not have the callback that every cart must have.
fn open(main: &str) -> Rig {
    let main = format!("function _update() end {main}");
    Rig::open("Inspect", &[("main.lua", main.as_bytes())])
}

fn game(rig: &mut Rig) -> &mut Game {
    rig.shell.game().unwrap()
}

fn session(rig: &Rig) -> &Session {
    rig.shell.session().unwrap()
}

/// Runs the game alone until this many frames are complete.
fn run_to(rig: &mut Rig, frame: u64) {
    while session(rig).frame() < frame {
        game(rig).step(&InputFrame::default()).expect("the cart runs");
    }
}

/// The same, and then lets the inspector see it.
fn play_to(rig: &mut Rig, frame: u64) {
    run_to(rig, frame);
    rig.tick(1);
}

/// The value of an expression, got without changing the game.
#[track_caller]
fn value(rig: &mut Rig, expression: &str) -> Value {
    game(rig).evaluate_on_copy(expression).unwrap().remove(0)
}

#[track_caller]
fn wait_for_search(rig: &mut Rig) {
    for _ in 0..2000 {
        rig.tick(1);
        if !rig.text().contains("Searching history") {
            return;
        }
    }
    panic!("the search does not end");
}

#[track_caller]
fn assert_replay_verifies(rig: &mut Rig) {
    let replay = game(rig).replay().unwrap();
    let catalog = Catalog::empty(&memory::platform(MemoryCarts::default()));
    let mut playback = Playback::start(replay, None, &catalog).unwrap();
    playback.run_to_first_difference();
    assert_eq!(playback.problems("the replay"), []);
    assert_eq!(playback.session().frame(), session(rig).head());
}
