//! One cart's kept games. Each is a few files with one name, which is the time at which it began.

use std::cmp::Reverse;
use std::sync::Arc;

use cartwheel_core::text::cause;
use cartwheel_core::{Fault, Files, Log, State};
use cartwheel_formats::paths::affects_play;
use cartwheel_formats::stored::Unreadable;
use cartwheel_formats::stored::kept::{
    self, CACHE, GAME, KeptCache, KeptLog, STATE, SUMMARY, Summary,
};
use cartwheel_sdk::InputFrame;
use xxhash_rust::xxh3::Xxh3;

use crate::platform::Storage;

const KINDS: [&str; 4] = [GAME, SUMMARY, STATE, CACHE];
/// How many games a cart keeps.
const GAME_LIMIT: usize = 5;
/// The most that the log of the game in progress may take, and all the other games together, in bytes.
pub(super) const BYTE_LIMIT: u64 = 256 << 20;

/// A game that can be continued.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptGame {
    /// Tells it from the cart's other games.
    pub name: String,
    /// Its picture, time and length.
    pub summary: Summary,
}

/// A game's log as it was found.
pub(crate) struct OpenFile {
    pub name: String,
    /// The file's size in bytes.
    pub length: u64,
    pub log: KeptLog,
}

#[derive(Clone)]
pub(crate) struct Folder {
    pub storage: Arc<dyn Storage>,
    /// The folder's key.
    pub path: String,
}

/// A hash of all in a cart that play can depend on.
pub(crate) fn files_hash(files: &Files) -> u64 {
    let mut hasher = Xxh3::new();
    for (path, bytes) in files.iter().filter(|(path, _)| affects_play(path)) {
        hasher.update(path.as_bytes());
        hasher.update(bytes);
    }
    hasher.digest()
}

/// Whether anything was pressed. Moving the mouse does not count.
pub(super) fn is_played(log: &Log) -> bool {
    log.inputs.iter().any(|(_, input)| {
        input.buttons.iter().any(|held| *held != 0)
            || input.sticks != InputFrame::default().sticks
            || input.wheel != 0
            || !input.keys.is_empty()
            || !input.text.is_empty()
            || input.menu_choice.is_some()
            || input.dropped_picture.is_some()
    })
}

impl Folder {
    pub fn key(&self, name: &str, kind: &str) -> String {
        format!("{}/{name}.{kind}", self.path)
    }

    /// The games, from the one to continue down to the first to be dropped: those that were played,
    /// newest first, and then those in which nothing was pressed.
    pub fn list(&self) -> Vec<KeptGame> {
        let mut games = Vec::new();
        for name in self.names() {
            if let Ok(summary) = self.summary(&name) {
                games.push(KeptGame { name, summary });
            }
        }
        games.sort_by_key(|game| {
            Reverse((game.summary.is_played, game.summary.played_at, game.name.clone()))
        });
        games
    }

    pub fn open(&self, name: &str) -> Result<OpenFile, Fault> {
        let bytes = self.storage.read(&self.key(name, GAME));
        let bytes = bytes.map_err(|error| self.fault(name, cause(&error)))?;
        match KeptLog::decode(&bytes) {
            Ok(log) => Ok(OpenFile { name: name.to_owned(), length: bytes.len() as u64, log }),
            Err(Unreadable::Damaged) => Err(self.fault(name, "the file is damaged")),
            Err(Unreadable::Newer(_)) => Err(self.fault(name, "this is from a newer Cartwheel")),
        }
    }

    /// The game's cache, if this build can use it.
    pub fn cache(&self, file: &OpenFile, build: u64) -> Option<KeptCache> {
        let bytes = self.storage.read(&self.key(&file.name, CACHE)).ok()?;
        KeptCache::decode(&bytes, build).filter(|cache| file.log.holds(cache))
    }

    /// A Rust cart's latest state, if that is whole.
    pub fn state(&self, name: &str) -> Option<State> {
        kept::decode_state(&self.storage.read(&self.key(name, STATE)).ok()?).ok()
    }

    pub fn fault(&self, name: &str, why: impl Into<String>) -> Fault {
        Fault::in_file(self.storage.path(&self.key(name, GAME)).display().to_string(), why)
    }

    /// Copies every game that fits on the disk.
    pub fn copy_to(&self, other: &Self) {
        for name in self.names() {
            for kind in KINDS {
                if let Ok(bytes) = self.storage.read(&self.key(&name, kind)) {
                    let _ = other.storage.create(&other.key(&name, kind), &bytes);
                }
            }
        }
    }

    /// Drops games until there is room beside `current`. The caller holds the folder's lock.
    pub(super) fn make_room(&self, current: &str, summary: &Summary) {
        let mut others = self.list();
        others.retain(|game| game.name != current);
        // The longest-played game is the last to go.
        let played = (0..others.len()).filter(|&index| others[index].summary.is_played);
        if let Some(longest) =
            played.max_by_key(|&index| (others[index].summary.frames, Reverse(index)))
            && !(summary.is_played && summary.frames >= others[longest].summary.frames)
        {
            others[..=longest].rotate_right(1);
        }

        while let Some(last) = others.last() {
            let bytes: u64 = others.iter().map(|game| self.size(&game.name)).sum();
            let has_room = others.len() < GAME_LIMIT && bytes <= BYTE_LIMIT;
            if has_room || last.summary.is_played && !summary.is_played {
                break;
            }
            self.remove(&last.name);
            others.pop();
        }
        self.remove_leftovers();
    }

    fn names(&self) -> Vec<String> {
        let files = self.storage.list(&self.path);
        let name = |file: &String| Some(file.strip_suffix(GAME)?.strip_suffix('.')?.to_owned());
        files.iter().filter_map(name).collect()
    }

    /// A game's summary, from its own file if that is whole, or else from the log.
    pub(super) fn summary(&self, name: &str) -> Result<Summary, Fault> {
        match self.storage.read(&self.key(name, SUMMARY)).map(|bytes| Summary::decode(&bytes)) {
            Ok(Ok(summary)) => return Ok(summary),
            Ok(Err(Unreadable::Newer(_))) => return Err(Fault::default()),
            _ => {}
        }
        let replay = self.open(name)?.log.replay;
        Ok(Summary {
            played_at: name.parse().unwrap_or(0),
            frames: replay.log.frames().end,
            // A Rust cart's log begins again at each rebuild, so it may lack what was pressed.
            is_played: is_played(&replay.log) || replay.checkpoint.is_some(),
            files_hash: files_hash(&replay.final_files().unwrap_or_default()),
            ..Summary::default()
        })
    }

    fn size(&self, name: &str) -> u64 {
        let size = |kind: &&str| self.storage.size(&self.key(name, kind));
        KINDS.iter().filter_map(size).sum()
    }

    /// Only the log is removed here. The other files then count as leftovers.
    fn remove(&self, name: &str) {
        // A game that cannot be removed now is tried again when the next one begins.
        let _ = self.storage.remove(&self.key(name, GAME));
    }

    /// Removes the files of games that have no log, and the drafts that a kill has left.
    fn remove_leftovers(&self) {
        let names = self.names();
        for file in self.storage.list(&self.path) {
            let (name, kind) = file.rsplit_once('.').unwrap_or_default();
            let is_orphan = KINDS.contains(&kind) && names.iter().all(|n| n != name);
            if is_orphan || kind == "new" {
                let _ = self.storage.remove(&format!("{}/{file}", self.path));
            }
        }
    }
}
