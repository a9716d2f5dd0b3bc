//! The options that a cart gives when it makes a sound.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// How to play an effect from `sounds.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayOptions {
    /// A ratio of frequencies, from 1/16 to 16: 2.0 is an octave up.
    pub pitch: f64,
    /// A ratio of amplitudes, from 0 to 4.
    pub volume: f64,
    /// From -1 (left) to 1 (right).
    pub pan: f64,
    /// Whether the effect repeats until it is stopped. Lua calls it `loop`.
    #[serde(rename = "loop")]
    pub looping: bool,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self { pitch: 1.0, volume: 1.0, pan: 0.0, looping: false }
    }
}

/// How to start or stop a tune.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MusicOptions {
    /// Frames over which it fades in, while the tune before fades out.
    pub fade: u32,
    /// A ratio of amplitudes, from 0 to 4. If there is none, a new tune has 1 and the current one keeps
    /// its own.
    pub volume: Option<f64>,
}

/// How to play a plain tone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToneOptions {
    /// The tone's timbre.
    pub wave: Wave,
    /// A ratio of amplitudes, from 0 to 4.
    pub volume: f64,
}

impl Default for ToneOptions {
    fn default() -> Self {
        Self { wave: Wave::default(), volume: 1.0 }
    }
}

/// One of the synth's waveforms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wave {
    /// A square wave.
    #[default]
    Pulse,
    /// Soft and round.
    Triangle,
    /// Bright and buzzing.
    Saw,
    /// A hiss, brighter at higher pitches.
    Noise,
}

impl FromStr for Wave {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "pulse" => Ok(Self::Pulse),
            "triangle" => Ok(Self::Triangle),
            "saw" => Ok(Self::Saw),
            "noise" => Ok(Self::Noise),
            _ => Err(format!(
                "there is no wave \"{name}\"; use \"pulse\", \"triangle\", \"saw\" or \"noise\""
            )),
        }
    }
}
