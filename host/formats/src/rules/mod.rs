//! Reads `rules.toml`.

mod limits;
mod preset_file;
mod presets;
pub(crate) mod splice;
mod writer;

use std::collections::BTreeMap;

use cartwheel_core::{Fault, Files, Rule, RuleBook};
use cartwheel_sdk::Value;

use super::document::{Document, Field, plain};

pub use preset_file::PresetFile;
pub use writer::{setting_text, write, write_restart};

/// The file's name.
pub const PATH: &str = "rules.toml";

const SECTIONS: [&str; 2] = ["limits", "presets"];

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
        let mut rule = Rule { name, help, default: field.value()?, ..Rule::default() };
        note_comments(*field, field.name, &mut rule.field_help);
        book.rules.push(rule);
    }
    let mut declared_text = Vec::new();
    for field in section("limits")? {
        if limits::read(field, field.name, &mut book, slips)? {
            declared_text.push(field.name);
        }
    }
    for (rule, field) in book.rules.iter().zip(&values) {
        rule.admit(rule.default.clone()).map_err(|why| field.fault(why))?;
        if !declared_text.contains(&field.name) {
            check_quotes(field)?;
        }
        slips.extend(misspelt_section(*field, &book));
    }
    book.presets = presets::read(&section("presets")?, &book, slips)?;
    Ok(book)
}

/// Adds the comments above a table's fields, at any depth, to `help`.
fn note_comments(table: Field, path: &str, help: &mut BTreeMap<String, String>) {
    if !table.is_written_by_field() {
        return;
    }
    for field in table.fields().unwrap_or_default() {
        let path = format!("{path}.{}", field.name);
        note_comments(field, &path, help);
        let comment = field.comment();
        if !comment.is_empty() {
            help.insert(path, comment);
        }
    }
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

/// The rule that a line under `[limits]` or a preset names.
fn rule_named<'a>(field: &Field, path: &str, book: &'a RuleBook) -> Result<&'a Rule, Fault> {
    let advice = "; a new rule goes at the top of the file, above every [section]";
    book.rule_of(path)
        .map_err(|why| field.fault(if why.ends_with('?') { why } else { why + advice }))
}

/// The complaint about a table that was meant as `[limits]` or `[presets]`, and so became a rule.
/// A like name is not enough: `[lights]` and `[presents]` are good names for rules.
fn misspelt_section(table: Field, book: &RuleBook) -> Option<Fault> {
    let name = table.name.to_lowercase();
    let meant = SECTIONS.into_iter().find(|meant| strsim::osa_distance(&name, meant) <= 2)?;
    let entries = table.fields().ok()?;
    let is_rule = |field: &Field| field.name != table.name && book.find(field.name).is_some();
    let belongs_in_entry = |field: &Field| match meant {
        "limits" => limits::NAMES.contains(&field.name),
        _ => is_rule(field),
    };
    let is_like_the_section = |entry: &Field| match entry.fields() {
        Ok(inside) => meant.starts_with(&name) || inside.iter().any(belongs_in_entry),
        Err(_) => meant.starts_with(&name) && is_rule(entry),
    };
    let message = format!("this makes a rule named \"{}\"; did you mean [{meant}]?", table.name);
    entries.iter().any(is_like_the_section).then(|| table.fault(message))
}
