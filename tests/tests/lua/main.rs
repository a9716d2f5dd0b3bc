//! Lua carts: the reload rule, faults, determinism, the sandbox and the prompt.

mod cases;
mod console;
mod generated;
mod history;
mod paths;
mod time_limit;

use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{Edition, Fault, Files, Program, Session, Setup};
use cartwheel_lua::LuaProgram;
use cartwheel_native::processor_time;
use cartwheel_tests::cart_of;

fn edition(files: &Files) -> Arc<Edition> {
    let source = cart_of("test", files.clone());
    Arc::new(source.edition(files.clone(), Arc::default()).unwrap())
}

fn program(frame_time: Option<Duration>) -> Box<dyn Program> {
    Box::new(LuaProgram::with_frame_time(frame_time, processor_time))
}

/// A session with no clock, so that its snapshots fall on the same frames in every run.
fn start(files: &Files, frame_time: Option<Duration>) -> Result<Session, Fault> {
    Session::start(program(frame_time), edition(files), Setup::default(), || Duration::ZERO)
        .map_err(|no| no.fault)
}
