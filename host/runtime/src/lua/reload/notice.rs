//! What to tell the author about a reload.

use rustc_hash::FxHashSet;

use super::graph::{Graph, Kind};
use crate::lua::args::describe;
use crate::lua::data::key_path;
use crate::lua::load::Code;
use crate::lua::outline::Outline;
use crate::lua::vm::{Lua, Val};

/// The most changes that are listed.
const LIMIT: usize = 12;
/// The most steps in a path; a longer one loses its start.
const PATH_LIMIT: usize = 5;

/// How the author would write the place `key` of `object`, such as `player.speed`.
fn path(graph: &Graph, mut object: Val, key: Val) -> String {
    let world = graph.nodes[0].object;
    let mut keys = vec![key];
    while let Some(node) = graph.node(object).filter(|_| keys.len() <= PATH_LIMIT) {
        if node.parent.0 == world {
            break;
        }
        keys.push(node.parent.1);
        object = if matches!(node.kind, Kind::Variable(_)) { Val::NIL } else { node.parent.0 };
    }
    let step = |key: &Val| match key.as_str().and_then(|name| name.strip_suffix(".lua")) {
        Some(module) => format!(".{}", module.replace('/', ".")),
        None => key_path(*key),
    };
    let path: String = keys.iter().rev().filter(|key| !key.is_nil()).map(step).collect();
    path.trim_start_matches('.').to_owned()
}

fn texts(outline: &Outline) -> FxHashSet<u64> {
    outline.functions.values().map(|function| function.text).collect()
}

/// The edited values, and then the edited functions.
pub fn changes(
    edits: &[(Val, Val, Val)],
    new: &Graph,
    old_code: &Code,
    new_code: &Code,
) -> Vec<String> {
    let values =
        edits.iter().filter(|(.., value)| !value.is_function()).map(|&(object, key, value)| {
            let path = path(new, object, key);
            match value {
                _ if value.is_nil() && !key.is_nil() => format!("{path} removed"),
                _ if value.serial() > 0 => path,
                _ => format!("{path} = {}", describe(value)),
            }
        });
    let functions = new_code.outlines.iter().flat_map(|(file, outline)| {
        let Some(before) = old_code.outlines.get(file).map(|outline| texts(outline)) else {
            return Vec::new();
        };
        let mut edited: Vec<_> = outline
            .functions
            .iter()
            .filter(|(_, f)| !f.nested && !before.contains(&f.text))
            .collect();
        edited.sort_by_key(|(lines, _)| *lines);
        let name = |name: &String, line| {
            if name.is_empty() { format!("{file}:{line}") } else { name.clone() }
        };
        edited.into_iter().map(|(lines, function)| name(&function.name, lines.0)).collect()
    });
    let mut seen = FxHashSet::default();
    values.chain(functions).filter(|change| seen.insert(change.clone())).take(LIMIT).collect()
}

/// Whether the game still runs a body that this edit changed: in a coroutine, or in a closure that
/// play made.
pub fn needs_restart(lua: Lua, stale: &[Val], old_code: &Code, new_code: &Code) -> bool {
    let written: FxHashSet<_> =
        new_code.outlines.values().flat_map(|outline| texts(outline)).collect();
    stale.iter().any(|&function| {
        let origin = lua.origin(function);
        let outline = old_code.outlines.get(origin.chunk.trim_start_matches('@'));
        let before = outline.and_then(|outline| outline.functions.get(&origin.lines));
        before.is_some_and(|function| !written.contains(&function.text))
    })
}
