//! What is kept for one cart: its save data, scores and remembered rules.

use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::{Files, Manifest, SaveData, Scores};
use cartwheel_formats::stored::{Format, Remembered};

use super::change::Change;
use super::file::load;
use super::owners::{self, Claim};
use super::writer::{Batch, DataWriter, Written};
use crate::cart::Source;
use crate::kept::Folder;
use crate::platform::{Background, Home};

/// The least time between two writes, so that a cart which saves in every frame spares the disk.
const REST: Duration = Duration::from_millis(250);

/// A cart's data as the storage has it, or soon will. It is written in the background, so a frame
/// never waits for a disk. Dropping it finishes the writing.
#[derive(Default)]
pub(crate) struct CartData {
    pub id: String,
    pub save: SaveData,
    pub scores: Arc<Scores>,
    pub remembered: Remembered,
    /// Where the data is kept, unless it is only in memory.
    pub claim: Option<Claim>,
    writer: Option<Background<Batch, Written>>,
    /// Everything that has gone wrong with the files, and how much of that has been taken.
    messages: Vec<String>,
    messages_taken: usize,
}

impl CartData {
    /// Data that starts empty and is never written.
    pub fn in_memory(id: &str) -> Self {
        let mut data = Self::default();
        data.id = id.to_owned();
        data
    }

    /// The data that belongs to this cart.
    pub fn open(home: &Home, source: &Source, manifest: &Manifest, files: &Files) -> Self {
        let mut data = Self::in_memory(&manifest.id);
        let Some(storage) = home.storage() else { return data };
        let claim = owners::claim(storage, source, manifest, files);
        data.save = data.load(&claim);
        data.scores = Arc::new(data.load(&claim));
        data.remembered = data.load(&claim);

        let mut writer = DataWriter::new(&claim, &data.save, &data.scores, &data.remembered);
        let set_up = move || move |batches| writer.write(batches);
        data.writer = Some(Background::start(&*source.platform.tasks, REST, set_up));
        data.claim = Some(claim);
        data
    }

    /// Where its games are kept, unless it is only in memory.
    pub fn games(&self) -> Option<Folder> {
        self.claim.as_ref().map(Claim::games)
    }

    /// Makes these changes here at once, and to the files soon.
    pub fn change(&mut self, changes: impl IntoIterator<Item = Change>) {
        let changes: Vec<Change> = changes.into_iter().collect();
        for change in &changes {
            change.onto_save(&mut self.save);
            change.onto_rules(&mut self.remembered);
            if matches!(change, Change::Score(..) | Change::Name(..) | Change::Medal(_)) {
                change.onto_scores(Arc::make_mut(&mut self.scores));
            }
        }
        if let Some(writer) = &mut self.writer
            && !changes.is_empty()
        {
            writer.ask(Batch { changes, is_last: false });
        }
    }

    /// What has gone wrong with the files since the last call. Each thing is said once, and a write
    /// that failed is tried again.
    pub fn take_messages(&mut self) -> Vec<String> {
        let mut has_failed = false;
        while let Some(written) = self.writer.as_mut().and_then(Background::poll) {
            has_failed = written.has_failed;
            self.note(written.messages);
        }
        if has_failed && let Some(writer) = &mut self.writer {
            writer.ask(Batch::default());
        }
        let new = self.messages[self.messages_taken..].to_vec();
        self.messages_taken = self.messages.len();
        new
    }

    /// Waits until everything has been written, or has failed. Later changes stay in memory.
    pub fn close(&mut self) {
        let Some(mut writer) = self.writer.take() else { return };
        writer.ask(Batch { changes: Vec::new(), is_last: true });
        for written in writer.finish() {
            self.note(written.messages);
        }
    }

    fn note(&mut self, messages: Vec<String>) {
        for message in messages {
            if !self.messages.contains(&message) {
                self.messages.push(message);
            }
        }
    }

    fn load<T: Format>(&mut self, claim: &Claim) -> T {
        load(&*claim.storage, &claim.key(T::KIND)).unwrap_or_else(|why| {
            self.note(vec![why]);
            T::default()
        })
    }
}

impl Drop for CartData {
    fn drop(&mut self) {
        self.close();
    }
}
