//! Screenshots, GIFs and replays, saved under the player's `captures` folder.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::{fs, io};

use cartwheel_core::text::cause;

use super::console::Console;
use super::ui::{Chime, Tone};
use crate::capture::Recent;
use crate::terminal;

/// The last ten seconds, and the GIFs of them that are still being written.
#[derive(Default)]
pub struct Captures {
    pub recent: Recent,
    saving: Vec<(PathBuf, JoinHandle<io::Result<()>>)>,
}

impl Captures {
    /// Saves `bytes` under the next free name with this extension.
    pub fn save(console: &mut Console, extension: &str, bytes: &[u8]) {
        if let Some(path) = claim(console, extension) {
            announce(console, &path, fs::write(&path, bytes));
        }
    }

    pub fn save_gif(&mut self, console: &mut Console) {
        if let Some(path) = claim(console, "gif") {
            self.saving.push((path.clone(), self.recent.save_gif(path)));
        }
    }

    /// Tells of the GIFs that have been completed.
    pub fn tick(&mut self, console: &mut Console) {
        self.collect(console, JoinHandle::is_finished);
    }

    /// Waits for every GIF.
    pub fn finish(&mut self, console: &mut Console) {
        self.collect(console, |_| true);
    }

    fn collect(
        &mut self,
        console: &mut Console,
        ready: impl Fn(&JoinHandle<io::Result<()>>) -> bool,
    ) {
        for (path, thread) in self.saving.extract_if(.., |(_, thread)| ready(thread)) {
            let written = thread.join().unwrap_or_else(|_| Err(ErrorKind::InvalidData.into()));
            announce(console, &path, written);
        }
    }
}

/// Makes an empty file named for the cart, which no other console can then take.
fn claim(console: &mut Console, extension: &str) -> Option<PathBuf> {
    let Some(folder) = console.home.join("captures") else {
        console.warn(console.say("There is no folder to save captures in").to_owned());
        return None;
    };
    let id = console.machine().map_or("cartwheel", |machine| &machine.edition.manifest.id);
    let tame = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
    let stem: String = id.chars().take(40).map(tame).collect();
    let claimed = fs::create_dir_all(&folder).and_then(|()| {
        let mut number = 1;
        loop {
            let path = folder.join(format!("{stem}-{number}.{extension}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                made => return made.map(|_| path),
            }
        }
    });
    claimed.map_err(|error| refuse(console, &folder, &error)).ok()
}

fn announce(console: &mut Console, path: &Path, written: io::Result<()>) {
    if let Err(error) = written {
        let _ = fs::remove_file(path);
        return refuse(console, path, &error);
    }
    terminal::say(format_args!("saved {}", path.display()));
    let name = format!("captures/{}", path.file_name().unwrap_or_default().display());
    console.notices.show(Tone::Done, console.fill("Saved {}", &[&name]));
    console.chimes.play(Chime::Shutter);
}

fn refuse(console: &mut Console, path: &Path, error: &io::Error) {
    console.warn(console.fill("{}: cannot be written: {}", &[&path.display(), &cause(error)]));
}
