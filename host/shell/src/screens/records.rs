//! What the player has done in a cart, as the screens of scores and medals need it. They open over a
//! game and over the launcher.

use cartwheel_core::{Manifest, Scores, Translation};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::data::ScoreReplays;

use crate::console::ConsoleState;

pub struct Records {
    pub source: Source,
    pub manifest: Manifest,
    /// The cart's text in the player's language.
    pub translation: Translation,
    pub scores: Scores,
    pub replays: Option<ScoreReplays>,
}

impl Records {
    /// Those of the game being played.
    pub fn of_game(console: &ConsoleState) -> Option<Self> {
        let game = console.game()?;
        let edition = game.edition()?;
        let translation = edition.translations.get(console.settings.language.code());
        Some(Self {
            source: game.source().clone(),
            manifest: edition.manifest.clone(),
            translation: translation.cloned().unwrap_or_default(),
            scores: game.scores().clone(),
            replays: game.score_replays(),
        })
    }

    pub fn say<'a>(&'a self, text: &'a str) -> &'a str {
        self.translation.translate(text)
    }
}
