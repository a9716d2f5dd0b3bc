//! What a reload changed, in the author's terms.

use rustc_hash::FxHashSet;

use super::merge::Edit;
use super::pairing::Pairs;
use crate::api_names;
use crate::args::describe;
use crate::code::Code;
use crate::data::key_path;
use crate::graph::Graph;
use crate::outline::{Function, Role};
use crate::package;
use crate::vm::Val;

/// The most edits that are looked at.
const LIMIT: usize = 200;
/// The most steps in a path; a longer one loses its start.
const PATH_LIMIT: usize = 5;

/// The renames and edited values, then the edited functions, then the new locals.
pub fn changes(edits: &[Edit], pairs: &Pairs, old_code: &Code, new_code: &Code) -> Vec<String> {
    // `package.loaded` only repeats the modules.
    let [loaded, _] = package::lists(pairs.new.nodes[0].object);
    let edits = edits.iter().filter(|edit| edit.object != loaded);
    let values = edits.take(LIMIT).map(|&edit| show(pairs.new, edit)).collect();
    let renames = [Role::Field, Role::Global].into_iter().flat_map(|role| pairs.renames.all(role));
    // To call `gfx.map` in place of `gfx.blit` looks like a rename, but is none.
    let is_api = |name| api_names().iter().any(|call| call.rsplit(['.', ':']).next() == Some(name));
    let renames = renames.filter(|(old, new)| !(is_api(*old) && is_api(*new)));
    let mut changes: Vec<_> = renames.map(|(old, new)| format!("{old} is now {new}")).collect();
    changes.extend(grouped(values));

    // Editing a function edits those around it too, so the outermost is enough.
    for (file, function) in edited_functions(old_code, new_code) {
        if function.parent.is_none() {
            let is_named = !function.name.is_empty();
            changes.push(if is_named {
                function.name.clone()
            } else {
                format!("{file}:{}", function.line)
            });
        }
    }

    for local in &pairs.new.locals {
        // Every local of a new file is new, and a list of them would tell nothing.
        let is_added =
            old_code.outlines.contains_key(&*local.file) && pairs.old_of(local.variable).is_none();
        if is_added && let Some(node) = pairs.new.node(local.variable) {
            changes.push(show(
                pairs.new,
                Edit { object: node.object, key: Val::NIL, value: node.link },
            ));
        }
    }

    // What happens inside the SDK's modules is not the author's concern.
    let mut seen = FxHashSet::default();
    changes.retain(|change| !change.starts_with("cartwheel.") && seen.insert(change.clone()));
    changes
}

/// The functions that are new or edited, with their files. A new file's are left out.
fn edited_functions<'a>(old: &Code, new: &'a Code) -> Vec<(&'a str, &'a Function)> {
    let mut edited = Vec::new();
    for (file, outline) in &new.outlines {
        let Some(before) = old.outlines.get(file) else { continue };
        let labels: FxHashSet<_> =
            before.functions.iter().map(|function| function.identity.label).collect();
        for function in &outline.functions {
            if !labels.contains(&function.identity.label) {
                edited.push((file.as_str(), function));
            }
        }
    }
    edited
}

fn show(graph: &Graph, edit: Edit) -> String {
    let path = path(graph, edit.object, edit.key);
    if edit.value.is_nil() && !edit.key.is_nil() {
        format!("{path} removed")
    } else if edit.value.serial() > 0 {
        // An object has no short form.
        path
    } else {
        format!("{path} = {}", describe(edit.value))
    }
}

/// How the author would write the place `key` of `object`, such as `player.speed`.
fn path<'a>(graph: &Graph<'a>, mut object: Val<'a>, key: Val<'a>) -> String {
    let world = graph.nodes[0].object;
    let mut keys = vec![key];
    while keys.len() <= PATH_LIMIT
        && let Some(node) = graph.node(object)
        // The author does not write the name of the table of globals, or of modules.
        && node.reached_by.parent != world
    {
        keys.push(node.reached_by.key);
        object = node.reached_by.parent;
    }

    let mut path = String::new();
    for &key in keys.iter().rev().filter(|key| !key.is_nil()) {
        // A module is kept under its file, and shown by the name that `require` takes.
        path += &match key.as_str().and_then(|name| name.strip_suffix(".lua")) {
            Some(module) => format!(".{}", module.replace('/', ".")),
            None => key_path(key),
        };
    }
    path.trim_start_matches('.').to_owned()
}

/// The changes, where three or more that differ only in their indexes read `bats[*].speed = 2`.
fn grouped(mut changes: Vec<String>) -> Vec<String> {
    let patterns: Vec<_> = changes.iter().map(|change| without_indexes(change)).collect();
    for (change, pattern) in changes.iter_mut().zip(&patterns) {
        if patterns.iter().filter(|other| *other == pattern).count() > 2 {
            change.clone_from(pattern);
        }
    }
    changes
}

fn without_indexes(change: &str) -> String {
    let mut parts = Vec::new();
    for part in change.split('[') {
        parts.push(match part.split_once(']') {
            Some((index, rest)) if index.parse::<i64>().is_ok() => format!("*]{rest}"),
            _ => part.to_owned(),
        });
    }
    parts.join("[")
}
