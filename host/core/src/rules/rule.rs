//! One rule: what it may be, and the fields of one that is a table or a list.

use std::collections::BTreeMap;

use cartwheel_sdk::Value;

use crate::suggest_or_list;

/// One rule, or a field of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    /// Its name. A field has a path, such as `hero.speed`.
    pub name: String,
    /// The comment above it.
    pub help: String,
    /// Its value at the top level of the file.
    pub default: Value,
    /// What it may be, and when a change applies.
    pub limit: Limit,
    /// The fields, at any depth, that have limits of their own.
    pub limited_fields: Vec<Rule>,
    /// The comments above its fields, by path.
    pub field_help: BTreeMap<String, String>,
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
    /// Whether only a console with the tools shows it.
    pub hidden: bool,
    /// What the panel calls it.
    pub label: Option<String>,
    /// The heading that the panel lists it under.
    pub group: Option<String>,
}

impl Rule {
    /// The part of this rule's `value` that lies at `path`. The rule's own name gives all of it.
    pub fn part<'a>(&self, value: &'a Value, path: &str) -> Option<&'a Value> {
        let mut part = value;
        for index in self.route(value, path)? {
            part = match part {
                Value::Table(fields) => &fields[index].1,
                Value::List(items) => &items[index],
                _ => return None,
            };
        }
        Some(part)
    }

    /// Replaces that part, if `value` has it.
    pub fn set_part(&self, value: &mut Value, path: &str, new: Value) {
        let Some(route) = self.route(value, path) else { return };
        let mut part = value;
        for index in route {
            part = match part {
                Value::Table(fields) => &mut fields[index].1,
                Value::List(items) => &mut items[index],
                _ => return,
            };
        }
        *part = new;
    }

    /// A field of `value` as a rule of its own, or a message that offers the right name.
    pub fn field(&self, value: &Value, path: &str) -> Result<Self, String> {
        let Some(part) = self.part(value, path) else { return Err(self.no_field(value, path)) };
        let mut field = Self { name: path.to_owned(), default: part.clone(), ..Self::default() };
        field.help = self.field_help.get(path).cloned().unwrap_or_default();
        for limited in &self.limited_fields {
            if limited.name == path {
                field.limit = limited.limit.clone();
            } else if is_within(&limited.name, path) {
                field.limited_fields.push(limited.clone());
            }
        }
        for outer in self.limited_fields.iter().chain([self]) {
            if is_within(path, &outer.name) {
                field.limit.restart |= outer.limit.restart;
                field.limit.preference |= outer.limit.preference;
                field.limit.hidden |= outer.limit.hidden;
            }
        }
        Ok(field)
    }

    /// `new`, but as `old` wherever the limit of the rule or of a field `keeps` that.
    pub fn keeping(&self, old: &Value, new: &Value, keeps: fn(&Limit) -> bool) -> Value {
        if keeps(&self.limit) {
            return old.clone();
        }
        let mut value = new.clone();
        for field in self.limited_fields.iter().filter(|field| keeps(&field.limit)) {
            if let Some(part) = self.part(old, &field.name) {
                self.set_part(&mut value, &field.name, part.clone());
            }
        }
        value
    }

    /// Whether two values differ by more than the player's preferences.
    pub fn changes_play(&self, old: &Value, new: &Value) -> bool {
        old != new && self.keeping(old, new, |limit| limit.preference) != *old
    }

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
        for field in &self.limited_fields {
            if let Some(part) = self.part(&value, &field.name) {
                field.admit(part.clone())?;
            }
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

    /// The place of each field on the way to `path`. The items of a list count from 1.
    fn route(&self, mut value: &Value, path: &str) -> Option<Vec<usize>> {
        let mut rest = path.strip_prefix(&self.name)?;
        let mut route = Vec::new();
        while !rest.is_empty() {
            rest = rest.strip_prefix('.')?;
            let (index, name_length) = match value {
                Value::Table(fields) => {
                    // A field's own name may hold dots, so the longest name that fits is taken.
                    let names = fields.iter().map(|(key, _)| key.as_str()).enumerate();
                    let fitting = names.filter_map(|(index, name)| {
                        name.filter(|name| is_within(rest, name)).map(|name| (index, name.len()))
                    });
                    let found = fitting.max_by_key(|(_, length)| *length)?;
                    value = &fields[found.0].1;
                    found
                }
                Value::List(items) => {
                    let number = rest.split('.').next()?;
                    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
                    value = items.get(index)?;
                    (index, number.len())
                }
                _ => return None,
            };
            route.push(index);
            rest = &rest[name_length..];
        }
        Some(route)
    }

    fn no_field(&self, value: &Value, path: &str) -> String {
        let mut missing = path;
        while let Some((parent, name)) = missing.rsplit_once('.') {
            match self.part(value, parent) {
                Some(Value::Table(fields)) => {
                    let names = fields.iter().filter_map(|(key, _)| key.as_str());
                    let hint = suggest_or_list(name, "fields", names);
                    return format!("{parent} has no field \"{name}\"{hint}");
                }
                Some(Value::List(items)) => {
                    return format!("{parent} has items 1 to {}, not \"{name}\"", items.len());
                }
                Some(other) => return format!("{parent} is {}, and has no fields", other.kind()),
                None => missing = parent,
            }
        }
        format!("no rule \"{path}\"")
    }
}

/// Whether `path` is `outer` itself or one of its fields.
pub fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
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
