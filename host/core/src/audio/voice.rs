//! One part being played: a position in it, and the fades that keep changes from clicking.

use super::frame::pan_levels;
use super::{Clip, FRAME_SAMPLES, Part, Stereo};
use cartwheel_sdk::sound::PlayOptions;

/// Samples over which a voice that is cut off, or begun part way, fades.
pub const FADE_SAMPLES: f32 = 256.0;

/// Where a frame begins in a part, and how it is played.
#[derive(Clone, Copy)]
pub struct Playhead {
    /// Samples into the part, counting every loop.
    pub position: f64,
    /// How many of the part's samples pass in one of the console's.
    pub speed: f64,
    /// The samples that have really been played, less the position. Waves go by that real time, so a
    /// change of speed alters neither their pitch nor their phase.
    pub drift: f64,
    pub pitch: f64,
    pub pan: f64,
    pub looping: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Voice {
    pub part: Part,
    pub options: PlayOptions,
    /// Samples into the part, counting every loop.
    pub position: f64,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// Not heard yet.
    Starting,
    Sounding,
    /// Heard for one last frame.
    Stopping,
}

impl Voice {
    pub fn new(part: Part, options: PlayOptions) -> Self {
        Self { part, options, position: 0.0, stage: Stage::Starting }
    }

    /// Moves the voice to `stopped` to fade out, unless it was never heard.
    pub fn stop(self, stopped: &mut Vec<Voice>) {
        if self.stage == Stage::Sounding {
            stopped.push(Self { stage: Stage::Stopping, ..self });
        }
    }

    /// Cross-fades to `changed`, if it differs.
    pub fn change_to(&mut self, changed: Voice, stopped: &mut Vec<Voice>) {
        if changed != *self {
            std::mem::replace(self, Self { stage: Stage::Starting, ..changed }).stop(stopped);
        }
    }

    /// Moves on a frame, and says whether anything is left to play.
    pub fn advance(&mut self) -> bool {
        // Pitch speeds a recording up, but leaves the rhythm of notes alone.
        let speed = if matches!(self.part, Part::Clip(_)) { self.options.pitch } else { 1.0 };
        self.position += speed * FRAME_SAMPLES as f64;
        self.stage = Stage::Sounding;
        self.options.looping || self.position < self.part.end()
    }

    /// Adds the coming frame to `mix`.
    pub fn add_to(&self, mix: &mut [Stereo; FRAME_SAMPLES]) {
        let PlayOptions { pitch, volume, pan, looping } = self.options;
        let head =
            Playhead { position: self.position, speed: 1.0, drift: 0.0, pitch, pan, looping };
        let volume = volume as f32;
        let levels = match self.stage {
            Stage::Starting if self.position > 0.0 => [0.0, volume],
            Stage::Stopping => [volume, 0.0],
            _ => [volume, volume],
        };
        self.part.add_to(mix, &head, levels, FADE_SAMPLES);
    }
}

impl Part {
    /// Adds a frame to `mix`, at a level that moves from the first to the second over `fade` samples.
    pub(super) fn add_to(
        &self,
        mix: &mut [Stereo; FRAME_SAMPLES],
        head: &Playhead,
        [from, to]: [f32; 2],
        fade: f32,
    ) {
        if from == 0.0 && to == 0.0 {
            return;
        }
        let mut samples = [[0.0; 2]; FRAME_SAMPLES];
        match self {
            Self::Track(track) => track.add_to(&mut samples, head),
            Self::Clip(clip) => read_clip(clip, head, &mut samples),
        }
        for (i, (mixed, sample)) in mix.iter_mut().zip(samples).enumerate() {
            let level = from + (to - from) * (i as f32 / fade).min(1.0);
            mixed[0] += sample[0] * level;
            mixed[1] += sample[1] * level;
        }
    }
}

fn read_clip(clip: &Clip, head: &Playhead, samples: &mut [Stereo]) {
    for (side, level) in pan_levels(head.pan).into_iter().enumerate() {
        let channel = clip.channel(side);
        let length = channel.len() as u64;
        let at = |index: u64| match index {
            _ if index < length => f32::from(channel[index as usize]),
            _ if head.looping => f32::from(channel[(index % length) as usize]),
            _ => 0.0,
        };
        for (i, sample) in samples.iter_mut().enumerate() {
            let place = head.position + i as f64 * head.pitch * head.speed;
            let index = place as u64;
            let between = (place - index as f64) as f32;
            sample[side] = (at(index) + (at(index + 1) - at(index)) * between) / 32768.0 * level;
        }
    }
}
