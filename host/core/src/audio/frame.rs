//! One frame of sound, and its mix down to 16 bits.

use super::FRAME_SAMPLES;

/// The mix is untouched up to this level.
const KNEE: f32 = 0.7;
/// Louder mixes bend towards this level, just under -1 dBFS, and never clip.
const CEILING: f32 = 0.89;

/// One sample for the left speaker and one for the right.
pub type Stereo = [f32; 2];
/// A frame of sound, ready for a card or a file.
pub type Pcm = [[i16; 2]; FRAME_SAMPLES];

/// A sixtieth of a second of sound, where 1.0 is full scale. Music and effects are apart so
/// that the player's volume settings stay out of the machine's state.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundFrame {
    /// The tune.
    pub music: [Stereo; FRAME_SAMPLES],
    /// Effects and tones.
    pub effects: [Stereo; FRAME_SAMPLES],
}

impl Default for SoundFrame {
    fn default() -> Self {
        Self { music: [[0.0; 2]; FRAME_SAMPLES], effects: [[0.0; 2]; FRAME_SAMPLES] }
    }
}

impl SoundFrame {
    /// Mixes to 16-bit PCM. The volumes are ratios of amplitude, from 0 to 1.
    pub fn mix(&self, music_volume: f32, effects_volume: f32) -> Pcm {
        std::array::from_fn(|i| {
            [0, 1].map(|side| {
                let sum =
                    self.music[i][side] * music_volume + self.effects[i][side] * effects_volume;
                (limit(sum) * 32768.0) as i16
            })
        })
    }
}

/// The level of each speaker for a pan from -1 to 1. Both are 1 in the middle, and the power is the
/// same everywhere.
pub(super) fn pan_levels(pan: f64) -> Stereo {
    let pan = pan.clamp(-1.0, 1.0);
    [(1.0 - pan).sqrt() as f32, (1.0 + pan).sqrt() as f32]
}

fn limit(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    if excess <= 0.0 {
        return sample;
    }
    let room = CEILING - KNEE;
    (KNEE + room * excess / (room + excess)).copysign(sample)
}
