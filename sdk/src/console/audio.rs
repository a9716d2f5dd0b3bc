//! `audio`: the effects and music of `sounds.toml`, and plain tones.

use super::Link;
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
        self.link.tell(Call::AudioMusic(Some(name.into())));
    }

    /// Stops the tune.
    #[track_caller]
    pub fn stop_music(&self) {
        self.link.tell(Call::AudioMusic(None));
    }
}
