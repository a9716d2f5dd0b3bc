//! `--record`. A replay holds one session, so a run with restarts or several games has several parts.

use std::fs;
use std::path::{Path, PathBuf};

use cartwheel_core::{Fault, Replay};
use cartwheel_formats::stored;
use cartwheel_native::outputs;
use cartwheel_native::outputs::unwritten;

use crate::terminal;

/// Writes each part of a recording as it ends.
pub(super) struct Parts {
    /// The name that was given.
    path: PathBuf,
    /// Whether the file of that name is a part of this run.
    is_written: bool,
    last_number: u32,
}

impl Parts {
    pub fn new(path: PathBuf) -> Self {
        Self { path, is_written: false, last_number: 0 }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a part under the name that was given. The part that had the name gets a number.
    pub fn write_as_last(&mut self, replay: &Replay) -> Result<(), Fault> {
        if self.is_written && self.path.is_file() {
            let numbered = self.next_name();
            // A copy, since the name may be a link. It also leaves no moment without a file.
            let bytes = fs::read(&self.path).map_err(|error| unwritten(&numbered, &error))?;
            outputs::save(&numbered, &bytes)?;
            announce(&numbered);
        }
        save(&self.path, replay)?;
        self.is_written = true;
        Ok(())
    }

    /// Writes a part under a numbered name.
    pub fn write_numbered(&mut self, replay: &Replay) -> Result<(), Fault> {
        if cartwheel_native::is_device(&self.path) {
            // A device has no folder to put more files in, and its reader expects one replay.
            return Ok(());
        }
        let numbered = self.next_name();
        save(&numbered, replay)?;
        announce(&numbered);
        Ok(())
    }

    /// `NAME-part-N.replay`, with a number that no file has. Nobody asked for this name, so it
    /// replaces nothing.
    fn next_name(&mut self) -> PathBuf {
        loop {
            self.last_number += 1;
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-part-{}", self.last_number));
            let extension = self.path.extension().unwrap_or_default();
            let path = self.path.with_file_name(name).with_added_extension(extension);
            if path.symlink_metadata().is_err() {
                return path;
            }
        }
    }
}

fn save(path: &Path, replay: &Replay) -> Result<(), Fault> {
    let bytes = stored::replay::encode(replay);
    outputs::save(path, &bytes.map_err(|why| Fault::in_file(path.display().to_string(), why))?)
}

fn announce(path: &Path) {
    terminal::say(format_args!("saved a part of the recording as {}", path.display()));
}
