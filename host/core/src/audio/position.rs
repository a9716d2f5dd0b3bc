//! What is playing, by name and position, so that a kept game's sounds go on from where they were.

use std::sync::Arc;

use cartwheel_sdk::sound::{PlayOptions, Wave};
use serde::{Deserialize, Serialize};

use super::music::{Music, Playing, Ramp};
use super::voice::{Stage, Voice};
use super::{Audio, Effect, FRAME_SAMPLES, MUSIC_CHANNELS, Part, SoundBank, TEMPOS, Track};

/// The music in a replay's checkpoint or a kept game. The names of these fields are in people's files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredMusic {
    current: Option<StoredTune>,
    fading: Vec<StoredTune>,
    tempo: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredTune {
    name: String,
    position: f64,
    drift: f64,
    beats_before: f64,
    volume: StoredRamp,
    tracks: [StoredRamp; MUSIC_CHANNELS],
}

/// A value, its target, and the frames until it is there.
type StoredRamp = (f64, f64, u32);

impl StoredMusic {
    /// A tune at its start, which is all that the first release stored.
    pub fn starting(name: Option<String>) -> Self {
        let full = (1.0, 1.0, 0);
        let tune = |name| StoredTune {
            name,
            position: 0.0,
            drift: 0.0,
            beats_before: 0.0,
            volume: full,
            tracks: [full; MUSIC_CHANNELS],
        };
        Self { current: name.map(tune), fading: Vec::new(), tempo: 1.0 }
    }
}

impl StoredTune {
    fn new(playing: &Playing) -> Self {
        let Playing { position, drift, beats_before, volume, tracks, .. } = *playing;
        let store = |Ramp { value, target, frames }| (value, target, frames);
        let name = playing.name.to_string();
        Self {
            name,
            position,
            drift,
            beats_before,
            volume: store(volume),
            tracks: tracks.map(store),
        }
    }

    /// `None` if the tune is gone, or a damaged file has put it at a place that no game can reach.
    fn playing(&self, bank: &SoundBank) -> Option<Playing> {
        let (name, tune) = bank.tune(&self.name).ok()?;
        let load = |(value, target, frames)| Ramp { value, target, frames };
        let mut playing = Playing {
            position: self.position,
            drift: self.drift,
            beats_before: self.beats_before,
            volume: load(self.volume),
            tracks: self.tracks.map(load),
            ..Playing::new(name, tune)
        };
        playing.heard = (self.position > 0.0).then(|| playing.levels());
        (0.0..1e14).contains(&self.position).then_some(playing)
    }
}

/// An [`Audio`] without the sounds themselves.
#[derive(Serialize, Deserialize)]
pub struct AudioPosition {
    music: StoredMusic,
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
    pub(crate) fn stored_music(&self) -> StoredMusic {
        StoredMusic {
            current: self.music.current.as_ref().map(StoredTune::new),
            fading: self.music.fading.iter().map(StoredTune::new).collect(),
            tempo: self.music.tempo,
        }
    }

    /// That music, with no effects.
    pub(crate) fn with_music(stored: &StoredMusic, bank: &SoundBank) -> Self {
        let music = Music {
            current: stored.current.as_ref().and_then(|tune| tune.playing(bank)),
            fading: stored.fading.iter().filter_map(|tune| tune.playing(bank)).collect(),
            tempo: if TEMPOS.contains(&stored.tempo) { stored.tempo } else { 1.0 },
        };
        Self { music, ..Self::default() }
    }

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
        AudioPosition { music: self.stored_music(), effects }
    }

    /// An effect that an edit has taken out of the bank is left out.
    pub(crate) fn at(position: &AudioPosition, bank: &SoundBank) -> Self {
        let mut audio = Self::with_music(&position.music, bank);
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
