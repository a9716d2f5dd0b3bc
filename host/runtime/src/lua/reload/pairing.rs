//! Deciding which object of the new load is which object of the old one.
//!
//! Two objects that the same path reaches are *candidates*. Mostly each has just one. An edited
//! alias gives an object two, and then the surest pairs are settled first.

use std::cmp::Reverse;
use std::iter::successors;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Node, is_index};
use super::{FUEL_PER_NODE, lists, locals};
use crate::lua::vm::{Lua, Val};

/// The most candidates for one old object. Without a limit, two rings of different lengths would
/// offer every link to every other.
const CANDIDATE_LIMIT: u8 = 16;

/// The objects of two loads, paired one to one.
pub struct Pairs<'a> {
    lua: Lua,
    pub old: &'a Graph,
    pub new: &'a Graph,
    /// For each node, the position of its partner in the other graph.
    to_new: Vec<Option<usize>>,
    to_old: Vec<Option<usize>>,
}

struct Candidate {
    old: usize,
    new: usize,
    /// How many paths agree on it.
    votes: u32,
    /// The candidate through which it was first reached.
    parent: usize,
    /// The candidate before it for the same old object.
    rival: Option<usize>,
}

/// The search for candidates.
struct Search {
    candidates: Vec<Candidate>,
    /// For each old node, its latest candidate.
    latest: Vec<Option<usize>>,
    /// How many candidates each node has.
    old_counts: Vec<u8>,
    new_counts: Vec<u8>,
}

impl<'a> Pairs<'a> {
    pub fn find(lua: Lua, old: &'a Graph, new: &'a Graph) -> Self {
        let (to_new, to_old) = (vec![None; old.nodes.len()], vec![None; new.nodes.len()]);
        let mut pairs = Self { lua, old, new, to_new, to_old };
        let (old_counts, new_counts) = (vec![0; old.nodes.len()], vec![0; new.nodes.len()]);
        let (candidates, latest) = (Vec::new(), vec![None; old.nodes.len()]);
        let mut search = Search { candidates, latest, old_counts, new_counts };

        let (old_world, new_world) = (old.nodes[0].object, new.nodes[0].object);
        let parts = ["globals", "modules", "strings"]
            .map(|part| (old_world.field(part), new_world.field(part)));
        for (a, b) in
            [(old_world, new_world)].into_iter().chain(parts).chain(locals::pair(old, new))
        {
            pairs.offer(&mut search, a, b, 0);
            if let (Some(a), Some(b)) = (old.position(a), new.position(b)) {
                pairs.settle(a, b);
            }
        }
        let mut at = 0;
        while let Some(candidate) = search.candidates.get(at) {
            let (a, b) = (&old.nodes[candidate.old], &new.nodes[candidate.new]);
            pairs.children(a, b, |a, b| pairs.offer(&mut search, a, b, at));
            at += 1;
        }
        pairs.choose(&search);
        pairs
    }

    fn offer(&self, search: &mut Search, old: Val, new: Val, parent: usize) {
        let (Some(a), Some(b)) = (self.old.position(old), self.new.position(new)) else {
            return;
        };
        let known = successors(search.latest[a], |&at| search.candidates[at].rival)
            .find(|&at| search.candidates[at].new == b);
        if let Some(known) = known {
            search.candidates[known].votes += 1;
        } else if old.type_name() == new.type_name()
            && old.is_lua_function() == new.is_lua_function()
            && (self.to_new[a], self.to_old[b]) == (None, None)
            && search.old_counts[a] < CANDIDATE_LIMIT
        {
            let rival = search.latest[a].replace(search.candidates.len());
            search.candidates.push(Candidate { old: a, new: b, votes: 1, parent, rival });
            search.old_counts[a] += 1;
            search.new_counts[b] = search.new_counts[b].saturating_add(1);
        }
    }

    /// Offers the values that two nodes hold in the same places.
    fn children(&self, old: &Node, new: &Node, mut offer: impl FnMut(Val, Val)) {
        self.lua.burn(FUEL_PER_NODE);
        offer(old.link, new.link);
        if !new
            .fields
            .iter()
            .any(|&(key, value)| key.is_container() || self.new.position(value).is_some())
        {
            return;
        }
        let lists = old.items().zip(new.items());
        if let Some((old_items, new_items)) = &lists {
            self.align(old_items, new_items)
                .into_iter()
                .for_each(|(a, b)| offer(old_items[a], new_items[b]));
        }
        let retired: FxHashMap<_, _> =
            old.retired.iter().map(|field| (field.key, field.initial)).collect();
        for &(key, value) in new.fields.iter().filter(|(key, _)| lists.is_none() || !is_index(*key))
        {
            if let Some(before) = old.field(key).or_else(|| retired.get(&key).copied()) {
                offer(before, value);
            }
        }
        // Objects used as keys are in the order of their creation, which makes them a list too.
        let by_object = |graph: &Graph, node: &Node| -> (Vec<_>, Vec<_>) {
            node.fields.iter().copied().filter(|(key, _)| graph.position(*key).is_some()).unzip()
        };
        let ((old_keys, old_values), (new_keys, new_values)) =
            (by_object(self.old, old), by_object(self.new, new));
        for (a, b) in self.align(&old_keys, &new_keys) {
            offer(old_keys[a], new_keys[b]);
            offer(old_values[a], new_values[b]);
        }
    }

    fn align(&self, old: &[Val], new: &[Val]) -> Vec<(usize, usize)> {
        let hashes = |graph: &Graph, items: &[Val]| {
            items.iter().map(|&item| graph.hash(item)).collect::<Vec<_>>()
        };
        lists::align(&hashes(self.old, old), &hashes(self.new, new), |a, b| {
            self.likeness(old[a], new[b])
        })
    }

    /// From 0 to 1: the share of their first fields that two values have in common.
    fn likeness(&self, old: Val, new: Val) -> f32 {
        const SAMPLE: usize = 64;
        self.lua.burn(FUEL_PER_NODE);
        match (self.old.node(old), self.new.node(new)) {
            _ if self.old.hash(old) == self.new.hash(new) => 1.0,
            (Some(a), Some(b)) if old.is_table() && new.is_table() => {
                // A field counts for a little just by being there.
                let agreement = |&(key, value): &(Val, Val)| match b.field(key) {
                    Some(other) if self.old.hash(value) == self.new.hash(other) => 1.0,
                    Some(_) => 0.2,
                    None => 0.0,
                };
                let count = a.fields.len().max(b.fields.len()).clamp(1, SAMPLE);
                0.99 * a.fields.iter().take(SAMPLE).map(agreement).sum::<f32>() / count as f32
            }
            _ => 0.0,
        }
    }

    /// Settles the candidates that have no rival; then those that are the only chance for one of
    /// their two objects; then the rest. Among equals the more alike go first.
    fn choose(&mut self, search: &Search) {
        let likeness = |candidate: &Candidate| {
            let (old, new) =
                (self.old.nodes[candidate.old].object, self.new.nodes[candidate.new].object);
            (self.likeness(old, new) * 1000.0) as u32
        };
        let rivalries = |c: &Candidate| {
            u8::from(search.old_counts[c.old] > 1) + u8::from(search.new_counts[c.new] > 1)
        };
        let (sure, mut contested): (Vec<_>, Vec<_>) =
            search.candidates.iter().partition(|c| rivalries(c) == 0);
        contested.sort_by_cached_key(|c| {
            let merit = (likeness(c), likeness(&search.candidates[c.parent]), c.votes);
            let order =
                (self.old.nodes[c.old].object.serial(), self.new.nodes[c.new].object.serial());
            (rivalries(c), Reverse(merit), order)
        });
        sure.into_iter()
            .chain(contested)
            .for_each(|candidate| self.settle(candidate.old, candidate.new));
    }

    fn settle(&mut self, old: usize, new: usize) {
        if (self.to_new[old], self.to_old[new]) == (None, None) {
            (self.to_new[old], self.to_old[new]) = (Some(new), Some(old));
        }
    }

    /// Every pair, old then new.
    pub fn all(&self) -> impl Iterator<Item = (&'a Node, &'a Node)> {
        let partners = self.new.nodes.iter().zip(&self.to_old);
        partners.filter_map(|(new, old)| Some((&self.old.nodes[(*old)?], new)))
    }

    /// The old partner of a new value.
    pub fn old_of(&self, new: Val) -> Option<&'a Node> {
        Some(&self.old.nodes[self.to_old[self.new.position(new)?]?])
    }

    /// The new partner of an old value.
    pub fn new_of(&self, old: Val) -> Option<&'a Node> {
        Some(&self.new.nodes[self.to_new[self.old.position(old)?]?])
    }

    /// What the game calls a value of the new load, before its functions are replaced.
    pub fn live(&self, new: Val) -> Val {
        self.old_of(new).map_or(new, |old| old.object)
    }

    /// What stands for a value of either load after the reload: of two paired functions the new
    /// one, and of any other pair the old.
    pub fn survivor(&self, value: Val) -> Val {
        if value.is_lua_function() {
            self.new_of(value).map_or(value, |new| new.object)
        } else {
            self.live(value)
        }
    }
}
