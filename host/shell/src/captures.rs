//! Screenshots, GIFs and replays, saved under the player's `captures` folder.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::text::cause;
use cartwheel_runtime::platform::{Background, Storage};

use crate::console::ConsoleState;
use crate::recent::Recent;
use crate::ui::{Chime, Tone};

const FOLDER: &str = "captures";

/// The last ten seconds, and the GIFs of them that are still being written.
#[derive(Default)]
pub struct Captures {
    pub recent: Recent,
    saving: Vec<Background<(), io::Result<String>>>,
}

impl Captures {
    /// Saves `bytes` under the next free name with this extension, and says whether that worked.
    pub fn save(console: &mut ConsoleState, extension: &str, bytes: &[u8]) -> bool {
        let Some(folder) = CaptureFolder::of(console) else { return false };
        let saved = folder.add(extension, bytes);
        let is_saved = saved.is_ok();
        announce(console, saved);
        is_saved
    }

    /// Starts to save the last ten seconds. Encoding them takes longer than a frame.
    pub fn save_gif(&mut self, console: &mut ConsoleState) {
        let Some(folder) = CaptureFolder::of(console) else { return };
        let recent = self.recent.clone();
        let set_up = move || move |_| folder.add("gif", &recent.to_gif()?);
        let mut task = Background::start(&*console.catalog.platform.tasks, Duration::ZERO, set_up);
        task.ask(());
        self.saving.push(task);
    }

    /// Tells of the GIFs that have been completed.
    pub fn tick(&mut self, console: &mut ConsoleState) {
        for task in &mut self.saving {
            if let Some(saved) = task.poll() {
                announce(console, saved);
            }
        }
        self.saving.retain(Background::is_busy);
    }

    /// Waits for every GIF.
    pub fn finish(&mut self, console: &mut ConsoleState) {
        for saved in self.saving.drain(..).flat_map(Background::finish) {
            announce(console, saved);
        }
    }
}

/// One cart's captures, which are numbered and named for it.
struct CaptureFolder {
    storage: Arc<dyn Storage>,
    stem: String,
}

impl CaptureFolder {
    fn of(console: &mut ConsoleState) -> Option<Self> {
        let Some(storage) = console.home.storage().cloned() else {
            console.warn(console.say("There is no folder to save captures in").to_owned());
            return None;
        };
        let id = console.machine().map_or("cartwheel", |machine| &machine.edition.manifest.id);
        let tame = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
        Some(Self { storage, stem: id.chars().take(40).map(tame).collect() })
    }

    /// Adds a file, and returns its key.
    fn add(&self, extension: &str, bytes: &[u8]) -> io::Result<String> {
        let mut number = 1;
        loop {
            let key = format!("{FOLDER}/{}-{number}.{extension}", self.stem);
            if self.storage.create(&key, bytes)? {
                return Ok(key);
            }
            number += 1;
        }
    }
}

fn announce(console: &mut ConsoleState, saved: io::Result<String>) {
    match saved {
        Ok(key) => {
            let path = console.home.path(&key).unwrap_or_default();
            console.terminal.tell(&format!("saved {}", path.display()));
            // A page hands the file to the browser, which chooses the folder.
            let name = if console.is_page { &key[FOLDER.len() + 1..] } else { &key };
            console.notices.show(Tone::Done, console.fill("Saved {}", &[&name]));
            console.chimes.play(Chime::Shutter);
        }
        Err(error) => {
            let folder = console.home.path(FOLDER).unwrap_or_default();
            let values: [&dyn std::fmt::Display; 2] = [&folder.display(), &cause(&error)];
            console.warn(console.fill("{}: cannot be written: {}", &values));
        }
    }
}
