//! What `rules.toml` says: the rules, their limits and the presets.

use std::collections::BTreeMap;

use cartwheel_sdk::Value;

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

/// One rule.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    /// Its name.
    pub name: String,
    /// The comment above it.
    pub help: String,
    /// Its value at the top level of the file.
    pub default: Value,
    /// What it may be, and when a change applies.
    pub limit: Limit,
}

/// A rule's entry under `[limits]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Limit {
    /// The least that a number may be.
    pub min: Option<f64>,
    /// The most that a number may be.
    pub max: Option<f64>,
    /// How far the panel moves a number. A whole step allows only whole numbers.
    pub step: Option<f64>,
    /// The only values allowed, unless empty.
    pub choices: Vec<Value>,
    /// Whether a change waits for the next game.
    pub restart: bool,
    /// Whether a change leaves scores unmarked.
    pub preference: bool,
}

/// A named set of values that override the top level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset {
    /// Its name.
    pub name: String,
    /// The rules that it overrides, each with its whole value.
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

impl Rule {
    /// The value as the rule would hold it, or why it may not.
    pub fn admit(&self, value: Value) -> Result<Value, String> {
        let name = &self.name;
        let limit = &self.limit;
        let value = match (whole_numbers(value)?, &self.default) {
            // Lua cannot tell an empty list from an empty table.
            (Value::List(items), Value::Table(_)) if items.is_empty() => Value::Table(Vec::new()),
            (Value::Table(fields), Value::List(_)) if fields.is_empty() => Value::List(Vec::new()),
            (value, _) => value,
        };
        let numeric = limit.min.or(limit.max).or(limit.step).is_some();
        let kind = if numeric { Value::Int(0).kind() } else { self.default.kind() };
        if value.kind() != kind {
            let quoted = value.as_str().is_some_and(|text| {
                text.trim().parse::<f64>().is_ok() || text.parse::<bool>().is_ok()
            });
            let hint = if quoted { " (remove the quotes)" } else { "" };
            return Err(format!("{name} must be {kind}, not {value}{hint}"));
        }
        if !limit.choices.is_empty() && !limit.choices.contains(&value) {
            let choices: Vec<_> = limit.choices.iter().map(Value::to_string).collect();
            return Err(format!("{name} must be one of {}, not {value}", choices.join(", ")));
        }
        let Some(number) = value.as_f64() else { return Ok(value) };
        let whole = |bound: f64| bound.fract() == 0.0;
        match (limit.min, limit.max) {
            (Some(min), _) if number < min => {
                Err(format!("{name} must be at least {min}, not {value}"))
            }
            (_, Some(max)) if number > max => {
                Err(format!("{name} must be at most {max}, not {value}"))
            }
            (min, _)
                if limit.step.is_some_and(whole) && min.is_none_or(whole) && !whole(number) =>
            {
                Err(format!("{name} must be a whole number, like its step, not {value}"))
            }
            _ => Ok(value),
        }
    }
}

/// Makes every whole number an integer, at any depth, and refuses those that are not finite.
fn whole_numbers(value: Value) -> Result<Value, String> {
    Ok(match value {
        Value::Float(number) if !number.is_finite() => {
            return Err(format!("a rule cannot be {number}"));
        }
        Value::Float(number) => Value::number(number),
        Value::List(items) => {
            Value::List(items.into_iter().map(whole_numbers).collect::<Result<_, _>>()?)
        }
        Value::Table(fields) => {
            let fields = fields.into_iter().map(|(key, value)| Ok((key, whole_numbers(value)?)));
            Value::Table(fields.collect::<Result<_, String>>()?)
        }
        other => other,
    })
}
