//! `audio`: the effects and music of `sounds.toml`, and plain tones.

use super::Link;
use crate::protocol::Call;
use crate::sound::{PlayOptions, ToneOptions};

/// Makes sounds.
#[derive(Clone, Copy)]
pub struct Audio<'a>(pub(super) Link<'a>);

impl Audio<'_> {
    /// Plays an effect.
    #[track_caller]
    pub fn play(&self, name: &str) {
        self.play_with(name, PlayOptions::default());
    }

    /// Plays an effect with options, such as `PlayOptions::default().pitch(1.5)`.
    #[track_caller]
    pub fn play_with(&self, name: &str, options: PlayOptions) {
        self.0.tell(Call::Play(name.into(), options));
    }

    /// Plays a tone for so many frames.
    #[track_caller]
    pub fn tone(&self, hz: f64, frames: u32) {
        self.tone_with(hz, frames, ToneOptions::default());
    }

    /// Plays a tone of a chosen wave and volume.
    #[track_caller]
    pub fn tone_with(&self, hz: f64, frames: u32, options: ToneOptions) {
        self.0.tell(Call::Tone(hz, frames, options));
    }

    /// Stops one effect.
    #[track_caller]
    pub fn stop(&self, name: &str) {
        self.0.tell(Call::Stop(Some(name.into())));
    }

    /// Stops every effect.
    #[track_caller]
    pub fn stop_all(&self) {
        self.0.tell(Call::Stop(None));
    }

    /// Starts a tune. Naming the current one does nothing.
    #[track_caller]
    pub fn music(&self, name: &str) {
        self.0.tell(Call::Music(Some(name.into())));
    }

    /// Stops the tune.
    #[track_caller]
    pub fn stop_music(&self) {
        self.0.tell(Call::Music(None));
    }
}
