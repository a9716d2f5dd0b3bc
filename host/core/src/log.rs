//! Everything that came from outside the machine, frame by frame. With a starting state, the log
//! decides every frame.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use cartwheel_sdk::{InputFrame, Value};

use crate::{Choice, JobId, Patch, Player, Scores};

/// When a log's edits come to more than this many bytes, it is abridged.
const EDIT_LIMIT: usize = 128 << 20;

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
    /// Whether a file that loading can read has changed, other than Lua code and rules.
    pub has_assets: bool,
    /// How many edits since the last frame it undoes, by putting the files back as they were.
    pub undoes: usize,
}

impl EditEffects {
    /// The effects of a change to these files.
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut effects = Self::default();
        for path in paths.into_iter().filter(|path| !path.starts_with("tests/")) {
            effects.reloads |= path != "rules.toml";
            effects.has_assets |=
                ![".lua", ".md", "rules.toml"].iter().any(|end| path.ends_with(end));
            effects.marks |=
                [".lua", ".tmx", ".tmj", ".json"].iter().any(|end| path.ends_with(end));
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
    /// Whether versions of pictures and recordings have been left out, to save memory. The game can
    /// still be worked out from it, but some of its frames would look different.
    pub is_abridged: bool,
}

/// A place in a log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LogPosition {
    /// Frames completed.
    pub frame: u64,
    /// How many events had happened.
    pub events: usize,
}

/// A run of frames that continues a log, or takes the place of its end.
#[derive(Clone, Debug, PartialEq)]
pub struct LogPart {
    /// How many of the log's events come before it.
    pub events_before: usize,
    /// Its frames.
    pub log: Log,
}

impl LogPosition {
    /// Whether all that comes before this also comes before `other`.
    pub fn is_within(self, other: Self) -> bool {
        self.frame <= other.frame && self.events <= other.events
    }
}

impl LogPart {
    /// Where it begins.
    pub fn start(&self) -> LogPosition {
        LogPosition { frame: self.log.first, events: self.events_before }
    }
}

impl Log {
    pub(crate) fn starting_at(first: u64) -> Self {
        Self { first, ..Self::default() }
    }

    /// The numbers of the logged frames.
    pub fn frames(&self) -> Range<u64> {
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

    /// Where it ends.
    pub fn end(&self) -> LogPosition {
        LogPosition { frame: self.frames().end, events: self.events.len() }
    }

    /// Some of its frames, with some of its events.
    pub fn part(&self, frames: Range<u64>, events: Range<usize>) -> Self {
        let count_before = |frame| self.inputs.partition_point(|(from, _)| *from < frame);
        let mut inputs = Vec::new();
        if !frames.is_empty() {
            inputs.push((frames.start, self.input(frames.start)));
            inputs.extend_from_slice(
                &self.inputs[count_before(frames.start + 1)..count_before(frames.end)],
            );
        }
        let index = |frame| (frame - self.first) as usize;
        Self {
            first: frames.start,
            inputs,
            events: self.events[events].to_vec(),
            checksums: self.checksums[index(frames.start)..index(frames.end)].to_vec(),
            is_abridged: self.is_abridged,
        }
    }

    /// Puts a part in place of all that follows its start, and says whether it fits there.
    pub fn splice(&mut self, part: LogPart) -> bool {
        let start = part.start();
        if start.frame < self.first || !start.is_within(self.end()) {
            return false;
        }
        self.truncate(start.frame);
        self.events.truncate(start.events);
        for (frame, input) in part.log.inputs {
            if self.inputs.last().is_none_or(|(_, last)| *last != input) {
                self.inputs.push((frame, input));
            }
        }
        self.events.extend(part.log.events);
        self.checksums.extend(part.log.checksums);
        true
    }

    /// If the edits have outgrown their limit, keeps only the first and last version of each picture
    /// and recording. It says whether any was dropped.
    pub(crate) fn abridge_if_large(&mut self) -> bool {
        let mut bytes = 0;
        // For each file, the events between the first and the last that replace it.
        let mut ends: BTreeMap<String, Range<usize>> = BTreeMap::new();
        for (index, (_, event)) in self.events.iter().enumerate() {
            let Event::Edit(patches, _) = event else { continue };
            for patch in patches {
                bytes += patch.bytes();
                if patch.replaces_media() {
                    ends.entry(patch.path.clone()).or_insert(index + 1..0).end = index;
                }
            }
        }
        if bytes <= EDIT_LIMIT {
            return false;
        }
        let mut has_dropped = false;
        for (index, (_, event)) in self.events.iter_mut().enumerate() {
            let Event::Edit(patches, _) = event else { continue };
            let is_between =
                |patch: &mut Patch| patch.replaces_media() && ends[&patch.path].contains(&index);
            has_dropped |= patches.extract_if(.., is_between).count() > 0;
        }
        self.is_abridged |= has_dropped;
        has_dropped
    }
}
