//! Writes the manual's page of calls.

use crate::description::{Entry, Form, Section, Typed};
use crate::stubs::joined;

/// `docs/api.md`.
pub fn manual(sections: &[Section]) -> String {
    let anchor = |section: &Section| section.title.to_lowercase().replace(' ', "-");
    let links = sections.iter().map(|section| format!("[{}](#{})", section.title, anchor(section)));
    let mut blocks = vec![
        "<!-- Made from sdk/api. Do not edit. -->\n# The Lua API".to_owned(),
        "Brackets mark what may be left out, and `→` what a call returns. `options` is a table, \
         whose fields\nare listed under the calls. `cartwheel new` gives your editor the same \
         text, with types."
            .to_owned(),
        links.collect::<Vec<_>>().join(" ·\n"),
    ];
    for section in sections {
        blocks.push(format!("## {}", section.title));
        blocks.extend(Some(section.about.clone()).filter(|about| !about.is_empty()));
        let entries = section.callbacks.iter().chain(&section.builtins).chain(&section.names);
        blocks.push(table("Name", entries.map(|entry| (usage(entry), &entry.help))));
        for (class, fields) in &section.types {
            let rows = fields.iter().map(|(field, help)| (field_usage(field), help));
            blocks.push(table(&heading(class, section), rows));
        }
    }
    blocks.join("\n\n") + "\n"
}

fn table<'a>(heading: &str, rows: impl Iterator<Item = (String, &'a String)>) -> String {
    let rows: String = rows.map(|(name, help)| format!("\n| {name} | {help} |")).collect();
    format!("| {heading} | Meaning |\n|---|---|{rows}")
}

/// Names a table's type by the calls that take or give it.
fn heading(class: &str, section: &Section) -> String {
    let uses = |entry: &&Entry| match &entry.form {
        Form::Function { parameters, results } => {
            parameters.iter().chain(results).any(|typed| typed.kind.starts_with(class))
        }
        Form::Value(_) => false,
    };
    let calls = section.names.iter().filter(uses).map(|entry| format!("`{}`", entry.name));
    let noun = if class.ends_with("Options") { "option of" } else { "field of an item from" };
    format!("`{class}`: {noun} {}", calls.collect::<Vec<_>>().join(", "))
}

/// `gfx.get(x, y[, z])` → `color`
fn usage(entry: &Entry) -> String {
    let Form::Function { parameters, results } = &entry.form else {
        return format!("`{}`", entry.name);
    };
    let (needed, optional) = parameters.split_at(parameters.partition_point(|p| !p.optional));
    let optional = match (needed, optional) {
        (_, []) => String::new(),
        ([], _) => format!("[{}]", joined(optional)),
        _ => format!("[, {}]", joined(optional)),
    };
    let call = format!("`{}({}{optional})`", entry.name, joined(needed));
    if results.is_empty() { call } else { format!("{call} → `{}`", joined(results)) }
}

/// A field's name, and the words that it may be.
fn field_usage(field: &Typed) -> String {
    if !field.kind.starts_with('"') {
        return format!("`{}`", field.name);
    }
    let choice = |kind: &str| match kind.split_once('.') {
        Some((_, class)) => format!("a {}", class.to_lowercase()),
        None => format!("`{kind}`"),
    };
    let choices: Vec<_> = field.kind.split('|').map(choice).collect();
    format!("`{}`: {}", field.name, choices.join(", "))
}
