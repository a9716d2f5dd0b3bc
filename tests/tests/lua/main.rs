//! Lua carts: the reload rule, faults, determinism, the sandbox and the prompt.

mod cases;
mod console;
mod history;
mod time_limit;

use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{Edition, Fault, Files, Session, Setup};
use cartwheel_lua::LuaProgram;
use cartwheel_native::processor_time;
use cartwheel_tests::cart_of;

fn edition(files: &Files) -> Arc<Edition> {
    let source = cart_of("test", files.clone());
    Arc::new(source.edition(files.clone(), Arc::default()).unwrap())
}

/// A session with no clock, so that its snapshots fall on the same frames in every run.
fn start(files: &Files, frame_time: Option<Duration>) -> Result<Session, Fault> {
    let program = Box::new(LuaProgram::with_frame_time(frame_time, processor_time));
    Session::start(program, edition(files), Setup::default(), || Duration::ZERO)
        .map_err(|no| no.fault)
}
