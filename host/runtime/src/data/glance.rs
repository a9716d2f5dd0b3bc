//! What the player has done in a cart, read without opening it.

use cartwheel_core::{Manifest, SaveData, Scores};
use cartwheel_formats::stored::{self, Format};

use super::owners::{self, Claim};
use super::replays::ScoreReplays;
use crate::cart::Source;
use crate::platform::Home;

/// What the launcher shows of a cart's data.
#[derive(Default)]
pub struct Glance {
    /// Its score tables.
    pub scores: Scores,
    /// Their replays.
    pub replays: Option<ScoreReplays>,
    /// The number that the manifest's `progress` names.
    pub progress: Option<f64>,
    /// The length in frames of the game that can be continued.
    pub played: Option<u64>,
}

impl Glance {
    /// Whatever can be read. A damaged file is left for the cart's own launch to report.
    pub fn of(home: &Home, source: &Source, manifest: &Manifest) -> Self {
        let claim = home.storage().and_then(|storage| owners::find(storage, source, manifest));
        let Some(claim) = claim else { return Self::default() };
        let progress = manifest.progress.as_ref();
        let kept = claim.games().list().into_iter().find(|game| game.summary.is_played);
        Self {
            scores: read(&claim).unwrap_or_default(),
            replays: Some(ScoreReplays::of(&claim)),
            progress: progress.and_then(|it| read::<SaveData>(&claim)?.read(&it.key).as_f64()),
            played: kept.map(|game| game.summary.frames),
        }
    }
}

fn read<T: Format>(claim: &Claim) -> Option<T> {
    stored::decode(&claim.storage.read(&claim.key(T::KIND)).ok()?).ok()
}
