//! What `rules.toml` says: the rules, their limits and the presets.

use std::collections::BTreeMap;

use cartwheel_sdk::Value;

use super::Rule;
use crate::did_you_mean;

/// The name of the preset that overrides nothing.
pub const DEFAULT_PRESET: &str = "default";

/// A cart's rules and presets, in the file's order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleBook {
    /// The rules.
    pub rules: Vec<Rule>,
    /// The presets, apart from the default one.
    pub presets: Vec<Preset>,
}

/// A named set of values that override the top level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    /// Its name.
    pub name: String,
    /// The preset that it starts from.
    pub extends: String,
    /// The rules that it or that preset overrides, each with its whole value.
    pub values: BTreeMap<String, Value>,
}

impl RuleBook {
    /// A rule's place in [`RuleBook::rules`], or a message that offers the right name.
    pub fn index(&self, name: &str) -> Result<usize, String> {
        let names = || self.rules.iter().map(|rule| &rule.name);
        let found = names().position(|known| known == name);
        found.ok_or_else(|| format!("no rule \"{name}\"{}", did_you_mean(name, names())))
    }

    /// A rule, if the book has it.
    pub fn find(&self, name: &str) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.name == name)
    }

    /// A rule, or a message that offers the right name.
    pub fn rule(&self, name: &str) -> Result<&Rule, String> {
        Ok(&self.rules[self.index(name)?])
    }

    /// The rule that a path such as `speed` or `hero.speed` lies in.
    pub fn rule_of(&self, path: &str) -> Result<&Rule, String> {
        let mut name = path;
        loop {
            if let Some(rule) = self.find(name) {
                return Ok(rule);
            }
            match name.rsplit_once('.') {
                Some((parent, _)) => name = parent,
                None => return self.rule(name),
            }
        }
    }

    /// The names of the presets, the default one first.
    pub fn preset_names(&self) -> Vec<&str> {
        let named = self.presets.iter().map(|preset| preset.name.as_str());
        std::iter::once(DEFAULT_PRESET).chain(named).collect()
    }

    /// Refuses a name that is no preset's.
    pub fn check_preset(&self, name: &str) -> Result<(), String> {
        let names = self.preset_names();
        if names.contains(&name) {
            return Ok(());
        }
        Err(format!("no preset \"{name}\"; the presets are {}", names.join(", ")))
    }

    /// The value that a preset gives a rule, if it overrides it.
    pub fn preset_value(&self, preset: &str, rule: &str) -> Option<&Value> {
        self.presets.iter().find(|known| known.name == preset)?.values.get(rule)
    }

    /// A rule's value under a preset, before the player's own changes.
    pub fn base<'a>(&'a self, preset: &str, rule: &'a Rule) -> &'a Value {
        self.preset_value(preset, &rule.name).unwrap_or(&rule.default)
    }
}
