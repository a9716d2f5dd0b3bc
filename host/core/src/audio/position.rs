//! What is playing, by name and position, so that a kept game's sounds go on from where they were.

use std::sync::Arc;

use cartwheel_sdk::sound::{PlayOptions, Wave};
use serde::{Deserialize, Serialize};

use super::voice::{Stage, Voice};
use super::{Audio, Effect, FRAME_SAMPLES, Part, Playing, SoundBank, Track};

/// An [`Audio`] without the sounds themselves.
#[derive(Serialize, Deserialize)]
pub struct AudioPosition {
    tune: Option<String>,
    /// Samples into the tune, unless it has ended.
    into_tune: Option<f64>,
    /// Each with its options, and the samples that it has played.
    effects: Vec<(EffectSource, PlayOptions, f64)>,
}

#[derive(Serialize, Deserialize)]
enum EffectSource {
    /// An effect, and which of its parts.
    Named(String, usize),
    /// A frequency, a number of frames and a wave.
    Tone(f64, u32, Wave),
}

impl Audio {
    pub(crate) fn position(&self) -> AudioPosition {
        let mut effects = Vec::new();
        for Effect { name, index, voice } in &self.effects {
            let source = match (name, &voice.part) {
                (Some(name), _) => EffectSource::Named(name.to_string(), *index),
                (None, Part::Track(tone)) => {
                    let (hz, wave) = tone.as_tone();
                    EffectSource::Tone(hz, (tone.length / FRAME_SAMPLES as f64) as u32, wave)
                }
                (None, Part::Clip(_)) => continue,
            };
            effects.push((source, voice.options, voice.position));
        }
        AudioPosition {
            tune: self.current_tune().map(str::to_owned),
            into_tune: self.music.first().map(|voice| voice.position),
            effects,
        }
    }

    /// An effect that an edit has taken out of the bank is left out.
    pub(crate) fn at(position: &AudioPosition, bank: &SoundBank) -> Self {
        let mut audio = Self::default();
        if let Some(Ok((name, tune))) = position.tune.as_ref().map(|name| bank.tune(name)) {
            let playing = Playing { name: name.clone(), tune: tune.clone() };
            match position.into_tune {
                Some(samples) => {
                    // Going through the last frame again drops the parts that have ended.
                    audio.set_tune(Some(playing), samples - FRAME_SAMPLES as f64);
                    audio.skip();
                }
                None => audio.tune = Some(playing),
            }
        }
        for &(ref source, options, position) in &position.effects {
            let (name, index, part) = match *source {
                EffectSource::Named(ref name, index) => {
                    let Ok((name, parts)) = bank.effect(name) else { continue };
                    let Some(part) = parts.get(index) else { continue };
                    (Some(name.clone()), index, part.clone())
                }
                EffectSource::Tone(hz, frames, wave) => {
                    (None, 0, Part::Track(Arc::new(Track::tone(hz, frames, wave))))
                }
            };
            let voice = Voice { part, options, position, stage: Stage::Sounding };
            audio.effects.push(Effect { name, index, voice });
        }
        audio
    }
}
