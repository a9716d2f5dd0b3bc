//! Connect Four: `cargo bench -p cartwheel-tests --bench connect_four [-- frames answers ladder]`.
//!
//! `rival/` times the solver against another crate's, and is built on its own.

mod play;

use std::process::ExitCode;

use cartwheel_runtime::game::{Game, Options};
use cartwheel_sdk::{Button, InputFrame};
use cpu_time::ThreadTime;

/// The mean cost of a whole console frame, on a board with one row left to fill.
fn frames() -> bool {
    const FRAMES: u32 = 3000;
    let mut game =
        Game::open(cartwheel_tests::shipped("connect-four"), Options::default()).unwrap();
    game.set_preset("five").unwrap();
    let opening = ["1234567890", "1234567890", "2143658709"].repeat(3).concat();
    game.set_rule("opening", cartwheel_sdk::Value::Text(opening)).unwrap();
    game.set_rule("connect", cartwheel_sdk::Value::Int(6)).unwrap();
    let mut confirm = InputFrame::default();
    confirm.set(Button::A, 1, true);
    let mut met = true;
    for screen in ["title", "10x10 board"] {
        let began = ThreadTime::now();
        cartwheel_tests::step(&mut game, FRAMES.into());
        let ms = began.elapsed().as_secs_f64() * 1000.0 / f64::from(FRAMES);
        println!("frames: {screen}: {ms:.3} ms (target: under 1)");
        met &= ms < 1.0;
        game.step(&confirm).unwrap();
    }
    met
}

fn main() -> ExitCode {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let parts =
        [("frames", frames as fn() -> bool), ("answers", play::answers), ("ladder", play::ladder)];
    let mut met = true;
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|arg| arg == name) {
            met &= measure();
        }
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
