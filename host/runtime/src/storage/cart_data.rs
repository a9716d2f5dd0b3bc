//! What is kept for one cart: its save data, scores and remembered rules.
//!
//! Changes go to the disk from a thread, as single writes onto whatever the file then holds. So a
//! frame never waits for the disk, and two consoles keep each other's keys and scores.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use cartwheel_core::{Choice, Contest, Record, SaveData, Score, Scores};
use cartwheel_sdk::Value;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Format, Home, load, update};

/// Writes are gathered for this long. One that fails is tried again this often.
const DELAY: Duration = Duration::from_millis(250);

/// The player's own rules for a cart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remembered {
    /// What the next launch starts with.
    pub choice: Choice,
    /// The presets that the player saved, by name.
    pub presets: BTreeMap<String, Choice>,
}

impl Format for SaveData {
    const KIND: &str = "save";
    const VERSION: u32 = 1;
}

impl Format for Scores {
    const KIND: &str = "scores";
    const VERSION: u32 = 1;
}

impl Format for Remembered {
    const KIND: &str = "rules";
    const VERSION: u32 = 1;
}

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
    messages: Vec<String>,
    writer: Option<(Sender<Write>, Receiver<String>, JoinHandle<()>)>,
}

impl CartData {
    /// Data that starts empty and is never written.
    pub fn in_memory(id: &str) -> Self {
        let mut data = Self::default();
        data.id = id.to_owned();
        data
    }

    pub fn open(home: &Home, id: &str) -> Self {
        let mut data = Self::in_memory(id);
        let Some(folder) = home.join(Path::new("data").join(folder_name(id))) else { return data };
        data.save = data.load(&folder);
        data.scores = Arc::new(data.load(&folder));
        data.remembered = data.load(&folder);
        let (writes, inbox) = channel();
        let (outbox, messages) = channel();
        let said = data.messages.clone();
        let mut disk = Disk { folder, outbox, said, waiting: Default::default() };
        data.writer = Some((writes, messages, std::thread::spawn(move || disk.run(&inbox))));
        data
    }

    pub fn write(&mut self, write: Write) {
        write.onto_save(&mut self.save);
        write.onto_rules(&mut self.remembered);
        if matches!(write, Write::Score(..) | Write::Name(..)) {
            write.onto_scores(Arc::make_mut(&mut self.scores));
        }
        if let Some((writes, ..)) = &self.writer {
            let _ = writes.send(write);
        }
    }

    /// What has gone wrong with the files since the last call. Each thing is said once.
    pub fn take_messages(&mut self) -> Vec<String> {
        self.messages.extend(self.writer.iter().flat_map(|(_, messages, _)| messages.try_iter()));
        std::mem::take(&mut self.messages)
    }

    /// Waits until everything has been written, or has failed. Later writes stay in memory.
    pub fn close(&mut self) {
        if let Some((writes, messages, thread)) = self.writer.take() {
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

/// The writing thread.
struct Disk {
    folder: PathBuf,
    outbox: Sender<String>,
    said: Vec<String>,
    /// The writes for the save, scores and rules files.
    waiting: [Vec<Write>; 3],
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
                Err(RecvTimeoutError::Disconnected) => return self.flush(),
            }
            if Instant::now() >= *due.get_or_insert(Instant::now() + DELAY) {
                inbox.try_iter().for_each(|write| self.queue(write));
                self.flush();
                let failed = self.waiting.iter().any(|writes| !writes.is_empty());
                due = failed.then(|| Instant::now() + DELAY);
            }
        }
    }

    fn queue(&mut self, write: Write) {
        let file = match &write {
            Write::Save(..) | Write::Record(..) => {
                self.waiting[0].retain(|older| !write.replaces(older));
                0
            }
            Write::Score(..) | Write::Name(..) => 1,
            Write::Choose(..) | Write::OwnPreset(..) => 2,
        };
        self.waiting[file].push(write);
    }

    fn flush(&mut self) {
        self.flush_file(0, Write::onto_save);
        self.flush_file(1, Write::onto_scores);
        self.flush_file(2, Write::onto_rules);
    }

    fn flush_file<T: Format>(&mut self, file: usize, onto: fn(&Write, &mut T)) {
        let writes = &mut self.waiting[file];
        if writes.is_empty() {
            return;
        }
        let path = self.folder.join(T::KIND);
        let result = update(&path, |value| writes.iter().for_each(|write| onto(write, value)));
        let message = result.inspect(|_| writes.clear()).unwrap_or_else(Some);
        if let Some(message) = message.filter(|message| !self.said.contains(message)) {
            self.said.push(message.clone());
            let _ = self.outbox.send(message);
        }
    }
}

/// A name for the id that every file system takes, and that no other id has.
fn folder_name(id: &str) -> String {
    let plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(*c);
    let name: String = id.chars().filter(plain).take(60).collect();
    let device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&name.trim_end_matches(char::is_numeric));
    if name == id && !device { name } else { format!("{name}+{:016x}", xxh3_64(id.as_bytes())) }
}
