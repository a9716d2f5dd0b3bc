//! Everything that came from outside the machine, frame by frame. With a starting state, the log
//! decides every frame.

use std::sync::Arc;

use cartwheel_sdk::InputFrame;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{Choice, Files, JobId, Player, Scores};

/// Something that happened between two frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Files were saved.
    Edit(Vec<Patch>),
    /// The player chose other rules.
    Rules(Choice),
    /// The player's settings changed.
    Player(Arc<Player>),
    /// The score tables changed.
    Scores(Arc<Scores>),
    /// A line was run at the prompt.
    Command(String),
    /// A job's answer arrived.
    Answer(JobId, ByteBuf),
    /// The run stopped being clean.
    Mark,
}

/// The change to one file. Only the part that differs is kept, so a long session stays small.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// The file.
    pub path: String,
    /// How many bytes stay at the start and at the end.
    kept: (usize, usize),
    /// What goes between them; `None` if the file was removed.
    middle: Option<ByteBuf>,
}

impl Patch {
    /// The patches that turn one version into another.
    pub fn between(old: &Files, new: &Files) -> Vec<Self> {
        let patch = |path: String| {
            let Some(after) = new.get(&path) else {
                return Self { path, kept: (0, 0), middle: None };
            };
            let before = old.get(&path).map_or(&[][..], |bytes| bytes);
            let start = before.iter().zip(after.iter()).take_while(|(a, b)| a == b).count();
            let ends = before[start..].iter().rev().zip(after[start..].iter().rev());
            let end = ends.take_while(|(a, b)| a == b).count();
            let middle = Some(after[start..after.len() - end].to_vec().into());
            Self { path, kept: (start, end), middle }
        };
        new.changed_since(old).into_iter().map(patch).collect()
    }

    /// The files after the patches, or `None` if the patches were not made for them.
    pub fn apply(patches: &[Self], files: &Files) -> Option<Files> {
        patches.iter().try_fold(
            files.clone(),
            |files, Self { path, kept: (start, end), middle }| {
                let Some(middle) = middle else { return Some(files.only(|other| other != path)) };
                let (head, rest) =
                    files.get(path).map_or(&[][..], |b| b).split_at_checked(*start)?;
                let tail = &rest[rest.len().checked_sub(*end)?..];
                Some(files.with(path, [head, middle, tail].concat()))
            },
        )
    }
}

/// The input, events and checksums of a run of frames.
///
/// A frame's number is how many frames came before it. Its events happen before it runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    first: u64,
    /// The input, noted only when it changes.
    inputs: Vec<(u64, InputFrame)>,
    events: Vec<(u64, Event)>,
    checksums: Vec<u32>,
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

    /// The checksum of what a frame drew.
    pub fn checksum(&self, frame: u64) -> Option<u32> {
        self.checksums.get(usize::try_from(frame.checked_sub(self.first)?).ok()?).copied()
    }

    /// Every event with its frame, in order.
    pub fn events(&self) -> &[(u64, Event)] {
        &self.events
    }

    /// The events that come just before a frame.
    pub fn events_at(&self, frame: u64) -> impl Iterator<Item = &Event> {
        let from = self.events.partition_point(|(at, _)| *at < frame);
        self.events[from..].iter().take_while(move |(at, _)| *at == frame).map(|(_, event)| event)
    }

    pub(crate) fn push_frame(&mut self, input: &InputFrame, checksum: u32) {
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

    /// The log from a frame on, less its first `events` and the edits of unwanted files.
    pub(crate) fn tail(&self, frame: u64, events: usize, keep: impl Fn(&str) -> bool) -> Self {
        let later = self.inputs.iter().filter(|(from, _)| *from > frame).cloned();
        let mut events = self.events[events..].to_vec();
        for (_, event) in &mut events {
            if let Event::Edit(patches) = event {
                patches.retain(|patch| keep(&patch.path));
            }
        }
        Self {
            first: frame,
            inputs: std::iter::once((frame, self.input(frame))).chain(later).collect(),
            events,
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
