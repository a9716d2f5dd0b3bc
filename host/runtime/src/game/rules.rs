//! The player's own changes to the rules: made at once, and remembered.

use std::collections::BTreeMap;

use cartwheel_core::text::cause;
use cartwheel_core::{CART_LIMIT, Choice, Event, Fault, RuleBook, Rules};
use cartwheel_formats::rules::{self, PATH as RULES};
use cartwheel_sdk::Value;

use super::Game;
use super::options::{under_choice, under_preset};
use crate::data::Change;

impl Game {
    /// The newest rules, once the cart has started.
    pub fn rules(&self) -> Option<&Rules> {
        self.session.as_ref().map(|session| &session.newest().rules)
    }

    /// Changes one rule, or a field of one.
    pub fn set_rule(&mut self, name: &str, value: Value) -> Result<(), Fault> {
        self.choose(|book, choice| choice.with_rule(book, name, value))
    }

    /// Plays one of the cart's presets as it is written, but for the player's preferences, or one
    /// of the player's own.
    pub fn set_preset(&mut self, name: &str) -> Result<(), Fault> {
        let own = self.own_presets().get(name).cloned();
        self.choose(|book, choice| under_preset(book, choice, name, own.as_ref()))
    }

    /// Puts every rule back to its preset's value.
    pub fn reset_rules(&mut self) -> Result<(), Fault> {
        self.choose(|_, choice| Ok(Choice { overrides: BTreeMap::new(), ..choice }))
    }

    /// Plays the rules of another player's preset, and keeps them as one of this player's own. Gives
    /// the name that they are kept under.
    pub fn adopt_preset(&mut self, name: &str, given: &Choice) -> Result<String, Fault> {
        self.choose(|book, choice| under_choice(book, choice, given))?;
        let rules = self.rules().ok_or_else(|| Fault::new("the cart has not started"))?;
        let is_free = |name: &str| match self.own_presets().get(name) {
            Some(own) => own == rules.choice(),
            None => !name.is_empty() && rules.book().check_preset(name).is_err(),
        };
        let mut free = name.to_owned();
        for number in 2.. {
            if is_free(&free) {
                break;
            }
            free = format!("{name} {number}");
        }
        self.save_own_preset(&free)?;
        Ok(free)
    }

    /// Takes back one change of the rules, and keeps any others that have been made since.
    pub fn undo_rules(&mut self, before: &Choice, after: &Choice) -> Result<(), Fault> {
        self.choose(|_, mut choice| {
            choice.take_changes(after, before);
            Ok(choice)
        })
    }

    /// The presets that the player has saved, by name.
    pub fn own_presets(&self) -> &BTreeMap<String, Choice> {
        &self.data.remembered.presets
    }

    /// Keeps the current rules under a name.
    pub fn save_own_preset(&mut self, name: &str) -> Result<(), Fault> {
        let rules = self.rules().ok_or_else(|| Fault::new("the cart has not started"))?;
        if name.is_empty() || rules.book().check_preset(name).is_ok() {
            return Err(Fault::new(format!("\"{name}\" is not free as a preset's name")));
        }
        self.data.change([Change::OwnPreset(name.to_owned(), Some(rules.choice().clone()))]);
        Ok(())
    }

    /// Forgets one of the player's presets.
    pub fn delete_own_preset(&mut self, name: &str) {
        self.data.change([Change::OwnPreset(name.to_owned(), None)]);
    }

    /// Whether the cart has a `rules.toml` on the disk for [`Game::write_rules`].
    pub fn can_write_rules(&self) -> bool {
        self.source.folder().is_some() && self.files.get(RULES).is_some()
    }

    /// Writes the changed rules into `rules.toml`, comments intact.
    pub fn write_rules(&mut self) -> Result<(), Fault> {
        let no_file = || Fault::in_file(RULES, "this cart's files cannot be changed");
        let path = self.source.folder().ok_or_else(no_file)?.join(RULES);
        let failed = |error| Fault::in_file(RULES, cause(&error));
        let choice = self.rules().ok_or_else(no_file)?.choice();
        let written = rules::write(&self.files, choice)?;
        // A file that is not the one that was loaded may be half saved. Even if it is whole,
        // writing would undo that save.
        let store = &self.source.platform.store;
        let on_disk = store.read(&path, CART_LIMIT).map_err(failed)?;
        if self.files.get(RULES).is_none_or(|loaded| **loaded != *on_disk) {
            let message = "another program is changing it; try again once it has reloaded";
            return Err(Fault::in_file(RULES, message));
        }
        if written == on_disk {
            return Ok(());
        }
        store.write(&path, &written).map_err(failed)?;
        self.edit(RULES, &written)
    }

    fn choose(
        &mut self,
        choose: impl FnOnce(&RuleBook, Choice) -> Result<Choice, String>,
    ) -> Result<(), Fault> {
        self.change(|session| {
            let rules = &session.newest().rules;
            let choice = choose(rules.book(), rules.whole_choice().clone()).map_err(Fault::new)?;
            if choice == *rules.whole_choice() {
                return Ok(());
            }
            session.apply(Event::Rules(choice)).map(drop)
        })?;
        // The rule that was just changed may be the one that stopped the game.
        self.repeat_frame();
        Ok(())
    }

    /// Stores any change of rules, whether the panel, the cart's own menu or an edit made it.
    pub(super) fn remember_rules(&mut self) {
        let changed =
            self.rules().map(Rules::whole_choice).filter(|now| Some(*now) != self.choice.as_ref());
        if let Some(now) = changed.cloned()
            && let Some(before) = self.choice.replace(now.clone())
        {
            self.data.change([Change::Choose(before, now)]);
        }
    }
}
