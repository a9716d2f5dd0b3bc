//! Writes the manual's pages of calls: one for each section, and their index.

use crate::description::{Entry, Example, Form, Section, Typed};
use crate::text::{anchor, first_sentence, signature, table, wrapped};

const NOTICE: &str = "<!-- Made from sdk/api. Do not edit. -->";

const INTRODUCTION: &str = "# The Lua API

These are the calls that the console gives to every Lua cart. Each link leads to what the call is
for, with an example. The [SDK modules](modules.md) build menus, collisions and more on top of them.

A signature such as `gfx.blit(image, x, y[, options])` has brackets around what you may leave out,
and `→` comes before what a call returns. `options` is a table, such as `{ flip_x = true }`.

An example is a whole `main.lua`, unless another file is named above it. Its pictures, maps and
sounds are those of the sample cart in `docs/sample`. `cartwheel new` gives your editor the same
help and examples, with types.";

/// `docs/api.md`.
pub fn index(sections: &[Section]) -> String {
    let mut blocks = vec![format!("{NOTICE}\n{INTRODUCTION}")];
    for section in sections {
        let page = format!("api/{}", page_name(section));
        blocks.push(format!("## [{}]({page})", section.title));
        blocks.push(wrapped(&first_sentence(&section.about), ""));
        let mut links = Vec::new();
        for group in section.groups() {
            for entry in group {
                links.push(format!("[`{}`]({page}#{})", entry.name, anchor(&heading(group))));
            }
        }
        blocks.push(links.join(" ·\n"));
    }
    blocks.join("\n\n") + "\n"
}

/// The name of a section's file in `docs/api`.
pub fn page_name(section: &Section) -> String {
    format!("{}.md", anchor(&section.title))
}

/// A section's page.
pub fn page(section: &Section) -> String {
    let mut blocks = vec![format!("{NOTICE}\n# {}", section.title), section.about.clone()];
    blocks.push("[The Lua API](../api.md) lists the other calls.".to_owned());
    // A table's fields are listed once, under the first call that takes or returns it.
    let mut unlisted_types: Vec<_> = section.types.iter().collect();
    for group in section.groups() {
        blocks.push(format!("## {}", heading(group)));
        if let [entry] = group {
            blocks.push(usage(entry));
            blocks.push(wrapped(&entry.help, ""));
        } else {
            blocks.push(table_of_values(group));
        }
        for entry in group {
            while let Some(index) = unlisted_types.iter().position(|(class, _)| uses(entry, class))
            {
                let (class, fields) = unlisted_types.remove(index);
                blocks.push(table_of_fields(class, fields));
            }
            if let Some(example) = &entry.example {
                blocks.extend(code_blocks(example));
            }
        }
    }
    assert!(unlisted_types.is_empty(), "{}: no call uses {}", section.title, unlisted_types[0].0);
    blocks.join("\n\n") + "\n"
}

fn heading(group: &[Entry]) -> String {
    let names: Vec<_> = group.iter().map(|entry| format!("`{}`", entry.name)).collect();
    names.join(", ")
}

/// A function's signature, or a value's type.
fn usage(entry: &Entry) -> String {
    match &entry.form {
        Form::Value(kind) => format!("`{}: {kind}`", entry.name),
        Form::Function { parameters, results } => {
            let parameters: Vec<_> = parameters.iter().map(Typed::marked_name).collect();
            let results: Vec<_> = results.iter().map(|result| result.name.clone()).collect();
            signature(&entry.name, &parameters, &results)
        }
    }
}

/// Whether a function takes or returns a table of this class, or a list of them.
fn uses(entry: &Entry, class: &str) -> bool {
    let Form::Function { parameters, results } = &entry.form else { return false };
    parameters.iter().chain(results).any(|typed| typed.kind.starts_with(class))
}

fn table_of_values(group: &[Entry]) -> String {
    let mut rows = Vec::new();
    for entry in group {
        rows.push(vec![format!("`{}`", entry.name), entry.help.clone()]);
    }
    table(&["Value", "Meaning"], &rows)
}

fn table_of_fields(class: &str, fields: &[(Typed, String)]) -> String {
    let mut rows = Vec::new();
    for (field, help) in fields {
        rows.push(vec![format!("`{}`", field.name), format!("`{}`", field.kind), help.clone()]);
    }
    let noun = if class.ends_with("Options") { "Option" } else { "Field" };
    table(&[noun, "Type", "Meaning"], &rows)
}

/// A fenced block for each of an example's files. The fence names every file but `main.lua`.
fn code_blocks(example: &Example) -> Vec<String> {
    let mut blocks = Vec::new();
    for (path, code) in example.other_files.iter().chain([&example.main_file]) {
        if path == "main.lua" {
            if !example.other_files.is_empty() {
                blocks.push("In `main.lua`:".to_owned());
            }
            blocks.push(format!("```lua\n{code}\n```"));
        } else {
            let (_, language) = path.rsplit_once('.').expect(path);
            blocks.push(format!("In `{path}`:"));
            blocks.push(format!("```{language} {path}\n{code}\n```"));
        }
    }
    blocks
}
