//! The machine's calls for scores, medals and the daily game.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::scores::TABLE_LIMIT;
use crate::{Contest, Machine, Medal, Random, Request, Run, Score, suggest_or_list};

/// The most scores that one frame may submit.
const SUBMIT_LIMIT: usize = 100;

impl Machine {
    /// `sys.new_game`: applies waiting rules and begins a scored run.
    pub fn new_game(&mut self) {
        self.rules.apply_waiting();
        self.marked = self.rules.differ_from_preset();
        self.run_began = self.frame;
        // Everybody gets the same daily game, whatever was drawn from the generator before it.
        if self.daily.is_some() {
            self.random = Random::new(self.seed);
        }
    }

    /// `sys.choose_daily`.
    pub fn choose_daily(&mut self, is_chosen: bool) -> Result<(), String> {
        if !self.edition.manifest.has_daily {
            return Err("the cart has no daily game; add daily = true to cart.toml".into());
        }
        self.output.request = Some(Request::Daily(is_chosen));
        Ok(())
    }

    /// The table of a mode in this game, under the current preset unless another is named.
    fn contest(&self, mode: &str, preset: Option<&str>) -> Contest {
        let preset = preset.unwrap_or(&self.rules.choice().preset).to_owned();
        Contest { mode: mode.to_owned(), preset, day: self.daily, ..Contest::default() }
    }

    /// `scores.submit`: the rank from 1, if the table of this mode and preset keeps the score.
    pub fn submit_score(
        &mut self,
        value: f64,
        mode: &str,
        lowest: bool,
        time: bool,
    ) -> Result<Option<usize>, String> {
        let contest = Contest { lowest, time, ..self.contest(mode, None) };
        if !value.is_finite() {
            return Err(format!("a score cannot be {value}"));
        }
        if mode.chars().count() > 64 {
            return Err("a mode's name may have at most 64 characters".into());
        }
        if self.scores.tables.len() >= TABLE_LIMIT && self.scores.of(&contest).is_empty() {
            self.print(&format!(
                "(a cart has at most {TABLE_LIMIT} score tables; this score is in none)"
            ));
            return Ok(None);
        }
        if self.output.scores.len() >= SUBMIT_LIMIT {
            return Err(format!("at most {SUBMIT_LIMIT} scores may be submitted in one frame"));
        }
        let Self { seed, frame, marked, .. } = *self;
        let id = xxh3_64(format!("{seed} {frame} {marked} {}", self.scores.checksum()).as_bytes());
        let run = Some(Run { id, first_frame: self.run_began });
        let score = Score { name: self.scores.last_name.clone(), value, marked, run };
        let rank = Arc::make_mut(&mut self.scores).submit(&contest, score.clone());
        self.output.scores.extend(rank.map(|_| (contest, score)));
        Ok(rank)
    }

    /// `scores.top`: a mode's table, under the current preset unless another is named.
    pub fn top_scores(&self, mode: &str, preset: Option<&str>) -> &[Score] {
        self.scores.of(&self.contest(mode, preset))
    }

    /// `scores.show`.
    pub fn show_scores(&mut self, mode: &str) {
        self.output.request = Some(Request::Scores(self.contest(mode, None)));
    }

    /// `scores.award_medal`: whether the medal has been earned just now.
    pub fn award_medal(&mut self, id: &str) -> Result<bool, String> {
        if self.has_medal(id)? {
            return Ok(false);
        }
        if self.marked {
            self.output.withheld_medals.insert(self.medal(id)?.title.clone());
            return Ok(false);
        }
        Arc::make_mut(&mut self.scores).medals.insert(id.to_owned());
        self.output.medals.push(self.medal(id)?.clone());
        Ok(true)
    }

    /// `scores.has_medal`.
    pub fn has_medal(&self, id: &str) -> Result<bool, String> {
        Ok(self.scores.medals.contains(&self.medal(id)?.id))
    }

    fn medal(&self, id: &str) -> Result<&Medal, String> {
        let medals = &self.edition.manifest.medals;
        medals.iter().find(|medal| medal.id == id).ok_or_else(|| {
            let hint = suggest_or_list(id, "medals", medals.iter().map(|medal| &medal.id));
            format!("no medal \"{id}\" in cart.toml{hint}")
        })
    }
}
