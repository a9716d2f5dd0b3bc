//! Writes the player's changes into `rules.toml`, and touches nothing else in it.

use std::collections::BTreeMap;

use cartwheel_core::rules::DEFAULT_PRESET;
use cartwheel_core::{Choice, Fault, Files, Rule};
use cartwheel_sdk::Value;
use toml_edit::Item;

use super::PATH;
use super::splice::{Splicer, Table};
use crate::document::{Document, plain};
use crate::rules;

type Fields = [(Value, Value)];

/// The file with a choice's overrides written in: into the preset, or at the top level for the
/// default one. The result loads, and gives exactly those values.
pub fn write(files: &Files, choice: &Choice) -> Result<Vec<u8>, Fault> {
    let refuse = |why: String| Fault::in_file(PATH, why);
    let bytes = files.read(PATH).map_err(refuse)?;
    let book = rules::read(files)?;
    book.check_preset(&choice.preset).map_err(refuse)?;

    let mut values = BTreeMap::new();
    for (path, value) in &choice.overrides {
        choice.rule_at(&book, path).and_then(|rule| rule.admit(value.clone())).map_err(refuse)?;
        let rule = book.rule_of(path).map_err(refuse)?;
        values.entry(&rule.name).or_insert_with(|| choice.value(&book, rule));
    }
    let written_preset = book.presets.iter().find(|preset| preset.name == choice.preset);
    let parent = written_preset.map_or(DEFAULT_PRESET, |preset| &preset.extends);

    let document = Document::read(files, PATH)?;
    let mut splicer = Splicer::new(&document);
    let root = splicer.root();
    let preset = splicer.enter(&splicer.enter(&root, "presets"), &choice.preset);
    let limits = splicer.enter(&root, "limits");
    for (name, value) in &values {
        let rule = book.rule(name).map_err(refuse)?;
        if choice.preset == DEFAULT_PRESET {
            set(&mut splicer, &root, name, value, None);
            declare_text(&mut splicer, &limits, rule, value);
        } else {
            // A field whose path is one key in quotes would be set on top of what is written here.
            for key in preset.names() {
                if key != *name && book.rule_of(key).is_ok_and(|of| of.name == **name) {
                    splicer.remove(&preset, key);
                }
            }
            set(&mut splicer, &preset, name, value, Some(book.base(parent, rule)));
        }
    }
    let written = splicer.apply_to(bytes);

    // TOML cannot hold every value that a cart can set, such as a table with numbers for keys.
    let new_book = rules::read(&files.with(PATH, written.as_slice())).map_err(|fault| {
        refuse(format!("it would not load with these values: {}", fault.message))
    })?;
    for (name, value) in &values {
        let is_kept = |rule| same(new_book.base(&choice.preset, rule), value);
        if !new_book.find(name).is_some_and(is_kept) {
            return Err(refuse(format!("{name} = {value} cannot be written in this file")));
        }
    }
    Ok(written)
}

/// The file with these rules marked `restart`.
pub fn write_restart(files: &Files, names: &[&str]) -> Result<Vec<u8>, Fault> {
    let bytes = files.read(PATH).map_err(|why| Fault::in_file(PATH, why))?;
    let document = Document::read(files, PATH)?;
    let mut splicer = Splicer::new(&document);
    let limits = splicer.enter(&splicer.root(), "limits");
    for name in names {
        switch_on(&mut splicer, &limits, name, "restart");
    }
    Ok(splicer.apply_to(bytes))
}

/// A value as it is written after `--set RULE=`, or in a file.
pub fn setting_text(value: &Value) -> String {
    toml_value(value).to_string()
}

/// Gives a field of `table` a value. In a preset, `inherited` is what it has when left unwritten.
fn set(splicer: &mut Splicer, table: &Table, name: &str, value: &Value, inherited: Option<&Value>) {
    let item = table.get(name);
    if item.is_none() && inherited.is_some_and(|inherited| same(inherited, value)) {
        return;
    }
    if let Some(whole) = item.and_then(Item::as_value).filter(|whole| !is_dotted(whole)) {
        return replace(splicer, whole, value);
    }
    match (value, item) {
        (Value::Table(fields), _) if can_go_by_field(fields, item, inherited) => {
            let inner = splicer.enter(table, name);
            set_fields(splicer, &inner, fields, inherited);
        }
        (Value::List(items), Some(Item::ArrayOfTables(tables)))
            if items.len() == tables.len()
                && items.iter().all(|item| matches!(item, Value::Table(_))) =>
        {
            for (inner, item) in splicer.enter_each(table, name).iter().zip(items) {
                if let Value::Table(fields) = item {
                    set_fields(splicer, inner, fields, None);
                }
            }
        }
        _ => {
            splicer.remove(table, name);
            splicer.insert(table, name, &toml_value(value));
        }
    }
}

/// Whether a table can be written as dotted keys, or under the header that it has.
fn can_go_by_field(fields: &Fields, item: Option<&Item>, inherited: Option<&Value>) -> bool {
    match inherited {
        // Merging cannot drop a field, and one that it adds is a slip.
        Some(Value::Table(known)) => same_keys(known, fields),
        Some(_) => false,
        None => item.is_some_and(Item::is_table_like) && !fields.is_empty(),
    }
}

fn set_fields(splicer: &mut Splicer, table: &Table, fields: &Fields, inherited: Option<&Value>) {
    for name in table.names() {
        if !fields.iter().any(|(key, _)| key.as_str() == Some(name)) {
            splicer.remove(table, name);
        }
    }
    for (key, value) in fields {
        let name = key_name(key);
        set(splicer, table, &name, value, inherited.map(|inherited| inherited.field(&name)));
    }
}

/// Changes a value that is written in one piece. Of a list or table that keeps its shape, only the
/// parts that differ change, so that the comments between them stay.
fn replace(splicer: &mut Splicer, old: &toml_edit::Value, new: &Value) {
    let Ok(old_value) = plain(old) else { return };
    match (old, &old_value, new) {
        _ if same(&old_value, new) => {}
        (toml_edit::Value::Array(olds), _, Value::List(news)) if olds.len() == news.len() => {
            for (old, new) in olds.iter().zip(news) {
                replace(splicer, old, new);
            }
        }
        (toml_edit::Value::InlineTable(table), Value::Table(olds), Value::Table(news))
            if same_keys(olds, news) =>
        {
            for (name, old) in table {
                replace(splicer, old, new.field(name));
            }
        }
        _ => splicer.replace(old, &toml_value(new)),
    }
}

/// Adds `text = true` to the limits of a rule whose new text would be refused as a quoted number.
fn declare_text(splicer: &mut Splicer, limits: &Table, rule: &Rule, value: &Value) {
    let is_ambiguous = value.as_str().and_then(rules::looks_like).is_some();
    if is_ambiguous && rule.limit.choices.is_empty() {
        switch_on(splicer, limits, &rule.name, "text");
    }
}

fn switch_on(splicer: &mut Splicer, limits: &Table, rule: &str, setting: &str) {
    if limits.get(rule).is_some() {
        let limit = splicer.enter(limits, rule);
        set(splicer, &limit, setting, &Value::Bool(true), None);
    } else {
        splicer.insert(limits, rule, &[(setting, true)].into_iter().collect());
    }
}

fn is_dotted(value: &toml_edit::Value) -> bool {
    value.as_inline_table().is_some_and(toml_edit::InlineTable::is_dotted)
}

/// Equality that ignores the order of a table's fields, which Lua does not keep.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Table(ours), Value::Table(theirs)) => {
            let matches = |(key, value): &(Value, Value)| same(value, b.field(&key_name(key)));
            same_keys(ours, theirs) && ours.iter().all(matches)
        }
        (Value::List(ours), Value::List(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| same(a, b))
        }
        _ => a == b,
    }
}

fn same_keys(a: &Fields, b: &Fields) -> bool {
    a.len() == b.len() && a.iter().all(|(key, _)| b.iter().any(|(other, _)| key == other))
}

fn key_name(key: &Value) -> String {
    key.as_str().map_or_else(|| key.to_string(), str::to_owned)
}

fn toml_value(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(on) => (*on).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(toml_value).collect(),
        Value::Table(fields) => {
            fields.iter().map(|(key, value)| (key_name(key), toml_value(value))).collect()
        }
        // TOML has neither. They do not read back the same, so `write` refuses them.
        Value::Bytes(_) | Value::Nil => "".into(),
    }
}
