//! How a game is to be run, and the rules that it starts with.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use cartwheel_core::{Choice, Clock, Player, RuleBook};
use cartwheel_formats::rules;
use cartwheel_formats::stored::Remembered;
use cartwheel_sdk::Value;

use crate::platform::Home;

/// What drives a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// A person, in real time. The folder is watched, and builds and jobs run in the background.
    Live,
    /// A program. Builds and jobs are waited for, so that every run is the same.
    #[default]
    Scripted,
    /// The launcher. Nothing is watched or built.
    Preview,
}

/// A value for a rule.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// As it was typed after `--set RULE=`.
    Typed(String),
    /// As it is.
    Exact(Value),
}

/// How a game is to be run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What drives it.
    pub mode: Mode,
    /// Where its data is kept.
    pub home: Home,
    /// With none, a live game gets a new one at every start and any other gets 0.
    pub seed: Option<u64>,
    /// One of the cart's presets or the player's, for this run only.
    pub preset: Option<String>,
    /// Rules for this run only.
    pub set: Vec<(String, Setting)>,
    /// Who is playing.
    pub player: Player,
    /// Files that the run will replace. They are not the cart's, even in its folder.
    pub outputs: Vec<PathBuf>,
}

impl Options {
    pub(super) fn next_seed(&self, date: Clock) -> u64 {
        match self.seed {
            Some(seed) => seed,
            None if self.mode == Mode::Live => RandomState::new().hash_one(date()),
            None => 0,
        }
    }

    /// What the player last chose, under whatever these options say.
    pub(super) fn choice(
        &self,
        book: &RuleBook,
        remembered: &Remembered,
    ) -> Result<Choice, String> {
        let mut choice = remembered.choice.clone();
        if let Some(preset) = &self.preset {
            choice = under_preset(book, choice, preset, remembered.presets.get(preset))?;
        }
        for (name, setting) in &self.set {
            let value = match setting {
                Setting::Typed(text) => rules::parse_setting(book.rule(name)?, text),
                Setting::Exact(value) => value.clone(),
            };
            choice = choice.with_rule(book, name, value)?;
        }
        Ok(choice)
    }
}

/// One of the cart's presets with the player's preferences on top, or else the player's `own`.
pub(super) fn under_preset(
    book: &RuleBook,
    mut choice: Choice,
    name: &str,
    own: Option<&Choice>,
) -> Result<Choice, String> {
    if let Some(own) = own.filter(|_| book.check_preset(name).is_err()) {
        return Ok(own.clone());
    }
    // A rule that the book lacks for now may well be a preference.
    choice.overrides.retain(|rule, _| book.find(rule).is_none_or(|rule| rule.limit.preference));
    choice.with_preset(book, name)
}
