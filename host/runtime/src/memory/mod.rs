//! A platform that lives in memory, for tests. Nothing in it depends on the real time or on a thread,
//! so every run is the same.

mod carts;
mod storage;

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_sdk::protocol::{Failure, run_job};

use crate::lua::LuaKind;
use crate::platform::{Clocks, JobResult, Linked, Platform, RunningJob, SetUp, Step, Tasks};
use crate::rust::RustKind;

pub use carts::MemoryCarts;
pub use storage::MemoryStorage;

/// A platform with these carts. It plays Lua carts and linked Rust ones.
pub fn platform(carts: MemoryCarts) -> Platform {
    Platform {
        store: Arc::new(carts),
        tasks: Arc::new(InlineTasks),
        kinds: &[&RustKind::LINKED, &LuaKind],
        clocks: Clocks { elapsed: tick, processor: tick, date: tick },
        build: Some(0),
    }
}

/// A clock that moves on each time it is read, so that an endless loop still meets its limit.
fn tick() -> Duration {
    thread_local! {
        static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    }
    NOW.set(NOW.get() + Duration::from_micros(500));
    NOW.get()
}

/// Does all work at once, on the caller's thread.
pub struct InlineTasks;

impl Tasks for InlineTasks {
    fn start(&self, set_up: SetUp, _rest: Duration) -> Step {
        set_up()
    }

    fn start_job(&self, cart: Linked, request: &[u8]) -> Result<Box<dyn RunningJob>, Failure> {
        Ok(Box::new(FinishedJob(run_job(cart.jobs, request, None))))
    }
}

struct FinishedJob(JobResult);

impl RunningJob for FinishedJob {
    fn poll(&mut self) -> Option<JobResult> {
        Some(self.wait())
    }

    fn wait(&mut self) -> JobResult {
        self.0.clone()
    }
}
