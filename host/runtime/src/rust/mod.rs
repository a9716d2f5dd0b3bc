//! Rust carts. Those that ship are linked into the console. A front end that has cargo can build
//! others, and supply them as [`Code`].

pub mod calls;
mod code;
mod jobs;
mod linked;
mod program;
mod prompt;
mod sources;
#[cfg(test)]
mod tests;
mod tree;

use cartwheel_core::{Clock, Edition, Files, Program, Reads, RecordedCode};
use cartwheel_formats::paths::CARGO_MANIFEST;

use crate::platform::{BuildSetup, CartKind, Compiler};
use program::RustProgram;

pub use code::{Code, Instance, JobRunner, build_of};
pub use linked::LinkedBuilds;
pub use sources::{is_for_other_target, source_hash, sources, within_cart};

/// Carts that are written in Rust.
pub struct RustKind {
    /// Makes the compiler for one cart.
    pub compiler: fn(BuildSetup) -> Box<dyn Compiler>,
}

impl RustKind {
    /// For a console with no cargo, which plays only the carts that are linked into it.
    pub const LINKED: Self = Self { compiler: |setup| Box::new(LinkedBuilds::new(&setup)) };
}

impl CartKind for RustKind {
    fn name(&self) -> &'static str {
        "Rust"
    }

    fn recognises(&self, files: &Files) -> bool {
        files.peek(CARGO_MANIFEST).is_some()
    }

    fn entry<'a>(&self, _: &'a str) -> &'a str {
        CARGO_MANIFEST
    }

    fn compiler(&self, setup: BuildSetup) -> Option<Box<dyn Compiler>> {
        Some((self.compiler)(setup))
    }

    fn program(&self, _: Clock) -> Box<dyn Program> {
        Box::new(RustProgram::default())
    }

    fn recorded_code(&self, edition: &Edition, _: &Reads) -> RecordedCode {
        RecordedCode::Rust { source_hash: Some(source_hash(&edition.files)) }
    }
}
