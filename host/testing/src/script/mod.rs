//! Test scripts: Lua, in a state of its own, that drives a game through the `console` table.

mod console;
mod halt;
mod screenshots;
mod state;
mod suite;
mod values;

use std::path::Path;

use cartwheel_core::audio::SoundFrame;
use cartwheel_core::gfx::Gfx;
use cartwheel_core::text::cause;
use cartwheel_core::{Fault, Replay};

use cartwheel_native::overwrite::OverwriteGuard;
use cartwheel_runtime::game::{Game, Notice, Options};
use console::TestConsole;
use halt::Halt;
use state::Script;

pub use console::NAMES;
pub(crate) use state::check_syntax;
pub use suite::{TestOptions, TestResult, run_tests};

/// Takes what a script and its game give out.
pub trait Observer {
    /// A line that the cart or the script printed.
    fn print(&mut self, line: &str);

    /// Something that happened to the game.
    fn notice(&mut self, _notice: &Notice) {}

    /// A frame that was completed.
    fn frame(&mut self, _screen: &Gfx, _sound: &SoundFrame) {}

    /// A picture that the script saved.
    fn screenshot(&mut self, _path: &Path) {}

    /// Whether files will be lost unless the script returns.
    fn is_recording(&self) -> bool {
        false
    }

    /// The game may be about to start again. Returns its replay so far, if that is to be kept.
    fn before_restart(&mut self, _game: &Game) -> Option<Replay> {
        None
    }

    /// The game has started again, and this replay is of the session that ended.
    fn after_restart(&mut self, _game: &Game, _ended: &Replay) {}
}

/// Runs a person's own script, which may use files, on a game that was opened with `options`. It
/// returns the first error, or else the status that it gave to `os.exit` or 0, and leaves the game as
/// the script or its last test did. It ends early once `is_interrupted` says so.
pub fn run(
    path: &Path,
    game: &mut Game,
    options: Options,
    observer: &mut dyn Observer,
    guard: &mut OverwriteGuard,
    is_interrupted: fn() -> bool,
) -> Result<u8, Fault> {
    let name = path.display().to_string();
    let files = game.files().clone();
    let bytes = std::fs::read(path).map_err(|error| Fault::in_file(&name, cause(&error)))?;
    let script =
        Script { name: &name, bytes: &bytes, files: &files, beside: path.parent(), only: "" };
    let mut first = Ok(());
    let halt = Halt::new(is_interrupted);
    let mut console = TestConsole::new(game, options, observer, guard);
    console.halt = halt.clone();
    let ran = script.run(&mut console, &mut |_, result| {
        // The error that halts a script is no fault of the script's.
        if first.is_ok() && !halt.is_due() {
            first = result;
        }
    });
    if !halt.is_due() {
        ran?;
    }
    first.map(|()| halt.exit_status().unwrap_or(0))
}
