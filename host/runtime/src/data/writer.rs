//! Writes a cart's three data files, and its scores' replays. It runs in the background.

use std::sync::Arc;

use cartwheel_core::{Replay, SaveData, Scores};
use cartwheel_formats::stored::{Format, Remembered};

use super::change::{Change, without_replaced};
use super::file::{is_damaged, update};
use super::owners::Claim;
use super::replays::ScoreReplays;
use crate::platform::Storage;

/// Changes to write.
#[derive(Default)]
pub(super) struct Batch {
    pub changes: Vec<Change>,
    /// Whether the game has ended, so that no more will come.
    pub is_last: bool,
}

/// What came of writing.
pub(super) struct Written {
    /// What went wrong.
    pub messages: Vec<String>,
    /// Whether some changes have yet to be written. They are tried again with the next batch.
    pub has_failed: bool,
}

pub(super) struct DataWriter {
    storage: Arc<dyn Storage>,
    save: DataFile<SaveData>,
    scores: DataFile<Scores>,
    rules: DataFile<Remembered>,
    replays: ScoreReplays,
    new_replays: Vec<(u64, Arc<Replay>)>,
}

impl DataWriter {
    /// A writer for files that hold these values.
    pub fn new(claim: &Claim, save: &SaveData, scores: &Scores, rules: &Remembered) -> Self {
        Self {
            storage: claim.storage.clone(),
            save: DataFile::new(claim, save, Change::onto_save),
            scores: DataFile::new(claim, scores, Change::onto_scores),
            rules: DataFile::new(claim, rules, Change::onto_rules),
            replays: ScoreReplays::of(claim),
            new_replays: Vec::new(),
        }
    }

    pub fn write(&mut self, batches: Vec<Batch>) -> Written {
        let is_last = batches.iter().any(|batch| batch.is_last);
        for change in batches.into_iter().flat_map(|batch| batch.changes) {
            self.queue(change);
        }
        let mut messages = Vec::new();
        messages.extend(self.save.flush(&*self.storage, is_last));
        // While the disk is full, a cart that saves in every frame must not fill memory too.
        self.save.waiting = without_replaced(std::mem::take(&mut self.save.waiting));
        // Another console writes a score before its replay. So any replay that is there before the
        // scores are read again, and is not among them, belongs to none.
        let old_replays = if self.new_replays.is_empty() { Vec::new() } else { self.replays.ids() };
        messages.extend(self.scores.flush(&*self.storage, is_last));
        let new_replays = std::mem::take(&mut self.new_replays);
        if self.scores.waiting.is_empty() && !new_replays.is_empty() {
            messages
                .extend(self.replays.update(&self.scores.held, &old_replays, &new_replays).err());
        }
        messages.extend(self.rules.flush(&*self.storage, is_last));
        let waiting = [&self.save.waiting, &self.scores.waiting, &self.rules.waiting];
        Written { messages, has_failed: waiting.iter().any(|changes| !changes.is_empty()) }
    }

    fn queue(&mut self, change: Change) {
        match &change {
            Change::Save(..) | Change::Record(..) => self.save.waiting.push(change),
            Change::Score(..) | Change::Name(..) | Change::Medal(_) => {
                self.scores.waiting.push(change)
            }
            Change::Replay(id, replay) => self.new_replays.push((*id, replay.clone())),
            Change::Choose(..) | Change::OwnPreset(..) => self.rules.waiting.push(change),
        }
    }
}

struct DataFile<T> {
    key: String,
    /// What the file held when it was last read or written.
    held: T,
    waiting: Vec<Change>,
    apply: fn(&Change, &mut T),
}

impl<T: Format> DataFile<T> {
    fn new(claim: &Claim, held: &T, apply: fn(&Change, &mut T)) -> Self {
        Self { key: claim.key(T::KIND), held: held.clone(), waiting: Vec::new(), apply }
    }

    /// Makes the waiting changes, and gives a message if anything went wrong. The last time, it also
    /// mends a file that has been damaged since it was written.
    fn flush(&mut self, storage: &dyn Storage, is_last: bool) -> Option<String> {
        if self.waiting.is_empty() && !(is_last && is_damaged::<T>(storage, &self.key)) {
            return None;
        }
        let result = update(storage, &self.key, &mut self.held, |value| {
            for change in &self.waiting {
                (self.apply)(change, value);
            }
        });
        match result {
            Ok(warning) => {
                self.waiting.clear();
                warning
            }
            Err(why) => Some(why),
        }
    }
}
