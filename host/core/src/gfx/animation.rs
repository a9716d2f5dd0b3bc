//! The frames, tags and slices of an animated picture.

use cartwheel_sdk::console::Slice;

/// The frames of an Aseprite or GIF file. Its picture holds them top to bottom.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    /// How long each frame shows, in milliseconds.
    pub durations: Vec<u32>,
    /// Its named runs of frames.
    pub tags: Vec<Tag>,
    /// Its named parts.
    pub slices: Vec<SliceKeys>,
}

/// A named part of an Aseprite file, which may move from frame to frame.
#[derive(Clone, Debug, PartialEq)]
pub struct SliceKeys {
    /// Its name.
    pub name: String,
    /// What it is from each of these frames on, counted from 1. It is `None` while it is hidden.
    pub keys: Vec<(u32, Option<Slice>)>,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// Its first frame, counted from 1.
    pub first: u32,
    /// Its last frame.
    pub last: u32,
    /// The order in which they play.
    pub direction: Direction,
    /// How many passes it plays before it holds its final frame; 0 for ever.
    pub repeats: u32,
}

/// The order in which a tag's frames play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    /// First to last.
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back.
    PingPong,
    /// Last to first and back.
    PingPongReverse,
}

impl Animation {
    /// The frame, counted from 1, that shows `time` milliseconds after `tag` began. With no tag,
    /// all frames loop.
    pub fn frame_at(&self, tag: Option<&Tag>, time: u64) -> u32 {
        let all = (1, self.durations.len() as u32, Direction::Forward, 0);
        let (first, last, direction, repeats) =
            tag.map_or(all, |tag| (tag.first, tag.last, tag.direction, tag.repeats));
        let cycle: Vec<u32> = match direction {
            Direction::Forward => (first..=last).collect(),
            Direction::Reverse => (first..=last).rev().collect(),
            Direction::PingPong => (first..=last).chain((first + 1..last).rev()).collect(),
            Direction::PingPongReverse => (first..=last).rev().chain(first + 1..last).collect(),
        };
        let duration = |frame: u32| {
            self.durations.get((frame as usize).wrapping_sub(1)).map_or(0, |&ms| u64::from(ms))
        };
        let total = cycle.iter().map(|&frame| duration(frame)).sum::<u64>().max(1);
        let mut end = 0;
        let within = cycle.iter().position(|&frame| {
            end += duration(frame);
            time % total < end
        });
        let count = cycle.len().max(1) as u64;
        let step = (time / total).saturating_mul(count).saturating_add(within.unwrap_or(0) as u64);
        // Each way of a ping-pong is one pass, and the two share the frame where they turn.
        let last_step = match (u64::from(repeats), direction) {
            (0, _) => u64::MAX,
            (passes, Direction::PingPong | Direction::PingPongReverse) => {
                passes * u64::from(last.saturating_sub(first))
            }
            (passes, _) => passes * count - 1,
        };
        cycle.get((step.min(last_step) % count) as usize).copied().unwrap_or(first)
    }
}
