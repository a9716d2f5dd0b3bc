//! Writes the description as LuaCATS stubs and as the manual's page.

use std::collections::BTreeSet;

use super::description::{Entry, Form, Section, Typed};

const WIDTH: usize = 100;

/// A LuaCATS definition file.
pub fn stubs(sections: &[Section]) -> String {
    let mut blocks = vec!["---@meta\n-- Made from Cartwheel's sdk/api. Do not edit.".to_owned()];
    let names = || sections.iter().flat_map(|section| &section.names);
    let handles: Vec<_> = sections.iter().flat_map(|section| &section.handles).collect();
    let is_handle = |owner: &str| handles.iter().any(|(handle, _)| handle == owner);

    let owners: BTreeSet<_> = names().filter_map(owner).collect();
    for library in owners.iter().filter(|owner| !is_handle(owner)) {
        blocks.push(format!("---@class {library}\n{}{library} = {{}}", fields(library, names())));
    }
    for (handle, class) in &handles {
        blocks.push(format!("---@class {class}\n{}local {handle} = {{}}", fields(handle, names())));
    }
    for section in sections {
        blocks
            .extend(section.aliases.iter().map(|(name, kind)| format!("---@alias {name} {kind}")));
        for (class, fields) in &section.types {
            let fields = fields.iter().map(|(field, help)| {
                format!("{}---@field {} {}\n", comment(help), marked(field), field.kind)
            });
            let block = format!("---@class {class}\n{}", fields.collect::<String>());
            blocks.push(block.trim_end().to_owned());
        }
        blocks.extend(section.callbacks.iter().map(callback));
        blocks.extend(section.builtins.iter().chain(&section.names).filter_map(definition));
    }
    blocks.join("\n\n") + "\n"
}

fn owner(entry: &Entry) -> Option<&str> {
    Some(entry.name.split_once(['.', ':'])?.0)
}

fn marked(typed: &Typed) -> String {
    format!("{}{}", typed.name, if typed.optional { "?" } else { "" })
}

fn fields<'a>(holder: &str, entries: impl Iterator<Item = &'a Entry>) -> String {
    let field = |entry: &Entry| match (&entry.form, entry.name.split_once('.')) {
        (Form::Value(kind), Some((owner, name))) if owner == holder => {
            Some(format!("{}---@field {name} {kind}\n", comment(&entry.help)))
        }
        _ => None,
    };
    entries.filter_map(field).collect()
}

/// A variable and not a function, since a cart that defines it would be told of a duplicate.
fn callback(entry: &Entry) -> String {
    let gives = matches!(&entry.form, Form::Function { results, .. } if !results.is_empty());
    let result = if gives { ": any" } else { "" };
    format!("{}---@type fun(){result}\n{} = nil", comment(&entry.help), entry.name)
}

fn definition(entry: &Entry) -> Option<String> {
    let (name, mut text) = (&entry.name, comment(&entry.help));
    match &entry.form {
        Form::Value(_) if owner(entry).is_some() => None,
        Form::Value(kind) => Some(format!("{text}---@type {kind}\n{name} = {{}}")),
        Form::Function { parameters, results } => {
            for parameter in parameters {
                text += &format!("---@param {} {}\n", marked(parameter), parameter.kind);
            }
            for result in results {
                text += &format!("---@return {} {}\n", result.kind, result.name);
            }
            Some(format!("{text}function {name}({}) end", joined(parameters)))
        }
    }
}

fn joined(items: &[Typed]) -> String {
    items.iter().map(|item| &*item.name).collect::<Vec<_>>().join(", ")
}

/// Help text as wrapped comment lines, without its links into the manual.
fn comment(help: &str) -> String {
    let mut help = help.split(" See [").next().unwrap_or_default().to_owned();
    while let Some((before, after)) = help.split_once("](") {
        let (start, label) = before.rsplit_once('[').unwrap();
        help = format!("{start}{label}{}", after.split_once(')').unwrap().1);
    }
    let mut lines: Vec<String> = Vec::new();
    for word in help.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("---{word}")),
        }
    }
    lines.join("\n") + "\n"
}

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
