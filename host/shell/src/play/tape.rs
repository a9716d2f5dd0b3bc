//! Slow motion and fast forward. The sound stretches with the picture, as a tape's does.

use std::collections::VecDeque;

use cartwheel_core::audio::{FRAME_SAMPLES, SoundFrame, Stereo};

use crate::ui::{Change, Icon, Painter};

/// Each speed in eighths, and its name.
const SPEEDS: [(usize, &str); 6] =
    [(1, "1/8"), (2, "1/4"), (4, "1/2"), (8, "1"), (16, "2"), (32, "4")];
const NORMAL: usize = 3;

/// The speed of play, and the sound that is still to be heard at that speed.
pub struct Tape {
    speed: usize,
    /// Eighths of a frame that have been run but not yet played out.
    ahead: usize,
    /// Music and effects.
    samples: VecDeque<(Stereo, Stereo)>,
}

impl Tape {
    pub fn new() -> Self {
        Self { speed: NORMAL, ahead: 0, samples: VecDeque::new() }
    }

    pub fn is_slow(&self) -> bool {
        self.speed < NORMAL
    }

    pub fn is_normal(&self) -> bool {
        self.speed == NORMAL
    }

    pub fn label(&self) -> String {
        format!("{}x", SPEEDS[self.speed].1)
    }

    /// Shows the speed above `bottom` unless it is the normal one, and gives the new bottom.
    pub fn draw(&self, painter: &mut Painter, bottom: i32) -> i32 {
        let icon = if self.is_slow() { Icon::Clock } else { Icon::Forward };
        if self.is_normal() { bottom } else { painter.chip(icon, &self.label(), bottom) }
    }

    /// Goes this many speeds faster, or slower.
    pub fn shift(&mut self, steps: isize) {
        *self = Self {
            speed: self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1),
            ..Self::new()
        };
    }

    pub fn cycle(&mut self, change: Change) {
        *self = Self { speed: change.cycle(self.speed, SPEEDS.len()), ..Self::new() };
    }

    /// How many of the cart's frames to run in this sixtieth of a second.
    pub fn frames_due(&mut self) -> usize {
        let eighths = SPEEDS[self.speed].0;
        let frames = eighths.saturating_sub(self.ahead).div_ceil(8);
        self.ahead = self.ahead + frames * 8 - eighths;
        frames
    }

    /// Takes the sound of the frames that were due, and gives a sixtieth of a second.
    pub fn play(&mut self, mut frames: Vec<SoundFrame>) -> Option<SoundFrame> {
        if self.is_normal() {
            return frames.pop();
        }
        self.samples
            .extend(frames.iter().flat_map(|frame| frame.music.into_iter().zip(frame.effects)));
        let length = (FRAME_SAMPLES * SPEEDS[self.speed].0).div_ceil(8).min(self.samples.len());
        let piece: Vec<_> = self.samples.drain(..length).collect();
        let at = |index: usize| piece[index * length / FRAME_SAMPLES];
        (length > 0).then(|| SoundFrame {
            music: std::array::from_fn(|index| at(index).0),
            effects: std::array::from_fn(|index| at(index).1),
        })
    }
}

/// How many frames a rewind goes back in one, when it has been held for this many.
pub fn rewind_stride(held_for: u32) -> u64 {
    match held_for {
        ..=120 => 1,
        121..=300 => 2,
        _ => 4,
    }
}
