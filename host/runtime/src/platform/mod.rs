//! What the console needs from the system that it runs on. Each front end supplies these traits.

mod kind;
mod shipped;
mod storage;
mod store;
mod tasks;

use std::sync::Arc;

use cartwheel_core::{Clock, Files};

pub use kind::{BuildSetup, CartKind, Compiler};
pub use shipped::{Linked, Shipped};
pub use storage::{Home, Storage};
pub use store::{CartStore, Child, FileInfo, ReadSeek, Scan, Watch};
pub use tasks::{Background, JobResult, RunningJob, SetUp, Step, Tasks};

/// A front end's services. The player's data is apart, in a [`Home`], since many runs have none.
#[derive(Clone)]
pub struct Platform {
    /// Where carts are.
    pub store: Arc<dyn CartStore>,
    /// Runs long work.
    pub tasks: Arc<dyn Tasks>,
    /// The kinds of cart that can be played. The last takes any cart that no other recognises.
    pub kinds: &'static [&'static dyn CartKind],
    /// Tells the time.
    pub clocks: Clocks,
    /// Tells this build of the console from every other. Without it, kept games have no cache.
    pub build: Option<u64>,
}

impl Platform {
    /// The kind of cart that these files make.
    pub fn kind_of(&self, files: &Files) -> &'static dyn CartKind {
        let found = self.kinds.iter().find(|kind| kind.recognises(files));
        *found.or(self.kinds.last()).expect("a platform has some kind of cart")
    }
}

/// The three ways in which the console tells the time. No cart can see any of them.
#[derive(Clone, Copy)]
pub struct Clocks {
    /// The time since any fixed moment. It never goes back.
    pub elapsed: Clock,
    /// The time for which this thread has worked, for a cart's time limits.
    pub processor: Clock,
    /// The time since the start of 1970.
    pub date: Clock,
}
