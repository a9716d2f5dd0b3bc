//! The languages that a cart can be written in.

use std::path::PathBuf;
use std::sync::Arc;

use cartwheel_core::{Build, Clock, Edition, Fault, Files, Program, Reads, RecordedCode};

use super::{Shipped, Tasks};

/// One kind of cart.
pub trait CartKind: Send + Sync {
    /// The language, such as `Lua`. No two kinds share one.
    fn name(&self) -> &'static str;

    /// Whether these files are a cart of this kind.
    fn recognises(&self, files: &Files) -> bool;

    /// The file that the cart cannot start without. `main` is the Lua file that would be loaded first.
    fn entry<'a>(&self, main: &'a str) -> &'a str;

    /// What builds one cart's code, if this kind has to be built.
    fn compiler(&self, setup: BuildSetup) -> Option<Box<dyn Compiler>>;

    /// A program that has not been started. It measures its time limits on `clock`.
    fn program(&self, clock: Clock) -> Box<dyn Program>;

    /// What a replay holds of the code, given which files have been read.
    fn recorded_code(&self, edition: &Edition, reads: &Reads) -> RecordedCode;
}

/// What a compiler needs to know of its cart.
pub struct BuildSetup {
    /// Where the cart is; `None` for one that is embedded.
    pub folder: Option<PathBuf>,
    /// The console's own carts. Source that is the same as one of theirs needs no build.
    pub shipped: Arc<[Shipped]>,
    /// Runs the jobs of those carts.
    pub tasks: Arc<dyn Tasks>,
    /// To be called before each build.
    pub before_build: fn(),
}

/// Turns each version of one cart's files into an [`Edition::build`].
pub trait Compiler {
    /// The build of these files, if there already is one.
    fn ready(&self, files: &Files) -> Option<Build>;

    /// Those of the files that a build is made from.
    fn sources(&self, files: &Files) -> Files;

    /// What the author should hear of builds since the last call, other than their errors.
    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Notes what has just been saved, which may spoil a build that is running.
    fn note_save(&mut self, _files: &Files) {}

    /// Builds these files, and gives up on any others. Call it with the same files until it answers.
    /// Without `wait` it never blocks.
    fn build(&mut self, files: &Files, wait: bool) -> Option<Result<Build, Fault>>;
}
