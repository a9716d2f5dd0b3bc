//! The `sprites` scene with history and with none, frame about in one run.

use std::sync::Arc;

use cartwheel_core::{Machine, Program, Setup};
use cartwheel_lua::LuaProgram;
use cartwheel_runtime::game::{Game, Options, Setting};
use cartwheel_tests::{cart_at, repository, step};

use crate::{percentile, time};

const FRAMES: usize = 3600;

pub fn run() {
    let source = cart_at(repository("tests/carts/scenes"));
    let set = vec![("scene".into(), Setting::Typed("sprites".into()))];
    let mut game = Game::open(source, Options { set, ..Options::default() }).unwrap();

    let setup = Setup { choice: game.rules().unwrap().choice().clone(), ..Setup::default() };
    let mut machine = Machine::new(Arc::new(game.edition().unwrap().clone()), &setup);
    let mut program = LuaProgram::new(cartwheel_native::processor_time);
    program.start(&mut machine).unwrap();

    let mut bare = Vec::new();
    let mut recorded = Vec::new();
    for _ in 0..FRAMES {
        recorded.push(time(|| step(&mut game, 1)));
        bare.push(time(|| program.frame(&mut machine).unwrap()));
        machine.gfx.end_frame();
        machine.frame += 1;
    }
    assert_eq!(machine.gfx.hash(), game.screen().hash());
    let mean = |times: &[f64]| times.iter().sum::<f64>() / FRAMES as f64;
    println!(
        "{:.3} ms bare, {:.3} ms recorded: {:+.1}% (target: 10%); longest frame {:.1} ms (target: 16)",
        mean(&bare),
        mean(&recorded),
        (mean(&recorded) / mean(&bare) - 1.0) * 100.0,
        percentile(&recorded, 1.0)
    );
}
