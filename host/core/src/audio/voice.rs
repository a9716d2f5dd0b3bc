//! One part being played: a position in it, and the fades that keep changes from clicking.

use super::{Clip, FRAME_SAMPLES, Part};
use cartwheel_sdk::sound::PlayOptions;

/// Samples over which a voice that is cut off, or begun part way, fades.
const FADE_SAMPLES: f32 = 256.0;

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

    pub fn starting_at(self, position: f64) -> Self {
        Self { position, ..self }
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
        let (speed, end) = match &self.part {
            Part::Track(track) => (1.0, track.end()),
            Part::Clip(clip) => (self.options.pitch, clip.samples.len() as f64),
        };
        self.position += speed * FRAME_SAMPLES as f64;
        self.stage = Stage::Sounding;
        self.options.looping || self.position < end
    }

    /// Adds the coming frame to `mix`.
    pub fn add_to(&self, mix: &mut [f32; FRAME_SAMPLES]) {
        let PlayOptions { pitch, volume, looping } = self.options;
        let mut samples = [0.0; FRAME_SAMPLES];
        match &self.part {
            Part::Track(track) => track.add_to(&mut samples, self.position, pitch, looping),
            Part::Clip(clip) => self.read_clip(clip, &mut samples),
        }
        for (i, (mixed, sample)) in mix.iter_mut().zip(samples).enumerate() {
            let rising = (i as f32 / FADE_SAMPLES).min(1.0);
            let fade = match self.stage {
                Stage::Starting if self.position > 0.0 => rising,
                Stage::Stopping => 1.0 - rising,
                _ => 1.0,
            };
            *mixed += sample * fade * volume as f32;
        }
    }

    fn read_clip(&self, clip: &Clip, samples: &mut [f32]) {
        let length = clip.samples.len() as u64;
        let at = |index: u64| match index {
            _ if index < length => f32::from(clip.samples[index as usize]),
            _ if self.options.looping => f32::from(clip.samples[(index % length) as usize]),
            _ => 0.0,
        };
        for (i, sample) in samples.iter_mut().enumerate() {
            let place = self.position + i as f64 * self.options.pitch;
            let index = place as u64;
            let between = (place - index as f64) as f32;
            *sample = (at(index) + (at(index + 1) - at(index)) * between) / 32768.0;
        }
    }
}
