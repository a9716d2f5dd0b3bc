//! Pairing the file-level locals of two loads: by name, and then the renamed ones by place.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::lists::align;
use crate::graph::{Graph, Local};
use crate::vm::Val;

/// How many fields of a table's initial value are compared to tell a rename.
const SAMPLE: usize = 500;

/// For each old local that has one, its new partner. Both are positions in `Graph::locals`.
type Partners = BTreeMap<usize, usize>;

/// The locals of one name in one file, in each load.
#[derive(Default)]
struct Namesakes {
    old: Vec<usize>,
    new: Vec<usize>,
}

/// What a local keeps when it is only renamed.
#[derive(PartialEq, Eq, Hash)]
struct Traits<'a> {
    file: &'a str,
    /// The last local before it that is in both loads, by its position in the new one.
    follows: Option<usize>,
    initial_hash: u64,
}

/// The variables that are the same local in both loads, old then new.
pub fn pair<'a>(old: &Graph<'a>, new: &Graph<'a>) -> Vec<(Val<'a>, Val<'a>)> {
    let mut partners = by_name(old, new);
    add_renamed(old, new, &mut partners);
    partners.into_iter().map(|(a, b)| (old.locals[a].variable, new.locals[b].variable)).collect()
}

fn by_name<'a>(old: &Graph<'a>, new: &Graph<'a>) -> Partners {
    let mut groups: FxHashMap<_, Namesakes> = FxHashMap::default();
    for (at, local) in old.locals.iter().enumerate() {
        groups.entry((&local.file, local.name)).or_default().old.push(at);
    }
    for (at, local) in new.locals.iter().enumerate() {
        groups.entry((&local.file, local.name)).or_default().new.push(at);
    }

    let hashes = |graph: &Graph, group: &[usize]| -> Vec<_> {
        group.iter().map(|&at| graph.hash(graph.locals[at].variable)).collect()
    };
    let mut partners = Partners::new();
    for mut group in groups.into_values() {
        // A local that an earlier edit removed returns only if the present ones are too few.
        let is_present = |at: &usize| old.locals[*at].retired.is_none();
        if group.old.iter().filter(|at| is_present(at)).count() >= group.new.len() {
            group.old.retain(is_present);
        }
        if group.old.len() == group.new.len() {
            partners.extend(group.old.into_iter().zip(group.new));
        } else {
            // A file declares this name several times, and one has come or gone. Their initial values
            // tell which.
            for (a, b) in align(&hashes(old, &group.old), &hashes(new, &group.new), |_, _| 0.0) {
                partners.insert(group.old[a], group.new[b]);
            }
        }
    }
    partners
}

/// A new local takes over a vanished one that follows the same surviving local and has the same
/// initial value.
fn add_renamed(old: &Graph, new: &Graph, partners: &mut Partners) {
    // First the locals that this edit has removed. Those that earlier edits removed have no place.
    let mut vanished: FxHashMap<Traits, VecDeque<usize>> = FxHashMap::default();
    let mut last_survivor = FxHashMap::default();
    for (at, local) in old.locals.iter().enumerate().filter(|(_, local)| local.retired.is_none()) {
        if let Some(&partner) = partners.get(&at) {
            last_survivor.insert(&local.file, partner);
        } else {
            let traits = traits(old, local, last_survivor.get(&local.file).copied());
            vanished.entry(traits).or_default().push_back(at);
        }
    }

    // Then each local that it has added looks for one of them.
    let old_partners: FxHashMap<_, _> = partners.iter().map(|(&a, &b)| (b, a)).collect();
    last_survivor.clear();
    for (at, local) in new.locals.iter().enumerate() {
        if let Some(&partner) = old_partners.get(&at) {
            if old.locals[partner].retired.is_none() {
                last_survivor.insert(&local.file, at);
            }
        } else {
            let traits = traits(new, local, last_survivor.get(&local.file).copied());
            if let Some(partner) = vanished.get_mut(&traits).and_then(VecDeque::pop_front) {
                partners.insert(partner, at);
            }
        }
    }
}

fn traits<'a>(graph: &Graph, local: &'a Local, follows: Option<usize>) -> Traits<'a> {
    Traits { file: &local.file, follows, initial_hash: initial_hash(graph, local) }
}

/// A hash of a local's initial value.
fn initial_hash(graph: &Graph, local: &Local) -> u64 {
    let value = graph.node(local.variable).map_or(Val::NIL, |variable| variable.link);
    if !value.is_table() {
        return graph.hash(value);
    }
    // A table's own hash will not do: it covers the text of its functions, which may well have the
    // local's name in it. So its first fields are walked afresh, with `values` as the queue.
    let mut values = vec![value];
    let mut hash = 0;
    let mut at = 0;
    while let Some(&value) = values.get(at) {
        let part = match graph.node(value) {
            Some(node) if node.is_table() => {
                let room = SAMPLE.saturating_sub(values.len() / 2);
                for &(key, value) in node.fields.iter().take(room) {
                    values.extend([key, value]);
                }
                node.fields.len() as u64
            }
            Some(_) => 0,
            None => graph.hash(value),
        };
        hash = xxh3_64_with_seed(&part.to_le_bytes(), hash);
        at += 1;
    }
    hash
}
