//! The eight sound channels: what plays on them, and their mix.
//!
//! Every sample is a pure function of a sound and a position in it. So the state is a few
//! positions, a snapshot is cheap, and skipping a frame is an addition.

mod bank;
mod frame;
mod mml;
mod note;
mod position;
#[cfg(test)]
mod tests;
mod track;
mod voice;

pub use bank::{Clip, Part, SoundBank, Tune};
pub use frame::SoundFrame;
pub use mml::MmlError;
pub(crate) use position::AudioPosition;
pub use track::Track;

use cartwheel_sdk::sound::{PlayOptions, ToneOptions};
use std::{ops::RangeInclusive, sync::Arc};
use voice::Voice;

/// Samples a second.
pub const SAMPLE_RATE: u32 = 44_100;
/// Samples in one frame.
pub const FRAME_SAMPLES: usize = SAMPLE_RATE as usize / 60;
/// How many parts can sound at once.
pub const CHANNELS: usize = 8;
/// The most tracks in a tune, which leaves three channels for effects.
pub const MUSIC_CHANNELS: usize = 5;

const PITCHES: RangeInclusive<f64> = 0.0625..=16.0;
const VOLUMES: RangeInclusive<f64> = 0.0..=4.0;
const TONE_HZ: RangeInclusive<f64> = 1.0..=20_000.0;

/// What is playing. Part of the machine's state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audio {
    tune: Option<Playing>,
    music: Vec<Voice>,
    /// Oldest first.
    effects: Vec<Effect>,
    /// Voices stopped since the last frame. They fade out during the next, holding no channel.
    stopped_music: Vec<Voice>,
    stopped_effects: Vec<Voice>,
}

#[derive(Clone, Debug, PartialEq)]
struct Playing {
    name: Arc<str>,
    tune: Arc<Tune>,
}

#[derive(Clone, Debug, PartialEq)]
struct Effect {
    /// None for a tone.
    name: Option<Arc<str>>,
    /// Which of the effect's parts this is.
    index: usize,
    voice: Voice,
}

impl Audio {
    /// Silence.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts an effect. Looping one that already loops only changes its pitch and volume, and
    /// the same effect at the same pitch starts once a frame.
    pub fn play(
        &mut self,
        bank: &SoundBank,
        name: &str,
        options: PlayOptions,
    ) -> Result<(), String> {
        let (name, parts) = bank.effect(name)?;
        check("pitch", options.pitch, PITCHES)?;
        check("volume", options.volume, VOLUMES)?;

        let mut playing = false;
        for effect in self.effects.iter_mut().filter(|effect| effect.name.as_ref() == Some(name)) {
            let voice = &mut effect.voice;
            if options.looping && voice.options.looping {
                let changed = Voice { options, ..voice.clone() };
                voice.change_to(changed, &mut self.stopped_effects);
                playing = true;
            } else if voice.position == 0.0 && voice.options == options {
                playing = true;
            }
        }
        if !playing {
            let room = CHANNELS - self.music.len();
            let parts = &parts[..parts.len().min(room)];
            self.free_channels(parts.len());
            self.effects.extend(parts.iter().enumerate().map(|(index, part)| Effect {
                name: Some(name.clone()),
                index,
                voice: Voice::new(part.clone(), options),
            }));
        }
        Ok(())
    }

    /// Starts a plain tone on an effect's channel.
    pub fn tone(&mut self, hz: f64, frames: u32, options: ToneOptions) -> Result<(), String> {
        check("a tone's frequency", hz, TONE_HZ)?;
        check("volume", options.volume, VOLUMES)?;
        if frames > 0 {
            let part = Part::Track(Arc::new(Track::tone(hz, frames, options.wave)));
            let options = PlayOptions { volume: options.volume, ..PlayOptions::default() };
            self.free_channels(1);
            self.effects.push(Effect { name: None, index: 0, voice: Voice::new(part, options) });
        }
        Ok(())
    }

    /// Stops one effect, or every effect and tone. The music goes on.
    pub fn stop(&mut self, bank: &SoundBank, name: Option<&str>) -> Result<(), String> {
        if let Some(name) = name {
            bank.effect(name)?;
        }
        let named = |effect: &mut Effect| name.is_none() || effect.name.as_deref() == name;
        for effect in self.effects.extract_if(.., named) {
            effect.voice.stop(&mut self.stopped_effects);
        }
        Ok(())
    }

    /// Starts a tune, or stops the music. Naming the current tune does nothing, even when it is
    /// a jingle that has ended, so a cart may name its tune every frame.
    pub fn music(&mut self, bank: &SoundBank, name: Option<&str>) -> Result<(), String> {
        if name != self.current_tune() {
            let found = name.map(|name| bank.tune(name)).transpose()?;
            let playing =
                found.map(|(name, tune)| Playing { name: name.clone(), tune: tune.clone() });
            self.set_tune(playing, 0.0);
        }
        Ok(())
    }

    /// The tune last named.
    pub fn current_tune(&self) -> Option<&str> {
        self.tune.as_ref().map(|playing| &*playing.name)
    }

    /// How many of the eight channels are in use.
    pub fn busy_channels(&self) -> usize {
        self.music.len() + self.effects.len()
    }

    /// Takes up edited sounds. The tune and looping effects go on from the same place, or stop
    /// if they are gone; other effects finish as they began.
    pub fn refresh(&mut self, bank: &SoundBank) {
        if let Some(old) = self.tune.clone() {
            match (bank.tune(&old.name), self.music.first()) {
                (Err(_), _) => self.set_tune(None, 0.0),
                (Ok((_, new)), _) if *new == old.tune => {}
                (Ok((_, new)), None) if !new.looping => {
                    self.tune = Some(Playing { tune: new.clone(), ..old });
                }
                (Ok((_, new)), voice) => {
                    let place = voice.map_or(0.0, |voice| old.tune.place_in(new, voice.position));
                    self.set_tune(Some(Playing { tune: new.clone(), ..old }), place);
                }
            }
        }
        self.effects.retain_mut(|Effect { name, index, voice }| {
            let Some(name) = name.as_ref().filter(|_| voice.options.looping) else { return true };
            let part = bank.effect(name).ok().and_then(|(_, parts)| parts.get(*index));
            match part {
                Some(part) => {
                    let changed = Voice { part: part.clone(), ..voice.clone() };
                    voice.change_to(changed, &mut self.stopped_effects);
                }
                None => voice.clone().stop(&mut self.stopped_effects),
            }
            part.is_some()
        });
    }

    /// Advances one frame and returns its sound.
    pub fn render(&mut self) -> SoundFrame {
        let mut frame = SoundFrame::default();
        for voice in self.music.iter() {
            voice.add_to(&mut frame.music);
        }
        for voice in self.stopped_music.iter() {
            voice.add_to(&mut frame.music);
        }
        for effect in self.effects.iter() {
            effect.voice.add_to(&mut frame.effects);
        }
        for voice in self.stopped_effects.iter() {
            voice.add_to(&mut frame.effects);
        }
        self.skip();
        frame
    }

    /// Advances one frame, to the same state as [`render`](Self::render), without making sound.
    pub fn skip(&mut self) {
        self.stopped_music.clear();
        self.stopped_effects.clear();
        self.music.retain_mut(Voice::advance);
        self.effects.retain_mut(|effect| effect.voice.advance());
    }

    fn set_tune(&mut self, playing: Option<Playing>, position: f64) {
        for voice in self.music.drain(..) {
            voice.stop(&mut self.stopped_music);
        }
        if let Some(Playing { tune, .. }) = &playing {
            self.free_channels(tune.parts.len());
            let options = PlayOptions { looping: tune.looping, ..PlayOptions::default() };
            let start = |part: &Part| Voice::new(part.clone(), options).starting_at(position);
            self.music.extend(tune.parts.iter().map(start));
        }
        self.tune = playing;
    }

    /// Stops the oldest effects, looping ones last, until `wanted` channels are free.
    fn free_channels(&mut self, wanted: usize) {
        while self.busy_channels() + wanted > CHANNELS && !self.effects.is_empty() {
            let oldest = self.effects.iter().position(|effect| !effect.voice.options.looping);
            self.effects.remove(oldest.unwrap_or(0)).voice.stop(&mut self.stopped_effects);
        }
    }
}

fn check(what: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
}
