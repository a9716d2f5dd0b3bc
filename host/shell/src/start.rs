//! What the console shows first.

use std::path::PathBuf;

use cartwheel_core::{Fault, Files, Manifest};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::Options;

use crate::{Picture, icon, icon_of};

/// What the console shows first.
pub enum Start {
    /// The shelf of carts.
    Launcher,
    /// A cart's newest game, with the workshop open.
    Workshop(Source),
    /// A cart.
    Game {
        /// The cart.
        source: Source,
        /// Its seed, preset and rules. The console fills in the rest.
        options: Box<Options>,
        /// Whether the player can go on to the launcher. An exported game has none.
        has_launcher: bool,
    },
    /// A recorded session.
    Replay {
        /// The replay.
        file: PathBuf,
        /// The cart to run it against, in place of the files that it holds.
        cart: Option<Source>,
    },
}

/// Why the console could not start.
#[derive(Debug)]
pub enum StartError {
    /// The cart does not allow a preset or rule that was asked for.
    BadOption(String),
    /// The replay cannot be played.
    BadReplay(Fault),
}

impl Start {
    /// The window's title. An exported game goes by its own.
    pub fn title(&self) -> String {
        match self.exported() {
            Some((manifest, _)) => manifest.title.replace(char::is_control, " "),
            None => "Cartwheel".into(),
        }
    }

    /// The window's icon, 64 pixels square.
    pub fn icon(&self) -> Picture {
        self.exported().map_or_else(icon, |(manifest, files)| icon_of(&manifest, &files))
    }

    fn exported(&self) -> Option<(Manifest, Files)> {
        let Self::Game { source, has_launcher: false, .. } = self else { return None };
        let files = source.read().ok()?;
        Some((source.manifest(&files).ok()?, files))
    }

    /// The cart that is to be played, if one was named.
    pub fn cart(&self) -> Option<&Source> {
        match self {
            Self::Game { source, .. } | Self::Workshop(source) => Some(source),
            _ => None,
        }
    }
}
