//! The rules in force: the book, the player's choice on top of it, and changes that are waiting.

mod book;
mod choice;
mod rule;

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_sdk::{Value, wire};

pub use book::{DEFAULT_PRESET, Preset, RuleBook};
pub use choice::Choice;
pub use rule::{Limit, Rule, is_within};

/// The value of every rule at one moment.
#[derive(Clone, Debug)]
pub struct Rules {
    book: Arc<RuleBook>,
    whole_choice: Arc<Choice>,
    /// The part of `whole_choice` that the book allows.
    choice: Arc<Choice>,
    /// What the cart sees, in the book's order. A `restart` rule lags behind its wanted value.
    values: Arc<Vec<Value>>,
    /// Which rules loading read, in the book's order.
    read_by_loading: Vec<bool>,
    loading: bool,
}

impl Rules {
    /// The rules at the start of a session.
    pub fn new(book: Arc<RuleBook>, choice: Choice) -> Self {
        let mut rules = Self {
            choice: Arc::new(choice.clone().within(&book)),
            whole_choice: Arc::new(choice),
            values: Arc::default(),
            read_by_loading: vec![false; book.rules.len()],
            loading: false,
            book,
        };
        rules.apply_waiting();
        rules
    }

    /// The book.
    pub fn book(&self) -> &Arc<RuleBook> {
        &self.book
    }

    /// The preset and overrides that are in force.
    pub fn choice(&self) -> &Choice {
        &self.choice
    }

    /// All that was chosen, even what the book does not allow for now. Change and store this one.
    pub fn whole_choice(&self) -> &Choice {
        &self.whole_choice
    }

    /// The values in force, in the book's order. The `Arc` is replaced whenever one changes.
    pub fn values(&self) -> &Arc<Vec<Value>> {
        &self.values
    }

    /// The value in force, for the console's own use.
    pub fn get(&self, name: &str) -> Option<&Value> {
        Some(&self.values[self.book.rules.iter().position(|rule| rule.name == name)?])
    }

    /// `rules.NAME`: the value in force, noting whether loading depends on it.
    pub fn read(&mut self, name: &str) -> Result<&Value, String> {
        let index = self.book.index(name)?;
        self.read_by_loading[index] |= self.loading;
        Ok(&self.values[index])
    }

    /// The value that a rule has now or, if it is waiting, will have in the next game.
    pub fn wanted(&self, rule: &Rule) -> Value {
        self.choice.value(&self.book, rule)
    }

    /// Whether a change to the rule is waiting for the next game.
    pub fn is_waiting(&self, rule: &Rule) -> bool {
        self.get(&rule.name) != Some(&self.wanted(rule))
    }

    /// Whether a rule that is no preference differs from the preset.
    pub fn differ_from_preset(&self) -> bool {
        self.in_force().any(|(rule, value)| {
            rule.changes_play(self.book.base(&self.choice.preset, rule), value)
        })
    }

    /// Whether the preset, or anything but a preference, is not what it was.
    pub(crate) fn change_play_since(&self, older: &Self) -> bool {
        let changes_play = |(rule, now): (&Rule, &Value)| match older.get(&rule.name) {
            Some(old) => rule.changes_play(old, now),
            None => !rule.limit.preference,
        };
        self.choice.preset != older.choice.preset || self.in_force().any(changes_play)
    }

    /// The rules whose value in force is not what it was.
    pub fn changed_since<'a>(&'a self, older: &'a Self) -> impl Iterator<Item = &'a Rule> {
        self.in_force().filter(|(rule, now)| older.get(&rule.name) != Some(now)).map(|(r, _)| r)
    }

    /// Whether a rule that loading read has changed, so that the cart must be loaded again.
    pub(crate) fn outdate_loading(&self, older: &Self) -> bool {
        !Arc::ptr_eq(&self.values, &older.values)
            && self.changed_since(older).any(|rule| older.loading_read(&rule.name))
    }

    /// Takes another book and choice. `restart` rules keep their value for now.
    pub(crate) fn set(&mut self, book: Arc<RuleBook>, choice: Choice) {
        let mut new = Self::new(book, choice);
        let values = Arc::make_mut(&mut new.values);
        for (index, rule) in new.book.rules.iter().enumerate() {
            new.read_by_loading[index] = self.loading_read(&rule.name);
            if let Some(old) = self.get(&rule.name) {
                values[index] = rule.keeping(old, &values[index], |limit| limit.restart);
            }
        }
        *self = Self { loading: self.loading, ..new };
    }

    /// Puts every waiting change in force.
    pub(crate) fn apply_waiting(&mut self) {
        self.values = Arc::new(self.book.rules.iter().map(|r| self.wanted(r)).collect());
    }

    /// Takes the values that a replay recorded, if they fit the book.
    pub(crate) fn resume(&mut self, recorded: &BTreeMap<String, Value>) {
        for (rule, value) in self.book.rules.iter().zip(Arc::make_mut(&mut self.values)) {
            if let Some(Ok(old)) = recorded.get(&rule.name).map(|old| rule.admit(old.clone())) {
                *value = old;
            }
        }
    }

    /// All but the book, for a cache.
    pub fn export(&self) -> Vec<u8> {
        let mut values = Vec::new();
        for ((rule, value), was_read) in self.in_force().zip(&self.read_by_loading) {
            values.push((&rule.name, value, was_read));
        }
        let choice = &self.whole_choice;
        wire::encode(&(&choice.preset, &choice.overrides, values)).expect("rules are plain data")
    }

    /// What [`Rules::export`] gave.
    pub fn import(book: Arc<RuleBook>, bytes: &[u8]) -> Result<Self, String> {
        let (preset, overrides, values): (_, _, Vec<(String, Value, bool)>) = wire::decode(bytes)?;
        let mut rules = Self::new(book.clone(), Choice { preset, overrides });
        let places: BTreeMap<_, _> = book.rules.iter().map(|rule| &rule.name).zip(0..).collect();
        for (name, value, was_read) in values {
            if let Some(&index) = places.get(&name) {
                Arc::make_mut(&mut rules.values)[index] = value;
                rules.read_by_loading[index] = was_read;
            }
        }
        Ok(rules)
    }

    /// A copy for a scratch load: it has another moment's values, and no change is waiting.
    pub(crate) fn frozen_at(&self, moment: &Self) -> Self {
        let overrides = self.in_force().map(|(rule, value)| {
            (rule.name.clone(), moment.get(&rule.name).unwrap_or(value).clone())
        });
        let choice = Choice { preset: self.choice.preset.clone(), overrides: overrides.collect() };
        Self::new(self.book.clone(), choice)
    }

    /// Gives the rules of a scratch load another preset's name. Their values stay.
    pub fn rename_preset(&mut self, name: &str) {
        name.clone_into(&mut Arc::make_mut(&mut self.choice).preset);
    }

    pub(crate) fn begin_loading(&mut self) {
        self.read_by_loading.fill(false);
        self.loading = true;
    }

    /// Says whether the top level of a module is running in mid-game. It counts as loading.
    pub fn load_in_play(&mut self, is_loading: bool) {
        self.loading = is_loading;
    }

    /// Ends a load, which may have run on a scratch copy of these rules.
    pub(crate) fn end_loading(&mut self, loaded: &Self) {
        self.read_by_loading.clone_from(&loaded.read_by_loading);
        self.loading = false;
    }

    /// Each rule with its value in force.
    pub fn in_force(&self) -> impl Iterator<Item = (&Rule, &Value)> {
        self.book.rules.iter().zip(self.values.iter())
    }

    fn loading_read(&self, name: &str) -> bool {
        self.book.rules.iter().zip(&self.read_by_loading).any(|(r, read)| *read && r.name == name)
    }
}
