//! Reads `sounds.toml` into a sound bank.

mod mono;
mod recording;
mod resample;
#[cfg(test)]
mod tests;
mod vorbis;
mod wav;

use std::sync::Arc;

use cartwheel_core::audio::{Clip, MmlError, Part, SAMPLE_RATE, SoundBank, Track, Tune};
use cartwheel_core::{Fault, Files, did_you_mean, text};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::document::Document;
use crate::paths;

/// The file that names a cart's sounds.
pub const FILE: &str = "sounds.toml";
/// The most MML commands in the file, with repeats written out.
const MAX_COMMANDS: usize = 500_000;
/// The most minutes of recordings in a cart: about 100 MiB once decoded.
const MAX_MINUTES: usize = 20;

type Entry<'a> = Spanned<DeValue<'a>>;

/// A cart's sounds; none if it has no `sounds.toml`. A recording that an earlier bank still holds
/// is not decoded again.
pub fn load(files: &Files) -> Result<SoundBank, Fault> {
    load_noting_slips(files, &mut Vec::new())
}

/// As [`load`], and adds whatever in the file has no effect to `slips`.
pub fn load_noting_slips(files: &Files, slips: &mut Vec<Fault>) -> Result<SoundBank, Fault> {
    let mut bank = SoundBank::default();
    let document = Document::read(files, FILE)?;
    let source = document.text();
    let mut loader = Loader { files, source, commands: 0, clips: Vec::new(), slips };
    let root = DeTable::parse(source).map_err(|error| {
        loader.fault_at(error.span().map_or(0, |span| span.start), error.message())
    })?;
    let root = root.get_ref();
    loader.check_keys(root, &["effects", "music"])?;

    for (name, entry) in &loader.section(root, "effects")? {
        let name = name.get_ref();
        let parts = loader.effect(entry);
        parts
            .and_then(|parts| bank.add_effect(name, parts).map_err(|why| loader.fault(entry, why)))
            .map_err(|fault| within("effect", name, fault))?;
    }
    for (name, entry) in &loader.section(root, "music")? {
        let name = name.get_ref();
        let tune = loader.tune(entry);
        tune.and_then(|tune| bank.add_tune(name, tune).map_err(|why| loader.fault(entry, why)))
            .map_err(|fault| within("tune", name, fault))?;
    }
    Ok(bank)
}

fn within(kind: &str, name: &str, fault: Fault) -> Fault {
    Fault { message: format!("{kind} \"{name}\": {}", fault.message), ..fault }
}

struct Loader<'a> {
    files: &'a Files,
    source: &'a str,
    /// What has been loaded so far, for the limits.
    commands: usize,
    clips: Vec<Arc<Clip>>,
    slips: &'a mut Vec<Fault>,
}

impl Loader<'_> {
    fn section<'t>(&self, root: &DeTable<'t>, name: &str) -> Result<DeTable<'t>, Fault> {
        let Some(entry) = root.get(name) else { return Ok(DeTable::default()) };
        let table = entry.get_ref().as_table().cloned();
        table.ok_or_else(|| self.fault(entry, format!("{name} must be a table")))
    }

    fn effect(&mut self, entry: &Entry) -> Result<Vec<Part>, Fault> {
        let usage = "write a string of notes, a list of them, or { file = \"x.wav\" }";
        match entry.get_ref() {
            DeValue::String(_) | DeValue::Array(_) => self.tracks(entry),
            DeValue::Table(table) => {
                self.check_keys(table, &["file"])?;
                self.recording(table.get("file").ok_or_else(|| self.fault(entry, usage))?)
            }
            _ => Err(self.fault(entry, usage)),
        }
    }

    fn tune(&mut self, entry: &Entry) -> Result<Tune, Fault> {
        let usage = "write [music.NAME], then either tracks = [\"...\"] or file = \"x.ogg\"";
        let table = entry.get_ref().as_table().ok_or_else(|| self.fault(entry, usage))?;
        self.check_keys(table, &["tracks", "file", "loop"])?;
        let looping = table.get("loop").map_or(Ok(true), |value| {
            value.get_ref().as_bool().ok_or_else(|| self.fault(value, "loop must be true or false"))
        })?;
        let parts = match (table.get("tracks"), table.get("file")) {
            (Some(tracks), None) => self.tracks(tracks)?,
            (None, Some(file)) => self.recording(file)?,
            _ => return Err(self.fault(entry, usage)),
        };
        Ok(Tune { parts, looping })
    }

    fn tracks(&mut self, entry: &Entry) -> Result<Vec<Part>, Fault> {
        match entry.get_ref().as_array() {
            Some(tracks) => tracks.iter().map(|track| self.track(track)).collect(),
            None => Ok(vec![self.track(entry)?]),
        }
    }

    fn track(&mut self, entry: &Entry) -> Result<Part, Fault> {
        let mml = entry.get_ref().as_str();
        let mml = mml.ok_or_else(|| self.fault(entry, "a track must be a string of notes"))?;
        let track = Track::parse(mml).map_err(|error| self.mml_fault(entry, mml, error))?;
        if let Some(offset) = track.idle_setting() {
            let message = "this setting has no note after it; put it before the notes".into();
            let slip = self.mml_fault(entry, mml, MmlError { offset, message });
            self.slips.push(slip);
        }
        self.commands += track.commands();
        if self.commands > MAX_COMMANDS {
            let message = format!("the file has over {MAX_COMMANDS} commands, with repeats");
            return Err(self.fault(entry, message));
        }
        Ok(Part::Track(Arc::new(track)))
    }

    fn recording(&mut self, entry: &Entry) -> Result<Vec<Part>, Fault> {
        let path = entry.get_ref().as_str();
        let path = path.ok_or_else(|| self.fault(entry, "file must be a path in quotes"))?;
        if ["mp3", "flac", "opus", "m4a", "aif", "aiff", "mid"].contains(&&*paths::extension(path)) {
            return Err(self.fault(entry, format!("{path} is not a WAV or Ogg Vorbis file")));
        }
        let bytes = self.files.read(path).map_err(|why| self.fault(entry, why))?;
        let clip =
            recording::load(bytes).map_err(|why| self.fault(entry, format!("{path} {why}")))?;
        if !self.clips.iter().any(|known| Arc::ptr_eq(known, &clip)) {
            self.clips.push(clip.clone());
        }
        let samples: usize = self.clips.iter().map(|clip| clip.samples.len()).sum();
        if samples > MAX_MINUTES * 60 * SAMPLE_RATE as usize {
            let message = format!("the cart has over {MAX_MINUTES} minutes of recordings");
            return Err(self.fault(entry, message));
        }
        Ok(vec![Part::Clip(clip)])
    }

    fn check_keys(&self, table: &DeTable, known: &[&str]) -> Result<(), Fault> {
        let Some(key) = table.keys().find(|key| !known.contains(&key.get_ref().as_ref())) else {
            return Ok(());
        };
        let (name, choices) = (key.get_ref(), known.join(", "));
        let hint = did_you_mean(name, known);
        Err(self.fault(key, format!("\"{name}\" is not a key here (only {choices}){hint}")))
    }

    /// Finds the faulty command in the file, though its string may span lines and hold escapes.
    fn mml_fault(&self, entry: &Entry, mml: &str, error: MmlError) -> Fault {
        let written = &self.source[entry.span()];
        let mut escaped = false;
        let mut marks = written.char_indices().filter(|&(_, c)| {
            let blank = c.is_whitespace() || matches!(c, '"' | '\'' | '\\');
            let escape = std::mem::replace(&mut escaped, c == '\\');
            !blank && !escape
        });
        let before = mml[..error.offset].chars().filter(|c| !c.is_whitespace()).count();
        let offset = entry.span().start + marks.nth(before).map_or(0, |(offset, _)| offset);

        let line = mml[error.offset..].lines().next().unwrap_or_default();
        let excerpt: String = line.chars().take(12).collect();
        let column = self.source[..offset].chars().rev().take_while(|c| *c != '\n').count() + 1;
        let place = format!("column {column}, at {:?}", excerpt.trim_end());
        self.fault_at(offset, format!("{} ({place})", error.message))
    }

    fn fault<T>(&self, place: &Spanned<T>, message: impl Into<String>) -> Fault {
        self.fault_at(place.span().start, message)
    }

    fn fault_at(&self, offset: usize, message: impl Into<String>) -> Fault {
        Fault::at(FILE, text::line_at(self.source, offset), message)
    }
}
