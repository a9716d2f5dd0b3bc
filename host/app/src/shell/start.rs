//! What the console shows first.

use std::path::PathBuf;

use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::{Game, Options};

use super::Stage;
use super::console::Console;
use super::launcher::Launcher;
use super::viewer::Viewer;
use crate::Failure;
use crate::capture::{Recorder, Recording};

/// What the console shows first.
pub enum Start {
    /// The shelf of carts.
    Launcher,
    /// A cart. Naming it is consent to build it.
    Game {
        /// The cart.
        source: Source,
        /// Its seed, preset and rules. The console fills in the rest.
        options: Box<Options>,
        /// The files that the run is to leave.
        recording: Recording,
        /// Whether the player can go on to the launcher. An exported game has none.
        has_launcher: bool,
    },
    /// A recorded session.
    Replay {
        /// The replay.
        file: PathBuf,
        /// The cart to run it against, in place of the files that it holds.
        cart: Option<Source>,
        /// The files that the run is to leave.
        recording: Recording,
    },
}

impl Start {
    /// The window's title. An exported game goes by its own.
    pub fn title(&self) -> String {
        let own = match self {
            Self::Game { source, has_launcher: false, .. } => {
                source.read().and_then(|files| source.manifest(&files)).ok()
            }
            _ => None,
        };
        own.map_or("Cartwheel".into(), |manifest| manifest.title.replace(char::is_control, " "))
    }

    pub(super) fn begin(self, console: &mut Console) -> Result<(Stage, Recorder), Failure> {
        let (stage, recording) = match self {
            Self::Launcher => {
                (Stage::Launcher(Box::new(Launcher::new(console))), Recording::default())
            }
            Self::Game { source, options, recording, has_launcher } => {
                console.has_launcher = has_launcher;
                console.open_game(source, *options).map_err(Failure::Usage)?;
                (Stage::Game, recording)
            }
            Self::Replay { file, cart, recording } => {
                (Stage::Replay(Box::new(Viewer::open(&file, cart.as_ref(), console)?)), recording)
            }
        };
        Ok((stage, Recorder::open(recording, console.game().map(Game::source))?))
    }
}
