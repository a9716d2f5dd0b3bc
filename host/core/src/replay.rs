//! A replay: one session, with all that is needed to run it again.

use std::collections::BTreeMap;

use cartwheel_sdk::InputFrame;

use crate::{CART_LIMIT, Checkpoint, Event, Files, Log, Patch, Setup};

/// The version of this console.
pub const CONSOLE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// Pictures by name: each as a PNG file, or why it could not be had.
pub type Pictures = BTreeMap<String, Result<Vec<u8>, String>>;

/// A recorded session.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The cart's id.
    pub id: String,
    /// The version of the console that recorded it.
    pub console: String,
    /// What the cart is written in.
    pub code: RecordedCode,
    /// The cart's files at the start, as far as the session read them.
    pub files: Files,
    /// The player's pictures that the cart loaded.
    pub pictures: Pictures,
    /// The seed, rules, save data, scores and settings at the start.
    pub setup: Setup,
    /// Where it starts, if that is not at the cart's first frame.
    pub checkpoint: Option<Checkpoint>,
    /// Input, events and checksums.
    pub log: Log,
    /// The input of a last frame that faulted.
    pub failed_input: Option<InputFrame>,
}

/// What a replay knows of its cart's code.
#[derive(Clone, Debug, PartialEq)]
pub enum RecordedCode {
    /// The code is among the replay's files.
    Lua {
        /// The file that is loaded first.
        main: String,
        /// The SDK's modules that the cart loaded.
        modules: Files,
    },
    /// The code is not in the replay.
    Rust {
        /// A hash of its source. A replay of format 1 did not record it.
        source_hash: Option<u64>,
    },
}

impl Replay {
    /// The patches of each edit, in order.
    pub fn edits(&self) -> impl Iterator<Item = &[Patch]> {
        self.log.events.iter().filter_map(|(_, event)| match event {
            Event::Edit(patches, _) => Some(&patches[..]),
            _ => None,
        })
    }

    /// The cart's files after the last edit, unless the edits do not fit the files or outgrow a cart.
    pub fn final_files(&self) -> Option<Files> {
        let mut files = self.files.clone();
        for patches in self.edits() {
            files = Patch::apply(patches, &files)?;
            if files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > CART_LIMIT {
                return None;
            }
        }
        Some(files)
    }

    /// Whether it holds anything that the player had before the session, or their name: save data,
    /// scores or pictures. What the cart saves during the session is not in a replay.
    pub fn holds_player_data(&self) -> bool {
        let at_start = !self.setup.save.is_empty()
            || *self.setup.scores != Default::default()
            || !self.setup.player.pictures.is_empty();
        let arrives = |(_, event): &(u64, Event)| match event {
            Event::Scores(_) => true,
            Event::Player(player) => !player.pictures.is_empty(),
            _ => false,
        };
        at_start || !self.pictures.is_empty() || self.log.events.iter().any(arrives)
    }
}
