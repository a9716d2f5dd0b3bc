//! The carts that are part of the console itself.

use cartwheel_core::Files;
use cartwheel_formats::paths::belongs;
use cartwheel_sdk::protocol::{self, Guest};
use cartwheel_sdk::{Cart, JobKind};

/// A cart that is embedded in the console.
#[derive(Clone)]
pub struct Shipped {
    /// Its id.
    pub id: &'static str,
    /// Its files.
    pub files: Files,
    /// A Rust cart's code.
    pub linked: Option<Linked>,
}

impl Shipped {
    /// A cart made of those of these files that it would have as a folder.
    pub fn new(id: &'static str, files: &[(&str, &[u8])], linked: Option<Linked>) -> Self {
        let is_kept = |(path, _): &(&str, &[u8])| {
            let name = path.rsplit('/').next().unwrap_or(path);
            belongs(name, linked.is_some())
        };
        Self { id, files: files.iter().copied().filter(is_kept).collect(), linked }
    }
}

/// A Rust cart that is compiled into the console, and so needs no compiler. Its panics are faults
/// like a plugin's, but nothing can end its endless loop.
#[derive(Clone, Copy)]
pub struct Linked {
    /// Makes a copy of the cart that has not been started.
    pub guest: fn() -> Box<dyn Guest>,
    /// The jobs that it can run.
    pub jobs: &'static [JobKind],
}

impl Linked {
    /// The cart `C`.
    pub const fn of<C: Cart>() -> Self {
        Self { guest: protocol::guest::<C>, jobs: C::JOBS }
    }
}
