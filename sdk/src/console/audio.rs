//! `audio`: the effects and music of `sounds.toml`, and plain tones.

use super::Link;
use crate::MusicOptions;
use crate::calls::Call;

/// Makes sounds.
#[derive(Clone, Copy)]
pub struct Audio<'a> {
    pub(super) link: Link<'a>,
}

impl Audio<'_> {
    /// Stops one effect.
    #[track_caller]
    pub fn stop(&self, name: &str) {
        self.link.tell(Call::AudioStop(Some(name.into())));
    }

    /// Stops every effect.
    #[track_caller]
    pub fn stop_all(&self) {
        self.link.tell(Call::AudioStop(None));
    }

    /// Starts a tune. Naming the current one does nothing.
    #[track_caller]
    pub fn music(&self, name: &str) {
        self.music_with(name, MusicOptions::default());
    }

    /// Starts a tune with a fade or a volume. Naming the current one changes only its volume.
    #[track_caller]
    pub fn music_with(&self, name: &str, options: MusicOptions) {
        self.link.tell(Call::AudioMusic(Some(name.into()), options));
    }

    /// Stops the tune.
    #[track_caller]
    pub fn stop_music(&self) {
        self.fade_out_music(0);
    }

    /// Stops the tune over some frames.
    #[track_caller]
    pub fn fade_out_music(&self, frames: u32) {
        self.link.tell(Call::AudioMusic(None, MusicOptions::default().fade(frames)));
    }
}
