//! Scores, medals and the daily game. A new score is stored at once, with its replay, under the last
//! name used. It is named afterwards.

use std::sync::Arc;

use cartwheel_core::{Contest, Event, Medal, Score, Scores};

use super::{Day, Game, Mode, Notice};
use crate::data::{Change, ScoreReplays};

/// How many scores may wait for a name: one for each player. Older ones keep the name they have.
const WAITING_LIMIT: usize = cartwheel_sdk::PLAYERS;

impl Game {
    /// The cart's score tables.
    pub fn scores(&self) -> &Scores {
        &self.data.scores
    }

    /// Where the replays of those scores are, unless nothing is stored.
    pub fn score_replays(&self) -> Option<ScoreReplays> {
        self.data.claim.as_ref().map(ScoreReplays::of)
    }

    /// Makes the next restart one into today's daily game, or out of it. Either has its own rules.
    pub fn choose_daily(&mut self, is_chosen: bool) {
        self.options.daily = is_chosen.then_some(Day::Today);
        self.options.preset = None;
        self.options.preset_file = None;
        self.options.set.clear();
        self.choice = None;
    }

    /// The oldest score that is waiting for a name.
    pub fn pending_score(&self) -> Option<&(Contest, Score)> {
        self.unnamed.front()
    }

    /// Names the pending score. With no name, it keeps the one that it has.
    pub fn name_score(&mut self, name: Option<&str>) {
        self.has_asked_name = true;
        let (Some((contest, score)), Some(name)) = (self.unnamed.pop_front(), name) else { return };
        self.data.change([Change::Name(contest, score, name.to_owned())]);
        let scores = self.data.scores.clone();
        let _ = self.change(|session| session.apply(Event::Scores(scores)));
    }

    pub(super) fn keep_score(&mut self, contest: Contest, score: Score) {
        let mut changes = vec![Change::Score(contest.clone(), score.clone())];
        if let Some(run) = score.run.filter(|_| self.data.claim.is_some()) {
            changes.extend(self.replay().map(|replay| Change::Replay(run.id, Arc::new(replay))));
        }
        self.data.change(changes);
        let asks_once = self.edition().is_some_and(|edition| edition.manifest.asks_name_once);
        if self.options.mode == Mode::Live && !(asks_once && self.has_asked_name) {
            self.unnamed.push_back((contest, score));
            self.unnamed.drain(..self.unnamed.len().saturating_sub(WAITING_LIMIT));
        }
    }

    pub(super) fn explain_withheld_medal(&mut self, title: String) {
        if self.options.mode == Mode::Live && self.withheld_medals.insert(title.clone()) {
            self.notices.push(Notice::MedalWithheld(title));
        }
    }

    pub(super) fn keep_medal(&mut self, medal: Medal) {
        self.data.change([Change::Medal(medal.id.clone())]);
        self.notices.push(Notice::Medal(medal.title));
    }
}
