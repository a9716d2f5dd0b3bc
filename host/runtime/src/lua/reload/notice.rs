//! What a reload changed, in the author's terms.

use rustc_hash::FxHashSet;

use super::graph::{Graph, Kind};
use super::pairing::Pairs;
use crate::lua::args::describe;
use crate::lua::code::Code;
use crate::lua::data::key_path;
use crate::lua::outline::Function;
use crate::lua::vm::Val;

/// The most edits that are looked at.
const LIMIT: usize = 200;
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

/// The functions that are new or edited, with their files. A new file's are left out.
pub fn edited_functions<'a>(
    old: &'a Code,
    new: &'a Code,
) -> impl Iterator<Item = (&'a str, &'a Function)> {
    let known =
        new.outlines.iter().filter_map(|(file, now)| Some((file, old.outlines.get(file)?, now)));
    known.flat_map(|(file, before, now)| {
        let labels: FxHashSet<_> = before.functions.iter().map(|function| function.label).collect();
        let edited = now.functions.iter().filter(move |function| !labels.contains(&function.label));
        edited.map(|function| (file.as_str(), function))
    })
}

/// The edited values, then the edited functions, then the new locals.
pub fn changes(
    edits: &[(Val, Val, Val)],
    pairs: &Pairs,
    old_code: &Code,
    new_code: &Code,
) -> Vec<String> {
    let new = pairs.new;
    let show = |(object, key, value): (Val, Val, Val)| {
        let path = path(new, object, key);
        match value {
            _ if value.is_nil() && !key.is_nil() => format!("{path} removed"),
            _ if value.serial() > 0 => path,
            _ => format!("{path} = {}", describe(value)),
        }
    };
    let outermost = edited_functions(old_code, new_code).filter(|(_, function)| !function.nested);
    let functions = outermost.map(|(file, function)| match function.name.as_str() {
        "" => format!("{file}:{}", function.line),
        name => name.to_owned(),
    });
    let added = new.locals.iter().filter(|local| {
        old_code.outlines.contains_key(&*local.file) && pairs.old_of(local.variable).is_none()
    });
    let added =
        added.filter_map(|local| Some((local.variable, Val::NIL, new.node(local.variable)?.link)));
    let all = grouped(edits.iter().copied().take(LIMIT).map(show).collect())
        .into_iter()
        .chain(functions)
        .chain(added.map(show));
    let mut seen = FxHashSet::default();
    all.filter(|change| !change.starts_with("cartwheel.") && seen.insert(change.clone())).collect()
}

/// The changes, where three or more that differ only in their indexes read `bats[*].speed = 2`.
fn grouped(changes: Vec<String>) -> Vec<String> {
    let pattern = |change: &String| {
        let parts = change.split('[').map(|part| {
            match part.split_once(']').filter(|(index, _)| index.parse::<i64>().is_ok()) {
                Some((_, rest)) => format!("*]{rest}"),
                None => part.to_owned(),
            }
        });
        parts.collect::<Vec<_>>().join("[")
    };
    let patterns: Vec<_> = changes.iter().map(pattern).collect();
    let is_common =
        |pattern: &String| patterns.iter().filter(|other| *other == pattern).count() > 2;
    let pairs = changes.into_iter().zip(&patterns);
    pairs
        .map(|(change, pattern)| if is_common(pattern) { pattern.clone() } else { change })
        .collect()
}
