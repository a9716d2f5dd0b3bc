//! What the player has chosen: a preset, and single values on top of it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Bound;

use cartwheel_sdk::Value;

use super::{DEFAULT_PRESET, Rule, RuleBook, is_within};

/// A preset, and the single rules that were set on top of it.
///
/// It may name a preset, rule or value that the book does not allow, as while `rules.toml` is under
/// `git stash`. Those parts are kept, and come back into force when the book allows them again.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The preset's name.
    pub preset: String,
    /// Values from `--set`, the panel or `sys.set_rule`, by a rule's name or a field's path.
    pub overrides: BTreeMap<String, Value>,
}

impl Default for Choice {
    fn default() -> Self {
        Self { preset: DEFAULT_PRESET.to_owned(), overrides: BTreeMap::new() }
    }
}

impl Choice {
    /// A rule's whole value under this choice.
    pub fn value(&self, book: &RuleBook, rule: &Rule) -> Value {
        let mut value = book.base(&self.preset, rule).clone();
        // A table sorts before its fields, so they are set on top of it.
        let from_rule = (Bound::Included(rule.name.as_str()), Bound::Unbounded);
        for (path, part) in self.overrides.range::<str, _>(from_rule) {
            if !path.starts_with(&rule.name) {
                break;
            }
            if *path == rule.name || is_within(path, &rule.name) && book.find(path).is_none() {
                rule.set_part(&mut value, path, part.clone());
            }
        }
        value
    }

    /// The rule or field at a path. Which fields there are depends on the choice.
    pub fn rule_at<'a>(&self, book: &'a RuleBook, path: &str) -> Result<Cow<'a, Rule>, String> {
        let rule = book.rule_of(path)?;
        if rule.name == path {
            return Ok(Cow::Borrowed(rule));
        }
        rule.field(&self.value(book, rule), path).map(Cow::Owned)
    }

    /// Whether a value at this path would set something that is marked `hidden`.
    pub fn sets_hidden(&self, book: &RuleBook, path: &str) -> bool {
        self.rule_at(book, path).is_ok_and(|rule| {
            rule.limit.hidden || rule.limited_fields.iter().any(|field| field.limit.hidden)
        })
    }

    /// The choice with one rule or field set.
    pub fn with_rule(&self, book: &RuleBook, path: &str, value: Value) -> Result<Self, String> {
        let mut choice = self.clone();
        choice.set(book, path, value)?;
        Ok(choice)
    }

    /// Sets one rule or field, or changes nothing.
    pub fn set(&mut self, book: &RuleBook, path: &str, value: Value) -> Result<(), String> {
        let value = self.rule_at(book, path)?.admit(value)?;
        let rule = book.rule_of(path)?;
        self.overrides.retain(|other, _| {
            !is_within(other, path) || book.rule_of(other).is_ok_and(|of| of.name != rule.name)
        });
        if rule.part(&self.value(book, rule), path) != Some(&value) {
            self.overrides.insert(path.to_owned(), value);
        }
        Ok(())
    }

    /// The choice under another preset. Overrides stay, unless that preset sets the same thing.
    pub fn with_preset(&self, book: &RuleBook, preset: &str) -> Result<Self, String> {
        book.check_preset(preset)?;
        let mut choice = self.clone();
        if preset != self.preset {
            choice.preset = preset.to_owned();
            choice.overrides.retain(|path, _| {
                let Ok(rule) = book.rule_of(path) else { return true };
                let Some(value) = book.preset_value(preset, &rule.name) else { return true };
                *path != rule.name && rule.part(value, path) == rule.part(&rule.default, path)
            });
        }
        Ok(choice)
    }

    /// The choice without whatever the book does not allow.
    pub fn within(self, book: &RuleBook) -> Self {
        let mut allowed = Self::default();
        if book.check_preset(&self.preset).is_ok() {
            allowed.preset = self.preset;
        }
        for (path, value) in self.overrides {
            if allowed.rule_at(book, &path).is_ok_and(|rule| rule.admit(value.clone()).is_ok()) {
                allowed.overrides.insert(path, value);
            }
        }
        allowed
    }

    /// The choice after the file was edited: a value that was just edited is no longer overridden.
    pub fn after_edit(&self, old: &RuleBook, new: &RuleBook) -> Self {
        // When the preset itself comes or goes, its rules change value without being edited.
        let has_preset = |book: &RuleBook| book.check_preset(&self.preset).is_ok();
        let preset = if has_preset(old) && has_preset(new) { &self.preset } else { DEFAULT_PRESET };
        let written = |book: &RuleBook, path: &str| {
            let rule = book.rule_of(path).ok()?;
            rule.part(book.base(preset, rule), path).cloned()
        };
        let mut choice = self.clone();
        choice.overrides.retain(|path, _| match (written(old, path), written(new, path)) {
            (Some(before), Some(after)) => before == after,
            _ => true,
        });
        choice
    }

    /// Takes whatever differs between `old` and `new`, and keeps the rest.
    pub fn take_changes(&mut self, old: &Self, new: &Self) {
        if old.preset != new.preset {
            self.preset.clone_from(&new.preset);
        }
        self.overrides.retain(|path, _| {
            new.overrides.contains_key(path) || !old.overrides.contains_key(path)
        });
        for (path, value) in &new.overrides {
            if old.overrides.get(path) != Some(value) {
                self.overrides.insert(path.clone(), value.clone());
            }
        }
    }
}
