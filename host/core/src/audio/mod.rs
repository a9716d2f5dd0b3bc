//! The eight sound channels: what plays on them, and their mix.
//!
//! Every sample is a pure function of a sound and a position in it. So the state is a few
//! positions, a snapshot is cheap, and skipping a frame is an addition.

mod bank;
mod compile;
mod frame;
pub mod mml;
mod music;
mod note;
mod position;
#[cfg(test)]
mod tests;
mod track;
mod voice;

pub use bank::{Clip, Part, SoundBank, Tune};
pub use frame::{Pcm, SoundFrame, Stereo};
pub use mml::MmlError;
pub use music::MusicSettings;
pub(crate) use position::AudioPosition;
pub use position::StoredMusic;
pub use track::Track;

use cartwheel_sdk::sound::{MusicOptions, PlayOptions, ToneOptions};
use music::Music;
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
const PANS: RangeInclusive<f64> = -1.0..=1.0;
const TEMPOS: RangeInclusive<f64> = 0.25..=4.0;
const TONE_HZ: RangeInclusive<f64> = 1.0..=20_000.0;

/// What is playing. Part of the machine's state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audio {
    music: Music,
    /// Oldest first.
    effects: Vec<Effect>,
    /// Voices stopped since the last frame. They fade out during the next, holding no channel.
    stopped_effects: Vec<Voice>,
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

    /// Starts an effect. Looping one that already loops only changes its options, and the
    /// same effect with the same options starts once a frame.
    pub fn play(
        &mut self,
        bank: &SoundBank,
        name: &str,
        options: PlayOptions,
    ) -> Result<(), String> {
        let (name, parts) = bank.effect(name)?;
        check("pitch", options.pitch, PITCHES)?;
        check("pan", options.pan, PANS)?;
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
            let room = CHANNELS - self.music.channels();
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

    /// Starts a tune, or stops the music. Naming the current tune does not start it again, even when
    /// it is a jingle that has ended, so a cart may name its tune every frame.
    pub fn music(
        &mut self,
        bank: &SoundBank,
        name: Option<&str>,
        options: MusicOptions,
    ) -> Result<(), String> {
        check("volume", options.volume.unwrap_or(1.0), VOLUMES)?;
        self.music.play(bank, name, options)?;
        self.free_channels(0);
        Ok(())
    }

    /// Moves one of the current tune's tracks, counted from 1, to a volume. A tune need not have it.
    pub fn track_volume(&mut self, track: usize, volume: f64, frames: u32) -> Result<(), String> {
        check("the track", track as f64, 1.0..=MUSIC_CHANNELS as f64)?;
        check("volume", volume, VOLUMES)?;
        if let Some(playing) = &mut self.music.current {
            playing.tracks[track - 1].go_to(volume, frames);
        }
        Ok(())
    }

    /// Plays all music at a ratio of its written tempo.
    pub fn set_tempo(&mut self, ratio: f64) -> Result<(), String> {
        check("the ratio", ratio, TEMPOS)?;
        self.music.tempo = ratio;
        Ok(())
    }

    /// Quarter notes since the tune began.
    pub fn beat(&self) -> f64 {
        self.music.beat()
    }

    /// The samples that the tune has played, counting every loop, unless there is none or it has ended.
    pub fn music_position(&self) -> Option<f64> {
        let playing = self.music.current.as_ref().filter(|_| self.music.channels() > 0)?;
        Some(playing.position)
    }

    /// Moves the tune to a number of samples from its start.
    pub fn seek_music(&mut self, position: f64) {
        if let Some(playing) = &mut self.music.current {
            playing.position = position;
            // It fades in, since a note that starts part way would click.
            playing.heard = (position > 0.0).then_some([0.0; MUSIC_CHANNELS]);
        }
    }

    /// The tune last named.
    pub fn current_tune(&self) -> Option<&str> {
        self.music.name()
    }

    /// What the cart has asked of the music.
    pub fn music_settings(&self) -> MusicSettings {
        self.music.settings()
    }

    /// Does whatever an edit has made loading ask of the music differently.
    pub fn follow_edit(&mut self, bank: &SoundBank, old: &MusicSettings, new: &MusicSettings) {
        self.music.follow_edit(bank, old, new);
        self.free_channels(0);
    }

    /// How many of the eight channels are in use.
    pub fn busy_channels(&self) -> usize {
        self.music.channels() + self.effects.len()
    }

    /// Takes up edited sounds. The tune and looping effects go on from the same place, or stop
    /// if they are gone; other effects finish as they began.
    pub fn refresh(&mut self, bank: &SoundBank) {
        self.music.refresh(bank);
        self.free_channels(0);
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
        self.music.add_to(&mut frame.music);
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
        self.stopped_effects.clear();
        self.music.advance();
        self.effects.retain_mut(|effect| effect.voice.advance());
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
