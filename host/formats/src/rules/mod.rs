//! Reads `rules.toml`.

mod splice;
mod writer;

use cartwheel_core::rules::{DEFAULT_PRESET, Limit, Preset};
use cartwheel_core::{Fault, Files, Rule, RuleBook, suggest_or_list};
use cartwheel_sdk::Value;

use super::document::{Document, Field, plain};

pub use writer::write;

/// The file's name.
pub const PATH: &str = "rules.toml";

const SECTIONS: [&str; 2] = ["limits", "presets"];
const LIMIT_NAMES: [&str; 7] = ["min", "max", "step", "choices", "text", "restart", "preference"];

/// The rule book. Every value, in presets too, is within its limits.
pub fn read(files: &Files) -> Result<RuleBook, Fault> {
    read_noting_slips(files, &mut Vec::new())
}

/// As [`read`], and adds whatever in the file cannot do what was meant to `slips`.
pub(super) fn read_noting_slips(files: &Files, slips: &mut Vec<Fault>) -> Result<RuleBook, Fault> {
    let document = Document::read(files, PATH)?;
    let (sections, values): (Vec<_>, Vec<_>) =
        document.fields().into_iter().partition(|field| SECTIONS.contains(&field.name));
    let section = |name| {
        sections.iter().find(|field| field.name == name).map_or(Ok(Vec::new()), Field::fields)
    };

    let mut book = RuleBook::default();
    for field in &values {
        let name = field.name.to_owned();
        let help = field.comment();
        book.rules.push(Rule { name, help, default: field.value()?, limit: Limit::default() });
    }
    let mut declared_text = Vec::new();
    for field in section("limits")? {
        let index = rule_index(&field, &book)?;
        book.rules[index].limit = limit(field)?;
        for setting in field.fields()? {
            if setting.name == "choices" || setting.name == "text" && setting.boolean()? {
                declared_text.push(field.name);
            }
            slips.extend(idle_limit(setting, &book.rules[index]));
        }
    }
    for (rule, field) in book.rules.iter().zip(&values) {
        rule.admit(rule.default.clone()).map_err(|why| field.fault(why))?;
        if !declared_text.contains(&field.name) {
            check_quotes(field)?;
        }
        slips.extend(misspelt_section(*field, &book));
    }
    for field in section("presets")? {
        let preset = preset(field, &book, slips)?;
        book.presets.push(preset);
    }
    Ok(book)
}

/// What a piece of text would be without its quotes, if that is a number or a switch.
pub(super) fn looks_like(text: &str) -> Option<&'static str> {
    match parse_value(&text.to_lowercase()) {
        Value::Bool(_) => Some("true or false"),
        Value::Int(_) | Value::Float(_) if !text.contains(char::is_alphabetic) => Some("a number"),
        _ => None,
    }
}

/// Refuses quotes around a number or a switch: to Lua, `"false"` is true and `"3"` is not 3.
fn check_quotes(field: &Field) -> Result<(), Fault> {
    let name = field.name;
    let Some(text) = field.item.as_str() else { return Ok(()) };
    let Some(meant) = looks_like(text) else { return Ok(()) };
    Err(field.fault(format!(
        "{name} must be {meant}, not \"{text}\" (remove the quotes); if it is meant as text, add \
         {name} = {{ text = true }} under [limits]"
    )))
}

/// The value in `--set RULE=VALUE`. Text needs no quotes.
pub fn parse_setting(rule: &Rule, text: &str) -> Value {
    match parse_value(text) {
        value if rule.default.as_str().is_some() && value.as_str().is_none() => {
            Value::Text(text.to_owned())
        }
        value => value,
    }
}

fn parse_value(text: &str) -> Value {
    let value = text.trim().parse().ok().and_then(|value| plain(&value).ok());
    value.unwrap_or_else(|| Value::Text(text.to_owned()))
}

fn limit(rule: Field) -> Result<Limit, Fault> {
    let mut limit = Limit::default();
    for field in rule.fields()? {
        match field.name {
            "min" => limit.min = Some(field.number()?),
            "max" => limit.max = Some(field.number()?),
            "step" if field.number()? <= 0.0 => return Err(field.expected("above 0")),
            "step" => limit.step = Some(field.number()?),
            "choices" => limit.choices = field.list()?,
            "text" => {}
            "restart" => limit.restart = field.boolean()?,
            "preference" => limit.preference = field.boolean()?,
            _ => return Err(field.unknown(&LIMIT_NAMES)),
        }
    }
    match (limit.min, limit.max) {
        (Some(min), Some(max)) if min > max => {
            Err(rule.fault(format!("{}: min {min} is above max {max}", rule.name)))
        }
        _ => Ok(limit),
    }
}

/// The rule that a line under `[limits]` or a preset names.
fn rule_index(field: &Field, book: &RuleBook) -> Result<usize, Fault> {
    let advice = "; a new rule goes at the top of the file, above every [section]";
    book.index(field.name)
        .map_err(|why| field.fault(if why.ends_with('?') { why } else { why + advice }))
}

fn preset(section: Field, book: &RuleBook, slips: &mut Vec<Fault>) -> Result<Preset, Fault> {
    if section.name == DEFAULT_PRESET {
        return Err(section.fault("the default preset is the top of the file; pick another name"));
    }
    let mut preset = Preset { name: section.name.to_owned(), ..Preset::default() };
    for field in section.fields()? {
        let rule = &book.rules[rule_index(&field, book)?];
        let value = merge(&rule.default, field, &rule.name, slips)?;
        let admitted = rule.admit(value).map_err(|why| field.fault(why))?;
        preset.values.insert(field.name.to_owned(), admitted);
    }
    Ok(preset)
}

/// What a preset's `field` makes of `base`, the value of the rule or rule's field at `path`.
fn merge(base: &Value, field: Field, path: &str, slips: &mut Vec<Fault>) -> Result<Value, Fault> {
    if !field.is_written_by_field() {
        return field.value();
    }
    let known = match base {
        Value::Table(known) => known.as_slice(),
        _ => &[],
    };
    let mut merged = known.to_vec();
    for part in field.fields()? {
        let name = part.name;
        match known.iter().position(|(key, _)| key.as_str() == Some(name)) {
            Some(at) => merged[at].1 = merge(&known[at].1, part, &format!("{path}.{name}"), slips)?,
            None => {
                let names = known.iter().filter_map(|(key, _)| key.as_str());
                let hint = suggest_or_list(name, "fields", names);
                slips.push(part.fault(format!("{path} has no field \"{name}\"{hint}")));
                merged.push((Value::Text(name.to_owned()), part.value()?));
            }
        }
    }
    Ok(Value::Table(merged))
}

/// The complaint about a setting under `[limits]` that can do nothing for its rule.
fn idle_limit(setting: Field, rule: &Rule) -> Option<Fault> {
    let name = &rule.name;
    let message = match setting.name {
        "text" if setting.item.as_bool() == Some(true) && rule.default.as_str().is_none() => {
            format!("{name} is marked as text, but it is {}", rule.default.kind())
        }
        "choices" if rule.limit.choices.is_empty() => format!("{name} has no choices in its list"),
        "choices" => {
            let mut choices = rule.limit.choices.iter();
            let why = choices.find_map(|choice| rule.admit(choice.clone()).err())?;
            format!("one of these choices can never be picked: {why}")
        }
        _ => return None,
    };
    Some(setting.fault(message))
}

/// The complaint about a table that was meant as `[limits]` or `[presets]`, and so became a rule.
/// A like name is not enough: `[lights]` and `[presents]` are good names for rules.
fn misspelt_section(table: Field, book: &RuleBook) -> Option<Fault> {
    let name = table.name.to_lowercase();
    let meant = SECTIONS.into_iter().find(|meant| strsim::osa_distance(&name, meant) <= 2)?;
    let entries = table.fields().ok()?;
    let is_rule = |field: &Field| field.name != table.name && book.find(field.name).is_some();
    let belongs_in_entry = |field: &Field| match meant {
        "limits" => LIMIT_NAMES.contains(&field.name),
        _ => is_rule(field),
    };
    let is_like_the_section = |entry: &Field| match entry.fields() {
        Ok(inside) => meant.starts_with(&name) || inside.iter().any(belongs_in_entry),
        Err(_) => meant.starts_with(&name) && is_rule(entry),
    };
    let message = format!("this makes a rule named \"{}\"; did you mean [{meant}]?", table.name);
    entries.iter().any(is_like_the_section).then(|| table.fault(message))
}
