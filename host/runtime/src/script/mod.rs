//! Test scripts: Lua, in a state of its own, that drives a game through the `console` table.

mod console;
mod state;
mod suite;
mod values;

use std::path::Path;

use cartwheel_core::Fault;
use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;

use crate::game::{Game, Notice, Options};
use crate::text::cause;
use console::Console;
use state::Script;

pub use console::NAMES;
pub(crate) use state::check_syntax;
pub use suite::{Outcome, run_tests};

/// Takes what a script and its game give out.
pub trait Observer {
    /// A line that the cart or the script printed.
    fn print(&mut self, line: &str);

    /// Something that happened to the game.
    fn notice(&mut self, _notice: &Notice) {}

    /// A frame that was completed.
    fn frame(&mut self, _screen: &Gfx, _sound: &SoundFrame) {}
}

/// Runs a person's own script, which may use files, on a game that was opened with `options`. It
/// returns the first error, and leaves the game as the script or its last test did.
pub fn run(
    path: &Path,
    game: &mut Game,
    options: Options,
    observer: &mut dyn Observer,
) -> Result<(), Fault> {
    let (name, files) = (path.display().to_string(), game.files().clone());
    let bytes = std::fs::read(path).map_err(|error| Fault::in_file(&name, cause(&error)))?;
    let script = Script { name: &name, bytes: &bytes, files: &files, beside: path.parent() };
    let mut first = Ok(());
    let mut console = Console::new(game, options, observer);
    script.run(&mut console, &mut |_, result| first = first.clone().and(result))?;
    first
}
