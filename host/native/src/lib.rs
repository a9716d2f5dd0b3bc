//! The desktop as a [`Platform`]: folders, the watcher, storage, threads, cargo and plugin processes.
//! It also has the sound card and pads, neither of which ever blocks a frame.

mod bundled;
pub mod cargo;
mod carts;
mod draft;
mod home;
mod jobs;
mod meter;
pub mod outputs;
pub mod overwrite;
mod pads;
mod plugin;
mod spawn;
mod speaker;
mod threads;
mod watcher;

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant, SystemTime};

use cartwheel_core::CONSOLE_VERSION;
use cartwheel_core::common::digest;
use cartwheel_runtime::lua::LuaKind;
use cartwheel_runtime::platform::{Clocks, Platform};
use cartwheel_runtime::rust::RustKind;

pub use bundled::platform_with_plugin;
pub use draft::{Draft, is_device, write_atomically};
pub use home::{home_at, home_from_variable, home_of_user};
pub use jobs::STACK_BYTES;
pub use pads::Pads;
pub use speaker::Speaker;

/// The licence of everything that is compiled into the console.
pub const LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));

/// This computer.
pub fn platform() -> Platform {
    const RUST: RustKind = RustKind { compiler: cargo::compiler };
    Platform {
        store: Arc::new(carts::DiskCarts),
        tasks: Arc::new(threads::Threads),
        kinds: &[&RUST, &LuaKind],
        clocks: Clocks { elapsed, processor: processor_time, date },
        build: *BUILD,
    }
}

/// The program's size and date stand for its build. They are read once, early, because a new build may
/// take the file's place while this one runs.
static BUILD: LazyLock<Option<u64>> = LazyLock::new(|| {
    let program = std::env::current_exe().ok()?.metadata().ok()?;
    Some(digest((CONSOLE_VERSION, program.len(), program.modified().ok()?)))
});

/// The time for which this thread has worked. It stands still while the thread waits or sleeps.
pub fn processor_time() -> Duration {
    cpu_time::ThreadTime::now().as_duration()
}

fn elapsed() -> Duration {
    static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
    BEGAN.elapsed()
}

fn date() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
