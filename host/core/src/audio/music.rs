//! The tune that is playing, its volumes and tempo, and the tunes that are fading out behind it.

use std::sync::Arc;

use cartwheel_sdk::sound::MusicOptions;
use serde::{Deserialize, Serialize};

use super::voice::{FADE_SAMPLES, Playhead};
use super::{FRAME_SAMPLES, MUSIC_CHANNELS, SoundBank, Stereo, Tune};

/// How many earlier tunes may be fading out at once.
const FADING_LIMIT: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Music {
    pub current: Option<Playing>,
    /// Oldest first. They hold no channel.
    pub fading: Vec<Playing>,
    pub tempo: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Playing {
    pub name: Arc<str>,
    pub tune: Arc<Tune>,
    /// Samples into the tune at its written tempo, counting every loop.
    pub position: f64,
    /// See [`Playhead::drift`].
    pub drift: f64,
    /// The beats that had passed when an edit moved the position back.
    pub beats_before: f64,
    pub volume: Ramp,
    pub tracks: [Ramp; MUSIC_CHANNELS],
    /// Each track's level at the end of the last frame, unless the tune has not been heard yet.
    pub heard: Option<[f64; MUSIC_CHANNELS]>,
}

/// A volume on its way to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ramp {
    pub value: f64,
    pub target: f64,
    pub frames: u32,
}

/// What a cart has asked of the music. An edit compares what loading asked before and after it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MusicSettings {
    tune: Option<String>,
    tempo: f64,
    /// The targets of the tune's volume, and then of each track's.
    volumes: Vec<f64>,
}

impl Ramp {
    pub const fn at(value: f64) -> Self {
        Self { value, target: value, frames: 0 }
    }

    /// A cart may ask for the same target in every frame, which must not hold the ramp back.
    pub fn go_to(&mut self, target: f64, frames: u32) {
        if frames == 0 {
            *self = Self::at(target);
        } else if target != self.target {
            *self = Self { target, frames, ..*self };
        }
    }

    fn advanced(self) -> Self {
        if self.frames <= 1 {
            return Self::at(self.target);
        }
        let value = self.value + (self.target - self.value) / f64::from(self.frames);
        Self { value, frames: self.frames - 1, ..self }
    }
}

impl Playing {
    pub fn new(name: &Arc<str>, tune: &Arc<Tune>) -> Self {
        Self {
            name: name.clone(),
            tune: tune.clone(),
            position: 0.0,
            drift: 0.0,
            beats_before: 0.0,
            volume: Ramp::at(1.0),
            tracks: [Ramp::at(1.0); MUSIC_CHANNELS],
            heard: None,
        }
    }

    pub fn levels(&self) -> [f64; MUSIC_CHANNELS] {
        self.tracks.map(|track| track.value * self.volume.value)
    }

    /// How many of its tracks have not ended.
    fn channels(&self) -> usize {
        let parts = self.tune.parts.iter();
        parts.filter(|part| self.tune.looping || self.position < part.end()).count()
    }

    fn beat(&self) -> f64 {
        self.beats_before + self.tune.beats_at(self.position)
    }

    fn advance(&mut self, tempo: f64) {
        if self.channels() > 0 {
            self.position += tempo * FRAME_SAMPLES as f64;
            self.drift += (1.0 - tempo) * FRAME_SAMPLES as f64;
        }
        self.volume = self.volume.advanced();
        self.tracks = self.tracks.map(Ramp::advanced);
        self.heard = Some(self.levels());
    }

    fn add_to(&self, mix: &mut [Stereo; FRAME_SAMPLES], tempo: f64) {
        let head = Playhead {
            position: self.position,
            speed: tempo,
            drift: self.drift,
            pitch: 1.0,
            pan: 0.0,
            looping: self.tune.looping,
        };
        let levels = self.heard.unwrap_or_else(|| self.levels());
        for ((part, track), from) in self.tune.parts.iter().zip(self.tracks).zip(levels) {
            let to = track.advanced().value * self.volume.advanced().value;
            let is_ramping = track.frames > 0 || self.volume.frames > 0;
            let samples = if is_ramping { FRAME_SAMPLES as f32 } else { FADE_SAMPLES };
            part.add_to(mix, &head, [from as f32, to as f32], samples);
        }
    }
}

impl Default for Music {
    fn default() -> Self {
        Self { current: None, fading: Vec::new(), tempo: 1.0 }
    }
}

impl Music {
    pub fn name(&self) -> Option<&str> {
        self.current.as_ref().map(|playing| &*playing.name)
    }

    pub fn channels(&self) -> usize {
        self.current.as_ref().map_or(0, Playing::channels)
    }

    pub fn beat(&self) -> f64 {
        self.current.as_ref().map_or(0.0, Playing::beat)
    }

    pub fn play(
        &mut self,
        bank: &SoundBank,
        name: Option<&str>,
        options: MusicOptions,
    ) -> Result<(), String> {
        if name != self.name() {
            let found = name.map(|name| bank.tune(name)).transpose()?;
            let mut next = found.map(|(name, tune)| Playing::new(name, tune));
            if let Some(next) = &mut next {
                next.volume = Ramp::at(0.0);
                next.volume.go_to(options.volume.unwrap_or(1.0), options.fade);
            }
            self.replace(next, options.fade);
        } else if let (Some(playing), Some(volume)) = (&mut self.current, options.volume) {
            playing.volume.go_to(volume, options.fade);
        }
        Ok(())
    }

    fn replace(&mut self, next: Option<Playing>, fade: u32) {
        let last = std::mem::replace(&mut self.current, next);
        if let Some(mut last) = last.filter(|last| last.heard.is_some()) {
            last.volume.go_to(0.0, fade);
            self.fading.push(last);
        }
        for oldest in self.fading.iter_mut().rev().skip(FADING_LIMIT) {
            oldest.volume = Ramp::at(0.0);
        }
    }

    /// Takes up edited sounds. The tune goes on from the same place, or stops if it is gone.
    pub fn refresh(&mut self, bank: &SoundBank) {
        // A kept game stores only the names of these, so they must not go on with notes that are gone.
        self.fading.retain(|old| bank.tune(&old.name).is_ok_and(|(_, new)| *new == old.tune));
        let Some(old) = &self.current else { return };
        let Ok((_, tune)) = bank.tune(&old.name) else { return self.replace(None, 0) };
        if *tune == old.tune {
            return;
        }
        let mut new = Playing { tune: tune.clone(), ..old.clone() };
        new.position = match (old.channels(), tune.looping) {
            (0, true) => 0.0,
            (0, false) => tune.parts.iter().map(|part| part.end()).fold(0.0, f64::max),
            _ => old.tune.place_in(tune, old.position),
        };
        // The count goes on, and whole numbers stay on the beat.
        new.beats_before += (old.beat() - new.beat()).round();
        new.heard = old.heard.map(|_| [0.0; MUSIC_CHANNELS]);
        self.replace(Some(new), 0);
    }

    pub fn add_to(&self, mix: &mut [Stereo; FRAME_SAMPLES]) {
        for playing in self.current.iter().chain(&self.fading) {
            playing.add_to(mix, self.tempo);
        }
    }

    pub fn advance(&mut self) {
        for playing in self.current.iter_mut().chain(&mut self.fading) {
            playing.advance(self.tempo);
        }
        self.fading.retain(|playing| playing.volume.frames > 0);
    }

    pub fn settings(&self) -> MusicSettings {
        let ramps = self.current.iter().flat_map(|it| [it.volume].into_iter().chain(it.tracks));
        MusicSettings {
            tune: self.name().map(str::to_owned),
            tempo: self.tempo,
            volumes: ramps.map(|ramp| ramp.target).collect(),
        }
    }

    /// Does whatever an edit has made loading ask for differently.
    pub fn follow_edit(&mut self, bank: &SoundBank, old: &MusicSettings, new: &MusicSettings) {
        if old.tempo != new.tempo {
            self.tempo = new.tempo;
        }
        // The game may have gone on from its first tune.
        if self.name() != old.tune.as_deref() {
            return;
        }
        // Loading has just played the new one, so it exists.
        _ = self.play(bank, new.tune.as_deref(), MusicOptions::default());
        let Some(playing) = &mut self.current else { return };
        let ramps = [&mut playing.volume].into_iter().chain(&mut playing.tracks);
        for (index, (ramp, &volume)) in ramps.zip(&new.volumes).enumerate() {
            if old.tune != new.tune || old.volumes.get(index) != Some(&volume) {
                *ramp = Ramp::at(volume);
            }
        }
    }
}
