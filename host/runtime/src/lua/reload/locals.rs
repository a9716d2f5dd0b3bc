//! Pairing the file-level locals of two loads: by name, and then the renamed ones by place.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::graph::{Graph, Local};
use super::lists::align;
use crate::lua::vm::Val;

/// How many fields of a table's initial value are compared to tell a rename.
const SAMPLE: usize = 500;

/// The variables that are the same local in both loads, old then new.
pub fn pair(old: &Graph, new: &Graph) -> Vec<(Val, Val)> {
    // For each old local, the new one; both as positions in `locals`.
    let mut partners = BTreeMap::new();
    by_name(old, new, &mut partners);
    by_place(old, new, &mut partners);
    partners.into_iter().map(|(a, b)| (old.locals[a].variable, new.locals[b].variable)).collect()
}

/// A name that one file declares several times pairs as a list of its initial values.
fn by_name(old: &Graph, new: &Graph, partners: &mut BTreeMap<usize, usize>) {
    let mut groups: FxHashMap<_, [Vec<usize>; 2]> = FxHashMap::default();
    for (side, graph) in [old, new].into_iter().enumerate() {
        for (at, local) in graph.locals.iter().enumerate() {
            groups.entry((&local.file, local.name)).or_default()[side].push(at);
        }
    }
    let hashes = |graph: &Graph, group: &[usize]| -> Vec<_> {
        group.iter().map(|&at| graph.hash(graph.locals[at].variable)).collect()
    };
    for [mut olds, news] in groups.into_values() {
        if olds.iter().filter(|&&at| old.locals[at].retired.is_none()).count() >= news.len() {
            olds.retain(|&at| old.locals[at].retired.is_none());
        }
        if olds.len() == news.len() {
            partners.extend(olds.into_iter().zip(news));
        } else {
            let pairs = align(&hashes(old, &olds), &hashes(new, &news), |_, _| 0.0);
            partners.extend(pairs.into_iter().map(|(a, b)| (olds[a], news[b])));
        }
    }
}

/// A new local takes over a vanished one that follows the same surviving local and has the same
/// initial value.
fn by_place(old: &Graph, new: &Graph, partners: &mut BTreeMap<usize, usize>) {
    let mut vanished: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    let mut last = FxHashMap::default();
    let mut is_survivor = vec![None; new.locals.len()];
    for (at, local) in old.locals.iter().enumerate() {
        match partners.get(&at) {
            Some(&partner) => {
                is_survivor[partner] = Some(local.retired.is_none());
                if local.retired.is_none() {
                    last.insert(&local.file, partner);
                }
            }
            None if local.retired.is_some() => {}
            None => {
                let place = (&local.file, last.get(&local.file).copied(), initial(old, local));
                vanished.entry(place).or_default().push(at);
            }
        }
    }
    last.clear();
    for (at, local) in new.locals.iter().enumerate() {
        match is_survivor[at] {
            Some(true) => _ = last.insert(&local.file, at),
            Some(false) => {}
            None => {
                let place = (&local.file, last.get(&local.file).copied(), initial(new, local));
                if let Some(candidates) = vanished.get_mut(&place).filter(|list| !list.is_empty()) {
                    partners.insert(candidates.remove(0), at);
                }
            }
        }
    }
}

/// A hash of a local's initial value. The text of a table's functions is left out, because it may
/// well have the local's name in it.
fn initial(graph: &Graph, local: &Local) -> u64 {
    let value = graph.node(local.variable).map_or(Val::NIL, |variable| variable.link);
    if !value.is_table() {
        return graph.hash(value);
    }
    let (mut values, mut hash) = (vec![value], 0);
    for at in 0.. {
        let Some(&value) = values.get(at) else { break };
        let part = match graph.node(value) {
            Some(node) if node.is_table() => {
                let room = SAMPLE.saturating_sub(values.len() / 2);
                values.extend(node.fields.iter().take(room).flat_map(|&(key, value)| [key, value]));
                node.fields.len() as u64
            }
            Some(_) => 0,
            None => graph.hash(value),
        };
        hash = xxh3_64_with_seed(&part.to_le_bytes(), hash);
    }
    hash
}
