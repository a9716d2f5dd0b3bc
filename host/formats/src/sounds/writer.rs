//! Changes one sound in `sounds.toml`, and leaves every other byte as it is.

use std::ops::Range;

use cartwheel_core::{Fault, Files};
use toml_edit::{Array, InlineTable, Item, Key, Value};

use super::FILE;
use crate::document::Document;
use crate::rules::splice::Splicer;

/// The section of the file that a sound is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// It is under `[effects]`.
    #[default]
    Effect,
    /// It is under `[music]`.
    Tune,
}

/// A sound as the file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenSound {
    /// Its section.
    pub kind: Kind,
    /// Its name there.
    pub name: String,
    /// The MML of each track. A recording has none.
    pub tracks: Vec<String>,
}

/// Something to do to one sound. Its strings are valid MML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Makes it, with these tracks.
    Add(Vec<String>),
    /// Takes it out of the file.
    Delete,
    /// Gives new text for each of its tracks.
    SetTracks(Vec<String>),
    /// Adds a track after the others.
    AddTrack(String),
    /// Removes one of several tracks.
    RemoveTrack(usize),
    /// Makes a tune loop, or play once.
    SetLooping(bool),
}

impl Kind {
    fn section(self) -> &'static str {
        match self {
            Self::Effect => "effects",
            Self::Tune => "music",
        }
    }

    /// The value that holds a sound's tracks: a string, or a list of them.
    fn tracks(self, sound: &Item) -> Option<&Value> {
        match self {
            Self::Effect => sound.as_value(),
            Self::Tune => sound.get("tracks")?.as_value(),
        }
    }
}

/// The effects and then the tunes, each in the file's order.
pub fn list(files: &Files) -> Result<Vec<WrittenSound>, Fault> {
    let document = Document::read(files, FILE)?;
    let mut sounds = Vec::new();
    for kind in [Kind::Effect, Kind::Tune] {
        let section = document.root().get(kind.section()).and_then(Item::as_table_like);
        for (name, item) in section.iter().flat_map(|section| section.iter()) {
            let values = kind.tracks(item).map(each_track).unwrap_or_default();
            let tracks = values.into_iter().filter_map(Value::as_str).map(String::from).collect();
            sounds.push(WrittenSound { kind, name: name.into(), tracks });
        }
    }
    Ok(sounds)
}

/// The file's bytes after a change. The caller should load them, since they may pass a limit.
pub fn write(files: &Files, kind: Kind, name: &str, change: &Change) -> Result<Vec<u8>, Fault> {
    let document = Document::read(files, FILE)?;
    let text = document.text();
    let mut splicer = Splicer::new(&document);
    let root = splicer.root();
    let section = splicer.enter(&root, kind.section());
    let sound = section.get(name);
    let is_in_braces = root.get(kind.section()).is_some_and(Item::is_inline_table);

    match (change, sound.and_then(|sound| kind.tracks(sound))) {
        (Change::Add(tracks), _) if sound.is_none() => match (kind, &tracks[..]) {
            (Kind::Effect, [track]) => splicer.insert(&section, name, &track.into()),
            (Kind::Effect, _) => splicer.insert(&section, name, &Array::from_iter(tracks).into()),
            (Kind::Tune, _) if is_in_braces => {
                let tune = InlineTable::from_iter([("tracks", Array::from_iter(tracks))]);
                splicer.insert(&section, name, &tune.into());
            }
            (Kind::Tune, _) => {
                let gap = if text.is_empty() || text.ends_with('\n') { "\n" } else { "\n\n" };
                let lines: String =
                    tracks.iter().map(|track| format!("  {},\n", quoted(track, "\""))).collect();
                let table = format!("{gap}[music.{}]\ntracks = [\n{lines}]\n", Key::new(name));
                splicer.replace_text(text.len()..text.len(), table);
            }
        },
        (Change::Delete, _) if sound.is_some() && !is_in_braces => splicer.remove(&section, name),
        (Change::SetTracks(new), Some(tracks)) => {
            for (old, new) in each_track(tracks).into_iter().zip(new) {
                if old.as_str() != Some(new) {
                    set_track(&mut splicer, text, span(old), new);
                }
            }
        }
        (Change::AddTrack(new), Some(tracks)) => add_track(&mut splicer, text, tracks, new),
        (&Change::RemoveTrack(index), Some(Value::Array(tracks))) if index < tracks.len() => {
            splicer.replace_text(track_with_comma(text, tracks, index), String::new());
        }
        (&Change::SetLooping(is_looping), _) if sound.is_some() => {
            let tune = splicer.enter(&section, name);
            match tune.get("loop").and_then(Item::as_value) {
                Some(old) => splicer.replace(old, &is_looping.into()),
                None => splicer.insert(&tune, "loop", &is_looping.into()),
            }
        }
        _ => return Err(Fault::in_file(FILE, format!("\"{name}\" cannot be changed in that way"))),
    }
    Ok(splicer.apply_to(files.peek(FILE).map_or(&[], |bytes| bytes)))
}

fn each_track(tracks: &Value) -> Vec<&Value> {
    tracks.as_array().map_or(vec![tracks], |list| list.iter().collect())
}

fn span(value: &Value) -> Range<usize> {
    value.span().unwrap_or_default()
}

/// MML as a TOML string that opens as `model` does. MML has no quotes or backslashes to escape.
fn quoted(mml: &str, model: &str) -> String {
    let mml = mml.replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ");
    let quote = &model[..1];
    let triple = quote.repeat(3);
    if !model.starts_with(&triple) && !mml.contains('\n') {
        return format!("{quote}{mml}{quote}");
    }
    // TOML drops a line end that comes straight after the opening quotes.
    let has_own_line = mml.starts_with('\n') || model.starts_with(&format!("{triple}\n"));
    format!("{triple}{}{mml}{triple}", if has_own_line { "\n" } else { "" })
}

/// Replaces only the part of a string that differs, so that its other lines keep their own ends.
fn set_track(splicer: &mut Splicer, text: &str, span: Range<usize>, mml: &str) {
    fn shared(first: impl Iterator<Item = char>, second: impl Iterator<Item = char>) -> usize {
        first.zip(second).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let old = &text[span.clone()];
    let new = quoted(mml, old);
    let head = shared(old.chars(), new.chars());
    let tail = shared(old[head..].chars().rev(), new[head..].chars().rev());
    splicer.replace_text(span.start + head..span.end - tail, new[head..new.len() - tail].into());
}

fn add_track(splicer: &mut Splicer, text: &str, tracks: &Value, mml: &str) {
    let new = quoted(mml, "\"");
    let whole = span(tracks);
    let mut insert = |at: usize, words: String| splicer.replace_text(at..at, words);
    let Some(list) = tracks.as_array() else {
        insert(whole.start, "[".into());
        return insert(whole.end, format!(", {new}]"));
    };
    let last = list.iter().last().map_or(whole.clone(), span);
    // If the closing bracket has a line to itself, each track has one, perhaps with a comment.
    let Some(line_end) = text[last.end..whole.end].rfind('\n') else {
        return insert(last.end, format!(", {new}"));
    };
    if !list.trailing_comma() {
        insert(last.end, ",".into());
    }
    let line = text[..last.start].rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    insert(last.end + line_end, format!("\n{indent}{new},"));
}

/// What must go for a track to be removed from its list.
fn track_with_comma(text: &str, tracks: &Array, index: usize) -> Range<usize> {
    let spans: Vec<_> = tracks.iter().map(span).collect();
    let Range { start, end } = spans[index].clone();
    if index > 0 && !text[spans[index - 1].end..start].contains('\n') {
        return spans[index - 1].end..end;
    }
    let rest = text[end..].trim_start().strip_prefix(',').unwrap_or(&text[end..]);
    let rest = rest.trim_start_matches([' ', '\t']);
    let start = if rest.starts_with('\n') { text[..start].trim_end().len() } else { start };
    start..text.len() - rest.len()
}
