//! Writes the manual's pages of SDK modules: one for each module, and their index.

use crate::module::{Annotation, Item, Module};
use crate::text::{first_sentence, signature, table};

const NOTICE: &str = "<!-- Made from the comments in sdk/lua. Do not edit. -->";

const INTRODUCTION: &str = "# SDK modules

These Lua modules come with the console, and do jobs that most games have. Load one at the top of a
file, as in `local menu = require(\"cartwheel.menu\")`. They are written with [the Lua API](api.md).

A module keeps its state in a table that your cart holds, so reloading and rewinding need no care.
Times are in frames, 60 to the second. A signature has brackets around what you may leave out, and
`→` comes before what a function returns.

`cartwheel new` copies the modules into the cart's `.cartwheel` folder, so your editor shows the
same help as these pages.";

/// `docs/modules.md`.
pub fn index(modules: &[Module]) -> String {
    let mut rows = Vec::new();
    for Module { name, about, .. } in modules {
        rows.push(vec![format!("[`{name}`](modules/{name}.md)"), first_sentence(about)]);
    }
    format!("{NOTICE}\n{INTRODUCTION}\n\n{}\n", table(&["Module", "What it does"], &rows))
}

/// A module's page.
pub fn page(module: &Module) -> String {
    let mut blocks = vec![format!("{NOTICE}\n# `cartwheel.{}`", module.name), module.about.clone()];
    blocks.push("[SDK modules](../modules.md) lists the other modules.".to_owned());
    for item in module.members.iter().chain(&module.types) {
        blocks.push(format!("## `{}`", item.name));
        if item.is_function {
            blocks.push(signature(&item.name, &names(&item.parameters), &names(&item.results)));
        }
        if let Some(kind) = &item.alias_of {
            blocks.push(format!("`{kind}`"));
        }
        // An example goes last, after the table.
        let (help, example) = item.text.split_at(item.text.find("```").unwrap_or(item.text.len()));
        blocks.push(help.trim_end().to_owned());
        blocks.extend(table_of(item));
        if !example.is_empty() {
            blocks.push(example.to_owned());
        }
    }
    blocks.join("\n\n") + "\n"
}

fn names(annotations: &[Annotation]) -> Vec<String> {
    annotations.iter().map(|annotation| annotation.name.clone()).collect()
}

/// A function's table of parameters and results, or a class's table of fields.
fn table_of(item: &Item) -> Option<String> {
    let mut rows = Vec::new();
    for parameter in &item.parameters {
        rows.push(row("", parameter));
    }
    for result in &item.results {
        rows.push(row("→ ", result));
    }
    for field in &item.fields {
        let is_private = field.text.is_empty() || field.text.starts_with('#');
        if !is_private {
            rows.push(row("", field));
        }
    }
    let noun = if item.is_function { "Name" } else { "Field" };
    if rows.is_empty() { None } else { Some(table(&[noun, "Type", "Meaning"], &rows)) }
}

fn row(mark: &str, Annotation { name, kind, text }: &Annotation) -> Vec<String> {
    vec![format!("{mark}`{}`", name.trim_end_matches('?')), format!("`{kind}`"), text.clone()]
}
