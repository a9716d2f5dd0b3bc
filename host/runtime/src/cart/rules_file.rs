//! Reads `rules.toml`, and writes values back into it.

use cartwheel_core::rules::{DEFAULT_PRESET, Limit, Preset};
use cartwheel_core::{Choice, Fault, Files, Rule, RuleBook};
use cartwheel_sdk::Value;
use toml_edit::{DocumentMut, Item};

use super::document::{Document, Field, plain};
use crate::text;

/// The file's name.
pub const PATH: &str = "rules.toml";

/// The rule book. Every value, in presets too, is within its limits.
pub fn read(files: &Files) -> Result<RuleBook, Fault> {
    let document = Document::read(files, PATH)?;
    let (sections, values): (Vec<_>, Vec<_>) = document
        .fields()
        .into_iter()
        .partition(|field| ["limits", "presets"].contains(&field.name));
    let section = |name| {
        sections.iter().find(|field| field.name == name).map_or(Ok(Vec::new()), Field::fields)
    };

    let mut book = RuleBook::default();
    for field in &values {
        let (name, help) = (field.name.to_owned(), field.comment());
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
        }
    }
    for (rule, field) in book.rules.iter().zip(&values) {
        rule.admit(rule.default.clone()).map_err(|why| field.fault(why))?;
        if !declared_text.contains(&field.name) {
            check_quotes(field)?;
        }
    }
    for field in section("presets")? {
        let preset = preset(field, &book)?;
        book.presets.push(preset);
    }
    Ok(book)
}

/// Refuses quotes around a number or a switch: to Lua, `"false"` is true and `"3"` is not 3.
fn check_quotes(field: &Field) -> Result<(), Fault> {
    let (name, Some(text)) = (field.name, field.item.as_str()) else { return Ok(()) };
    let meant = match parse_value(&text.to_lowercase()) {
        Value::Bool(_) => "true or false",
        Value::Int(_) | Value::Float(_) if !text.contains(char::is_alphabetic) => "a number",
        _ => return Ok(()),
    };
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

/// The file's text with a choice's overrides written in: into the preset, or at the top level for
/// the default one. Comments, layout and line ends stay.
pub fn write(files: &Files, choice: &Choice) -> Result<String, Fault> {
    let bytes = files.read(PATH).map_err(|why| Fault::in_file(PATH, why))?;
    read(files)?.check_preset(&choice.preset).map_err(|why| Fault::in_file(PATH, why))?;
    let parsed = text::decode(PATH, bytes)?.parse::<DocumentMut>();
    let mut document = parsed.map_err(|error| Fault::in_file(PATH, error.message()))?;
    let table = match choice.preset.as_str() {
        DEFAULT_PRESET => document.as_item_mut(),
        preset => &mut document["presets"][preset],
    };
    for (name, value) in &choice.overrides {
        let mut value = toml_value(value);
        if let Some(old) = table.get(name).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        table[name] = Item::Value(value);
    }
    let text = document.to_string();
    Ok(if bytes.contains(&b'\r') { text.replace('\n', "\r\n") } else { text })
}

fn toml_value(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(on) => (*on).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::Bytes(bytes) => String::from_utf8_lossy(bytes).as_ref().into(),
        Value::Nil => false.into(),
        Value::List(items) => items.iter().map(toml_value).collect(),
        Value::Table(fields) => {
            let name = |key: &Value| key.as_str().map_or_else(|| key.to_string(), str::to_owned);
            fields.iter().map(|(key, value)| (name(key), toml_value(value))).collect()
        }
    }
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
            _ => {
                return Err(field.unknown(&[
                    "min",
                    "max",
                    "step",
                    "choices",
                    "text",
                    "restart",
                    "preference",
                ]));
            }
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

fn preset(section: Field, book: &RuleBook) -> Result<Preset, Fault> {
    if section.name == DEFAULT_PRESET {
        return Err(section.fault("the default preset is the top of the file; pick another name"));
    }
    let mut preset = Preset { name: section.name.to_owned(), ..Preset::default() };
    for field in section.fields()? {
        let value = field.value()?;
        let admitted = book.rules[rule_index(&field, book)?].admit(value);
        preset.values.insert(field.name.to_owned(), admitted.map_err(|why| field.fault(why))?);
    }
    Ok(preset)
}
