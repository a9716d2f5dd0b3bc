//! What is kept for one cart: its save data, scores and remembered rules.
//!
//! Changes go to the disk from a thread, as single writes onto whatever the file then holds. So a
//! frame never waits for the disk, and two consoles keep each other's keys and scores.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use cartwheel_core::{Choice, Contest, Edition, Record, SaveData, Score, Scores};
use cartwheel_formats::stored::{Format, Remembered};
use cartwheel_sdk::Value;

use super::owners::Claim;
use super::{Home, is_damaged, load, owners, update};
use crate::cart::Source;

/// Writes are gathered for this long. One that fails is tried again this often.
const DELAY: Duration = Duration::from_millis(250);

/// One change to a cart's data.
#[derive(Clone)]
pub(crate) enum Write {
    Save(String, Arc<Value>),
    /// It is compared again with what the file holds, which another console may have raised.
    Record(String, Record),
    Score(Contest, Score),
    Name(Contest, Score, String),
    /// The player went from one choice to another. Only the difference is remembered, so that
    /// `--set` and `--preset` last for one run.
    Choose(Choice, Choice),
    OwnPreset(String, Option<Choice>),
}

impl Write {
    fn onto_save(&self, save: &mut SaveData) {
        match self {
            Self::Save(key, value) => save.merge(key, value.clone()),
            Self::Record(key, record) => save.merge_record(key, record),
            _ => {}
        }
    }

    /// Whether an older write to the save file would have no effect once this one has been made.
    fn replaces(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Save(key, _), Self::Save(old_key, _) | Self::Record(old_key, _)) => {
                key == old_key
            }
            (Self::Record(key, new), Self::Record(old_key, old)) => {
                key == old_key && new.lowest == old.lowest && new.beats(&old.value)
            }
            _ => false,
        }
    }

    fn onto_scores(&self, scores: &mut Scores) {
        match self {
            Self::Score(contest, score) => _ = scores.submit(contest, score.clone()),
            Self::Name(contest, score, name) => scores.rename(contest, score, name),
            _ => {}
        }
    }

    fn onto_rules(&self, remembered: &mut Remembered) {
        match self {
            Self::Choose(old, new) => {
                let choice = &mut remembered.choice;
                if old.preset != new.preset {
                    choice.preset.clone_from(&new.preset);
                }
                choice.overrides.retain(|name, _| {
                    new.overrides.contains_key(name) || !old.overrides.contains_key(name)
                });
                let set = new.overrides.iter().filter(|(n, v)| old.overrides.get(*n) != Some(v));
                choice.overrides.extend(set.map(|(name, value)| (name.clone(), value.clone())));
            }
            Self::OwnPreset(name, Some(choice)) => {
                remembered.presets.insert(name.clone(), choice.clone());
            }
            Self::OwnPreset(name, None) => _ = remembered.presets.remove(name),
            _ => {}
        }
    }
}

/// A cart's data as the disk has it, or soon will. Dropping it finishes the writing.
#[derive(Default)]
pub(crate) struct CartData {
    pub id: String,
    pub save: SaveData,
    pub scores: Arc<Scores>,
    pub remembered: Remembered,
    /// Where the data is kept, unless it is only in memory.
    pub claim: Option<Claim>,
    messages: Vec<String>,
    writer: Option<Writer>,
}

/// The game's end of the writing thread.
struct Writer {
    writes: Sender<Write>,
    messages: Receiver<String>,
    thread: JoinHandle<()>,
}

impl CartData {
    /// Data that starts empty and is never written.
    pub fn in_memory(id: &str) -> Self {
        let mut data = Self::default();
        data.id = id.to_owned();
        data
    }

    /// The data that belongs to this cart.
    pub fn open(home: &Home, source: &Source, edition: &Edition) -> Self {
        let mut data = Self::in_memory(&edition.manifest.id);
        let Some(root) = home.join("data") else { return data };
        let claim = owners::claim(&root, source, edition);
        let folder = &claim.folder;
        data.save = data.load(folder);
        data.scores = Arc::new(data.load(folder));
        data.remembered = data.load(folder);

        let (writes, inbox) = channel();
        let (outbox, messages) = channel();
        let mut disk = Disk {
            save: DataFile::new(folder, data.save.clone(), Write::onto_save),
            scores: DataFile::new(folder, Scores::clone(&data.scores), Write::onto_scores),
            rules: DataFile::new(folder, data.remembered.clone(), Write::onto_rules),
            outbox,
            said: data.messages.clone(),
        };
        let thread = std::thread::spawn(move || disk.run(&inbox));
        data.writer = Some(Writer { writes, messages, thread });
        data.claim = Some(claim);
        data
    }

    pub fn write(&mut self, write: Write) {
        write.onto_save(&mut self.save);
        write.onto_rules(&mut self.remembered);
        if matches!(write, Write::Score(..) | Write::Name(..)) {
            write.onto_scores(Arc::make_mut(&mut self.scores));
        }
        if let Some(writer) = &self.writer {
            let _ = writer.writes.send(write);
        }
    }

    /// What has gone wrong with the files since the last call. Each thing is said once.
    pub fn take_messages(&mut self) -> Vec<String> {
        self.messages.extend(self.writer.iter().flat_map(|writer| writer.messages.try_iter()));
        std::mem::take(&mut self.messages)
    }

    /// Waits until everything has been written, or has failed. Later writes stay in memory.
    pub fn close(&mut self) {
        if let Some(Writer { writes, messages, thread }) = self.writer.take() {
            drop(writes);
            let _ = thread.join();
            self.messages.extend(messages.try_iter());
        }
    }

    fn load<T: Format>(&mut self, folder: &Path) -> T {
        load(&folder.join(T::KIND)).map_err(|why| self.messages.push(why)).unwrap_or_default()
    }
}

impl Drop for CartData {
    fn drop(&mut self) {
        self.close();
    }
}

/// One of a cart's three files, as the writing thread sees it.
struct DataFile<T> {
    path: PathBuf,
    /// What the file held when it was last read or written.
    held: T,
    waiting: Vec<Write>,
    apply: fn(&Write, &mut T),
}

impl<T: Format> DataFile<T> {
    fn new(folder: &Path, held: T, apply: fn(&Write, &mut T)) -> Self {
        Self { path: folder.join(T::KIND), held, waiting: Vec::new(), apply }
    }

    /// Makes the waiting writes, and gives a message if anything went wrong. The last time, it also
    /// mends a file that has been damaged since it was written.
    fn flush(&mut self, is_last: bool) -> Option<String> {
        if self.waiting.is_empty() && !(is_last && is_damaged::<T>(&self.path)) {
            return None;
        }
        let result = update(&self.path, &mut self.held, |value| {
            for write in &self.waiting {
                (self.apply)(write, value);
            }
        });
        if result.is_ok() {
            self.waiting.clear();
        }
        result.unwrap_or_else(Some)
    }
}

/// The writing thread.
struct Disk {
    save: DataFile<SaveData>,
    scores: DataFile<Scores>,
    rules: DataFile<Remembered>,
    outbox: Sender<String>,
    said: Vec<String>,
}

impl Disk {
    fn run(&mut self, inbox: &Receiver<Write>) {
        let mut due: Option<Instant> = None;
        loop {
            let patience =
                due.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
            match inbox.recv_timeout(patience) {
                Ok(write) => self.queue(write),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.flush(true),
            }
            if Instant::now() >= *due.get_or_insert(Instant::now() + DELAY) {
                for write in inbox.try_iter() {
                    self.queue(write);
                }
                self.flush(false);
                let waiting = [&self.save.waiting, &self.scores.waiting, &self.rules.waiting];
                let failed = waiting.iter().any(|writes| !writes.is_empty());
                due = failed.then(|| Instant::now() + DELAY);
            }
        }
    }

    fn queue(&mut self, write: Write) {
        match &write {
            Write::Save(..) | Write::Record(..) => {
                self.save.waiting.retain(|older| !write.replaces(older));
                self.save.waiting.push(write);
            }
            Write::Score(..) | Write::Name(..) => self.scores.waiting.push(write),
            Write::Choose(..) | Write::OwnPreset(..) => self.rules.waiting.push(write),
        }
    }

    fn flush(&mut self, is_last: bool) {
        let messages =
            [self.save.flush(is_last), self.scores.flush(is_last), self.rules.flush(is_last)];
        for message in messages.into_iter().flatten() {
            if !self.said.contains(&message) {
                self.said.push(message.clone());
                let _ = self.outbox.send(message);
            }
        }
    }
}
