//! Reads `sounds.toml` into a sound bank.

#[cfg(feature = "large-decoders")]
mod compressed;
mod decoded;
mod recording;
mod resample;
#[cfg(test)]
mod tests;
#[cfg(feature = "large-decoders")]
mod vorbis;
pub(crate) mod wav;
pub mod writer;

use std::ops::Range;
use std::sync::Arc;

use cartwheel_core::audio::{Clip, MmlError, Part, SAMPLE_RATE, SoundBank, Track, Tune};
use cartwheel_core::{Fault, Files, did_you_mean, text};
use toml_edit::{Item, TableLike, Value};

use crate::document::Document;
use crate::paths::{self, Asset};

/// The file that names a cart's sounds.
pub const FILE: &str = "sounds.toml";
/// The most MML commands in the file, with repeats written out.
const MAX_COMMANDS: usize = 500_000;
/// The most minutes of recordings in a cart: about 100 MiB a channel once decoded.
const MAX_MINUTES: usize = 20;
const NOT_A_TRACK: &str = "a track must be a string of notes";

/// One `name = value` of the file, or one table.
#[derive(Clone, Copy)]
struct Entry<'a> {
    name: &'a str,
    item: &'a Item,
    /// Where its name is in the file's text.
    offset: usize,
}

/// A table's entries, in the file's order.
fn entries(table: &dyn TableLike) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    for (name, item) in table.iter() {
        let span = table.key(name).and_then(|key| key.span());
        entries.push(Entry { name, item, offset: span.map_or(0, |span| span.start) });
    }
    entries
}

fn find<'a>(entries: &[Entry<'a>], name: &str) -> Option<Entry<'a>> {
    entries.iter().find(|entry| entry.name == name).copied()
}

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
    let sections = document.root().as_table_like().map(entries).unwrap_or_default();
    loader.check_keys(&sections, &["effects", "music"])?;

    for entry in loader.section(&sections, "effects")? {
        let added = loader.effect(entry).and_then(|parts| {
            bank.add_effect(entry.name, parts).map_err(|why| loader.fault(entry, why))
        });
        added.map_err(|fault| within("effect", entry.name, fault))?;
    }
    for entry in loader.section(&sections, "music")? {
        let added = loader.tune(entry).and_then(|tune| {
            bank.add_tune(entry.name, tune).map_err(|why| loader.fault(entry, why))
        });
        added.map_err(|fault| within("tune", entry.name, fault))?;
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
    fn section<'t>(&self, sections: &[Entry<'t>], name: &str) -> Result<Vec<Entry<'t>>, Fault> {
        let Some(section) = find(sections, name) else { return Ok(Vec::new()) };
        match section.item.as_table_like() {
            Some(table) => Ok(entries(table)),
            None => Err(self.fault(section, format!("{name} must be a table"))),
        }
    }

    fn effect(&mut self, entry: Entry) -> Result<Vec<Part>, Fault> {
        let usage = "write a string of notes, a list of them, or { file = \"x.wav\" }";
        if entry.item.is_str() || entry.item.is_array() {
            return self.tracks(entry);
        }
        let fields = entries(entry.item.as_table_like().ok_or_else(|| self.fault(entry, usage))?);
        self.check_keys(&fields, &["file"])?;
        self.recording(find(&fields, "file").ok_or_else(|| self.fault(entry, usage))?)
    }

    fn tune(&mut self, entry: Entry) -> Result<Tune, Fault> {
        let usage = "write [music.NAME], then either tracks = [\"...\"] or file = \"x.ogg\"";
        let fields = entries(entry.item.as_table_like().ok_or_else(|| self.fault(entry, usage))?);
        self.check_keys(&fields, &["tracks", "file", "loop", "tempo"])?;
        let looping = match find(&fields, "loop") {
            Some(field) => field
                .item
                .as_bool()
                .ok_or_else(|| self.fault(field, "loop must be true or false"))?,
            None => true,
        };
        let parts = match (find(&fields, "tracks"), find(&fields, "file")) {
            (Some(tracks), None) => self.tracks(tracks)?,
            (None, Some(file)) => self.recording(file)?,
            _ => return Err(self.fault(entry, usage)),
        };
        let mut tune = Tune::new(parts, looping);
        if let Some(field) = find(&fields, "tempo") {
            if find(&fields, "tracks").is_some() {
                return Err(
                    self.fault(field, "tempo is for a recording; a track has its own, as in t120")
                );
            }
            let tempo = field.item.as_float().or(field.item.as_integer().map(|whole| whole as f64));
            let tempo = tempo.filter(|tempo| (10.0..=999.0).contains(tempo));
            tune.tempo = tempo.ok_or_else(|| self.fault(field, "tempo must be from 10 to 999"))?;
        }
        Ok(tune)
    }

    fn tracks(&mut self, entry: Entry) -> Result<Vec<Part>, Fault> {
        match entry.item.as_value() {
            Some(Value::Array(tracks)) => tracks.iter().map(|track| self.track(track)).collect(),
            Some(track) => Ok(vec![self.track(track)?]),
            None => Err(self.fault(entry, NOT_A_TRACK)),
        }
    }

    fn track(&mut self, value: &Value) -> Result<Part, Fault> {
        let span = value.span().unwrap_or_default();
        let mml = value.as_str().ok_or_else(|| self.fault_at(span.start, NOT_A_TRACK))?;
        let track = Track::parse(mml).map_err(|error| self.mml_fault(&span, mml, error))?;
        if let Some(offset) = track.idle_setting() {
            let message = "this setting has no note after it; put it before the notes".into();
            let slip = self.mml_fault(&span, mml, MmlError { offset, message });
            self.slips.push(slip);
        }
        self.commands += track.commands();
        if self.commands > MAX_COMMANDS {
            let message = format!("the file has over {MAX_COMMANDS} commands, with repeats");
            return Err(self.fault_at(span.start, message));
        }
        Ok(Part::Track(Arc::new(track)))
    }

    fn recording(&mut self, entry: Entry) -> Result<Vec<Part>, Fault> {
        let path = entry.item.as_str();
        let path = path.ok_or_else(|| self.fault(entry, "file must be a path in quotes"))?;
        let bytes = paths::read(self.files, path, Asset::Sound);
        let bytes = bytes.map_err(|why| self.fault(entry, why))?;
        let clip =
            recording::load(bytes).map_err(|why| self.fault(entry, format!("{path} {why}")))?;
        if !self.clips.iter().any(|known| Arc::ptr_eq(known, &clip)) {
            self.clips.push(clip.clone());
        }
        let samples: usize = self.clips.iter().map(|clip| clip.channel(0).len()).sum();
        if samples > MAX_MINUTES * 60 * SAMPLE_RATE as usize {
            let message = format!("the cart has over {MAX_MINUTES} minutes of recordings");
            return Err(self.fault(entry, message));
        }
        Ok(vec![Part::Clip(clip)])
    }

    fn check_keys(&self, entries: &[Entry], known: &[&str]) -> Result<(), Fault> {
        let Some(&entry) = entries.iter().find(|entry| !known.contains(&entry.name)) else {
            return Ok(());
        };
        let name = entry.name;
        let choices = known.join(", ");
        let hint = did_you_mean(name, known);
        Err(self.fault(entry, format!("\"{name}\" is not a key here (only {choices}){hint}")))
    }

    /// Finds the faulty command in the file, though its string may span lines and hold escapes.
    fn mml_fault(&self, span: &Range<usize>, mml: &str, error: MmlError) -> Fault {
        // Spaces, quotes and escapes differ between the string and the way that it is written. The
        // other characters match one for one, so count those.
        let written = &self.source[span.clone()];
        let mut escaped = false;
        let mut marks = written.char_indices().filter(|&(_, c)| {
            let blank = c.is_whitespace() || matches!(c, '"' | '\'' | '\\');
            let escape = std::mem::replace(&mut escaped, c == '\\');
            !blank && !escape
        });
        let before = mml[..error.offset].chars().filter(|c| !c.is_whitespace()).count();
        let offset = span.start + marks.nth(before).map_or(0, |(offset, _)| offset);

        let line = mml[error.offset..].lines().next().unwrap_or_default();
        let excerpt: String = line.chars().take(12).collect();
        let column = self.source[..offset].chars().rev().take_while(|c| *c != '\n').count() + 1;
        let place = format!("column {column}, at {:?}", excerpt.trim_end());
        self.fault_at(offset, format!("{} ({place})", error.message))
    }

    fn fault(&self, entry: Entry, message: impl Into<String>) -> Fault {
        self.fault_at(entry.offset, message)
    }

    fn fault_at(&self, offset: usize, message: impl Into<String>) -> Fault {
        Fault::at(FILE, text::line_at(self.source, offset), message)
    }
}
