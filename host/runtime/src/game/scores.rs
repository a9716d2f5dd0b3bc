//! New scores: stored at once under the last name used, and named afterwards.

use cartwheel_core::{Contest, Event, Score, Scores};

use super::{Game, Mode};
use crate::data::Change;

/// How many scores may wait for a name: one for each player. Older ones keep the name they have.
const WAITING_LIMIT: usize = cartwheel_sdk::PLAYERS;

impl Game {
    /// The cart's score tables.
    pub fn scores(&self) -> &Scores {
        &self.data.scores
    }

    /// The oldest score that is waiting for a name.
    pub fn pending_score(&self) -> Option<&(Contest, Score)> {
        self.unnamed.front()
    }

    /// Names the pending score. With no name, it keeps the one that it has.
    pub fn name_score(&mut self, name: Option<&str>) {
        let (Some((contest, score)), Some(name)) = (self.unnamed.pop_front(), name) else { return };
        self.data.change([Change::Name(contest, score, name.to_owned())]);
        let scores = self.data.scores.clone();
        let _ = self.change(|session| session.apply(Event::Scores(scores)));
    }

    pub(super) fn keep_score(&mut self, contest: Contest, score: Score) {
        self.data.change([Change::Score(contest.clone(), score.clone())]);
        if self.options.mode == Mode::Live {
            self.unnamed.push_back((contest, score));
            self.unnamed.drain(..self.unnamed.len().saturating_sub(WAITING_LIMIT));
        }
    }
}
