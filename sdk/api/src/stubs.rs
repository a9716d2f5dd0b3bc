//! Writes the description as LuaCATS stubs.

use std::collections::BTreeSet;

use crate::description::{Entry, Example, Form, Section};
use crate::text::comment;

/// A LuaCATS definition file.
pub fn stubs(sections: &[Section]) -> String {
    let mut blocks = vec!["---@meta\n-- Made from Cartwheel's sdk/api. Do not edit.".to_owned()];
    let names = sections.iter().flat_map(|section| &section.names);
    let handles: Vec<_> = sections.iter().flat_map(|section| &section.handles).collect();
    let is_handle = |owner: &str| handles.iter().any(|(handle, _)| handle == owner);

    let owners: BTreeSet<_> = names.filter_map(owner).collect();
    for library in owners.iter().filter(|owner| !is_handle(owner)) {
        blocks.push(format!("---@class {library}\n{}{library} = {{}}", fields(library, sections)));
    }
    for (handle, class) in &handles {
        blocks
            .push(format!("---@class {class}\n{}local {handle} = {{}}", fields(handle, sections)));
    }
    for section in sections {
        for (name, kind) in &section.aliases {
            blocks.push(format!("---@alias {name} {kind}"));
        }
        for (class, fields) in &section.types {
            let mut block = format!("---@class {class}");
            for (field, help) in fields {
                let help = comment(help, "---");
                block += &format!("\n{help}---@field {} {}", field.marked_name(), field.kind);
            }
            blocks.push(block);
        }
        for (entry, help) in entries_with_help(section) {
            if section.callbacks.iter().any(|callback| callback.name == entry.name) {
                blocks.push(callback(entry, &help));
            } else {
                blocks.extend(definition(entry, help));
            }
        }
    }
    blocks.join("\n\n") + "\n"
}

/// Each entry, with its help and example as comment lines.
fn entries_with_help(section: &Section) -> Vec<(&Entry, String)> {
    let mut entries = Vec::new();
    for group in section.groups() {
        let example = group.last().and_then(|last| last.example.as_ref());
        let example = example.map(example_comment).unwrap_or_default();
        for entry in group {
            entries.push((entry, comment(&entry.help, "---") + &example));
        }
    }
    entries
}

/// An example as fenced blocks, which an editor shows on hover. If it has several files, each starts
/// with its path.
fn example_comment(example: &Example) -> String {
    let mut text = String::new();
    for (path, code) in example.other_files.iter().chain([&example.main_file]) {
        text += &if example.other_files.is_empty() {
            format!("\n```lua\n{code}\n```\n")
        } else if path.ends_with(".toml") {
            format!("\n```toml\n# {path}\n{code}\n```\n")
        } else {
            format!("\n```lua\n-- {path}\n{code}\n```\n")
        };
    }

    let mut lines = String::new();
    for line in text.lines() {
        lines += &format!("---{line}\n");
    }
    lines
}

/// The library or handle that an entry belongs to.
fn owner(entry: &Entry) -> Option<&str> {
    Some(entry.name.split_once(['.', ':'])?.0)
}

/// The values of a library or handle, as the fields of its class.
fn fields(holder: &str, sections: &[Section]) -> String {
    let mut text = String::new();
    for (entry, help) in sections.iter().flat_map(entries_with_help) {
        let name = entry.name.strip_prefix(&format!("{holder}."));
        if let (Some(name), Form::Value(kind)) = (name, &entry.form) {
            text += &format!("{help}---@field {name} {kind}\n");
        }
    }
    text
}

/// A variable and not a function, since a cart that defines it would be told of a duplicate.
fn callback(entry: &Entry, help: &str) -> String {
    let gives = matches!(&entry.form, Form::Function { results, .. } if !results.is_empty());
    let result = if gives { ": any" } else { "" };
    format!("{help}---@type fun(){result}\n{} = nil", entry.name)
}

/// A function or a global value, under its help. Other values are written by `fields`.
fn definition(entry: &Entry, mut text: String) -> Option<String> {
    let name = &entry.name;
    match &entry.form {
        Form::Value(_) if owner(entry).is_some() => None,
        Form::Value(kind) => Some(format!("{text}---@type {kind}\n{name} = {{}}")),
        Form::Function { parameters, results } => {
            for parameter in parameters {
                text += &format!("---@param {} {}\n", parameter.marked_name(), parameter.kind);
            }
            for result in results {
                text += &format!("---@return {} {}\n", result.kind, result.name);
            }
            let names: Vec<_> = parameters.iter().map(|parameter| &*parameter.name).collect();
            Some(format!("{text}function {name}({}) end", names.join(", ")))
        }
    }
}
