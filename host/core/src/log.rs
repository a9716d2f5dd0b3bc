//! Everything that came from outside the machine, frame by frame. With a starting state, the log
//! decides every frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_sdk::{InputFrame, Value};

use crate::{Choice, Files, JobId, Player, Scores};

/// Something that happened between two frames.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Files were saved.
    Edit(Vec<Patch>, EditEffects),
    /// The player chose other rules.
    Rules(Choice),
    /// The player's settings changed.
    Player(Arc<Player>),
    /// The score tables changed.
    Scores(Arc<Scores>),
    /// Play resumed from the past, and these keys of the save data had changed since.
    Saved(BTreeMap<String, Arc<Value>>),
    /// A line was run at the prompt.
    Command(String),
    /// A job's answer arrived.
    Answer(JobId, Vec<u8>),
    /// The run stopped being clean.
    Mark,
}

/// What an edit does to the game. It is logged because a replay leaves out the files that the cart
/// never read, and a save of one of those must still have the same effects there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EditEffects {
    /// Whether the cart is loaded again.
    pub reloads: bool,
    /// Whether the run's score is marked.
    pub marks: bool,
}

impl EditEffects {
    /// The effects of a change to these files.
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut effects = Self::default();
        for path in paths.into_iter().filter(|path| !path.starts_with("tests/")) {
            effects.reloads |= path != "rules.toml";
            effects.marks |= path.ends_with(".lua") || path.ends_with(".tmx");
        }
        effects
    }
}

/// What a frame came to, for telling whether it came to the same when it is run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum {
    /// The screen and the palette. The generator is mixed in, so that this part can stand alone.
    pub picture: u32,
    /// The generator, the save data and the scores. A replay of format 1 did not record it.
    pub game: Option<u32>,
}

/// The change to one file. Only the part that differs is kept, so a long session stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// The file.
    pub path: String,
    /// How many bytes stay at the start and at the end.
    pub kept: (usize, usize),
    /// What goes between them; `None` if the file was removed.
    pub middle: Option<Vec<u8>>,
}

impl Patch {
    /// The patches that turn one version into another.
    pub fn between(old: &Files, new: &Files) -> Vec<Self> {
        let patch = |path: String| {
            let Some(after) = new.peek(&path) else {
                return Self { path, kept: (0, 0), middle: None };
            };
            let before = old.peek(&path).map_or(&[][..], |bytes| bytes);
            let start = before.iter().zip(after.iter()).take_while(|(a, b)| a == b).count();
            let ends = before[start..].iter().rev().zip(after[start..].iter().rev());
            let end = ends.take_while(|(a, b)| a == b).count();
            let middle = Some(after[start..after.len() - end].to_vec());
            Self { path, kept: (start, end), middle }
        };
        new.changed_since(old).into_iter().map(patch).collect()
    }

    /// The files after the patches, or `None` if the patches were not made for them.
    pub fn apply(patches: &[Self], files: &Files) -> Option<Files> {
        let mut files = files.clone();
        for Self { path, kept: (start, end), middle } in patches {
            let Some(middle) = middle else {
                files = files.only(|other| other != path);
                continue;
            };
            let before = files.peek(path).map_or(&[][..], |bytes| bytes);
            let (head, rest) = before.split_at_checked(*start)?;
            let tail = &rest[rest.len().checked_sub(*end)?..];
            files = files.with(path, [head, middle, tail].concat());
        }
        Some(files)
    }
}

/// The input, events and checksums of a run of frames.
///
/// A frame's number is how many frames came before it. Its events happen before it runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    /// The number of the first frame.
    pub first: u64,
    /// The input, noted only for the frames in which it changes.
    pub inputs: Vec<(u64, InputFrame)>,
    /// Every event with its frame, in order.
    pub events: Vec<(u64, Event)>,
    /// One for each frame.
    pub checksums: Vec<Checksum>,
}

impl Log {
    pub(crate) fn starting_at(first: u64) -> Self {
        Self { first, ..Self::default() }
    }

    /// The numbers of the logged frames.
    pub fn frames(&self) -> std::ops::Range<u64> {
        self.first..self.first.saturating_add(self.checksums.len() as u64)
    }

    /// The input of a frame.
    pub fn input(&self, frame: u64) -> InputFrame {
        let noted = &self.inputs[..self.inputs.partition_point(|(from, _)| *from <= frame)];
        noted.last().map(|(_, input)| input.clone()).unwrap_or_default()
    }

    /// The checksum that was taken after a frame.
    pub fn checksum(&self, frame: u64) -> Option<Checksum> {
        self.checksums.get(usize::try_from(frame.checked_sub(self.first)?).ok()?).copied()
    }

    /// The events that come just before a frame.
    pub fn events_at(&self, frame: u64) -> impl Iterator<Item = &Event> {
        let from = self.events.partition_point(|(at, _)| *at < frame);
        self.events[from..].iter().take_while(move |(at, _)| *at == frame).map(|(_, event)| event)
    }

    pub(crate) fn push_frame(&mut self, input: &InputFrame, checksum: Checksum) {
        if self.inputs.last().is_none_or(|(_, last)| last != input) {
            self.inputs.push((self.frames().end, input.clone()));
        }
        self.checksums.push(checksum);
    }

    pub(crate) fn push_event(&mut self, event: Event) {
        self.events.push((self.frames().end, event));
    }

    /// Forgets a frame and all that follows it. The events just before it stay.
    pub(crate) fn truncate(&mut self, frame: u64) {
        self.inputs.truncate(self.inputs.partition_point(|(from, _)| *from < frame));
        self.events.truncate(self.events.partition_point(|(at, _)| *at <= frame));
        self.checksums.truncate((frame - self.first) as usize);
    }

    /// The log from a frame on, less its first `events`.
    pub(crate) fn tail(&self, frame: u64, events: usize) -> Self {
        let later = self.inputs.iter().filter(|(from, _)| *from > frame).cloned();
        Self {
            first: frame,
            inputs: std::iter::once((frame, self.input(frame))).chain(later).collect(),
            events: self.events[events..].to_vec(),
            checksums: self.checksums[(frame - self.first) as usize..].to_vec(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn files() -> impl Strategy<Value = Files> {
        prop::collection::btree_map("[abc]", prop::collection::vec(0..2u8, 0..8), 0..3)
            .prop_map(Files::from_iter)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn patches_turn_any_version_into_any_other(old in files(), new in files()) {
            prop_assert_eq!(Patch::apply(&Patch::between(&old, &new), &old), Some(new));
        }
    }
}
