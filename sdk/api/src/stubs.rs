//! Writes the description as LuaCATS stubs.

use std::collections::BTreeSet;

use crate::description::{Entry, Form, Section, Typed};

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
    let name = &entry.name;
    let mut text = comment(&entry.help);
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

pub fn joined(items: &[Typed]) -> String {
    items.iter().map(|item| &*item.name).collect::<Vec<_>>().join(", ")
}

/// Help text without its links into the manual.
pub fn without_links(help: &str) -> String {
    let mut help = help.split(" See [").next().unwrap_or_default().to_owned();
    while let Some((before, after)) = help.split_once("](") {
        let (start, label) = before.rsplit_once('[').unwrap();
        help = format!("{start}{label}{}", after.split_once(')').unwrap().1);
    }
    help
}

/// Help text as wrapped comment lines.
fn comment(help: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in without_links(help).split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("---{word}")),
        }
    }
    lines.join("\n") + "\n"
}
