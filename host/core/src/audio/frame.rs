//! One frame of sound, and its mix down to 16 bits.

use super::FRAME_SAMPLES;

/// The mix is untouched up to this level.
const KNEE: f32 = 0.7;
/// Louder mixes bend towards this level, just under -1 dBFS, and never clip.
const CEILING: f32 = 0.89;

/// A sixtieth of a second of mono sound, where 1.0 is full scale. Music and effects are apart so
/// that the player's volume settings stay out of the machine's state.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundFrame {
    /// The tune.
    pub music: [f32; FRAME_SAMPLES],
    /// Effects and tones.
    pub effects: [f32; FRAME_SAMPLES],
}

impl Default for SoundFrame {
    fn default() -> Self {
        Self { music: [0.0; FRAME_SAMPLES], effects: [0.0; FRAME_SAMPLES] }
    }
}

impl SoundFrame {
    /// Mixes to 16-bit PCM. The volumes are ratios of amplitude, from 0 to 1.
    pub fn mix(&self, music_volume: f32, effects_volume: f32) -> [i16; FRAME_SAMPLES] {
        std::array::from_fn(|i| {
            let sum = self.music[i] * music_volume + self.effects[i] * effects_volume;
            (limit(sum) * 32768.0) as i16
        })
    }
}

fn limit(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    if excess <= 0.0 {
        return sample;
    }
    let room = CEILING - KNEE;
    (KNEE + room * excess / (room + excess)).copysign(sample)
}
