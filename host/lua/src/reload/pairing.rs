//! Deciding which object of the new load is which object of the old one.
//!
//! Two objects that the same path reaches are *candidates*. Mostly each has just one. An edited
//! alias gives an object two, and then the surest pairs are settled first.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::renames::Renames;
use super::{lists, locals};
use crate::graph::FUEL_PER_NODE;
use crate::graph::{Graph, Node, is_index};
use crate::outline::Role;
use crate::vm::{Lua, Val};

/// The most candidates for one old object. Without a limit, two rings of different lengths would
/// offer every link to every other.
const CANDIDATE_LIMIT: u8 = 16;
/// How many fields of two tables are compared to tell how alike they are.
const SAMPLE: usize = 64;

/// The objects of two loads, paired one to one.
pub struct Pairs<'a> {
    lua: &'a Lua,
    pub old: &'a Graph<'a>,
    pub new: &'a Graph<'a>,
    pub renames: Renames,
    /// For each node, the position of its partner in the other graph.
    to_new: Vec<Option<usize>>,
    to_old: Vec<Option<usize>>,
}

/// Two nodes, by their positions, that may be partners.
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

impl Search {
    fn find(&mut self, old: usize, new: usize) -> Option<&mut Candidate> {
        let mut at = self.latest[old]?;
        while self.candidates[at].new != new {
            at = self.candidates[at].rival?;
        }
        Some(&mut self.candidates[at])
    }

    /// How many of a candidate's two objects have another candidate: 0, 1 or 2.
    fn rivalries(&self, candidate: &Candidate) -> u8 {
        u8::from(self.old_counts[candidate.old] > 1) + u8::from(self.new_counts[candidate.new] > 1)
    }
}

impl<'a> Pairs<'a> {
    pub fn find(lua: &'a Lua, old: &'a Graph<'a>, new: &'a Graph<'a>, renames: Renames) -> Self {
        let mut pairs = Self {
            lua,
            old,
            new,
            renames,
            to_new: vec![None; old.nodes.len()],
            to_old: vec![None; new.nodes.len()],
        };
        let mut search = Search {
            candidates: Vec::new(),
            latest: vec![None; old.nodes.len()],
            old_counts: vec![0; old.nodes.len()],
            new_counts: vec![0; new.nodes.len()],
        };

        // The worlds, their parts and the file-level locals have names, so they are settled at once.
        let old_world = old.nodes[0].object;
        let new_world = new.nodes[0].object;
        let mut roots = vec![(old_world, new_world)];
        for part in ["globals", "modules", "package", "strings"] {
            roots.push((old_world.field(part), new_world.field(part)));
        }
        roots.extend(locals::pair(old, new));
        for (old_root, new_root) in roots {
            pairs.offer(&mut search, old_root, new_root, 0);
            if let (Some(a), Some(b)) = (old.position(old_root), new.position(new_root)) {
                pairs.settle(a, b);
            }
        }

        // From there both graphs are walked in step. The list of candidates is the walk's queue.
        let mut at = 0;
        while let Some(candidate) = search.candidates.get(at) {
            let old_node = &old.nodes[candidate.old];
            let new_node = &new.nodes[candidate.new];
            pairs.children(old_node, new_node, |a, b| pairs.offer(&mut search, a, b, at));
            at += 1;
        }
        pairs.choose(&search);
        pairs
    }

    /// Notes that one path has reached these two values.
    fn offer(&self, search: &mut Search, old: Val, new: Val, parent: usize) {
        let (Some(a), Some(b)) = (self.old.position(old), self.new.position(new)) else {
            return;
        };
        if let Some(known) = search.find(a, b) {
            known.votes += 1;
            return;
        }
        let is_same_kind =
            old.type_name() == new.type_name() && old.is_lua_function() == new.is_lua_function();
        if is_same_kind && self.are_free(a, b) && search.old_counts[a] < CANDIDATE_LIMIT {
            let rival = search.latest[a].replace(search.candidates.len());
            search.candidates.push(Candidate { old: a, new: b, votes: 1, parent, rival });
            search.old_counts[a] += 1;
            search.new_counts[b] = search.new_counts[b].saturating_add(1);
        }
    }

    /// Offers the values that two nodes hold in the same places.
    fn children(&self, old: &Node<'a>, new: &Node<'a>, mut offer: impl FnMut(Val<'a>, Val<'a>)) {
        self.lua.burn(FUEL_PER_NODE);
        offer(old.link, new.link);
        // Most tables hold only numbers and strings, which need no partners.
        let holds_object =
            |&(key, value): &(Val, Val)| key.is_container() || self.new.position(value).is_some();
        if !new.fields.iter().any(holds_object) {
            return;
        }

        // An item keeps its partner when others are put in before it, so its index is no guide.
        let lists = old.items().zip(new.items());
        if let Some((old_items, new_items)) = &lists {
            for (a, b) in self.align(old_items, new_items) {
                offer(old_items[a], new_items[b]);
            }
        }

        // Other fields pair by key. A field that an earlier edit removed may be returning.
        let retired: FxHashMap<_, _> =
            old.retired.iter().map(|field| (field.key, field.initial)).collect();
        for &(key, value) in new.fields.iter() {
            if lists.is_some() && is_index(key) {
                continue;
            }
            let key = self.old_key(old, new, key);
            if let Some(before) = old.field(key).or_else(|| retired.get(&key).copied()) {
                offer(before, value);
            }
        }

        // A key that is an object is not the same in two loads. But such keys are in the order of
        // their creation, which makes them a list too.
        let (old_keys, old_values) = fields_keyed_by_objects(self.old, old);
        let (new_keys, new_values) = fields_keyed_by_objects(self.new, new);
        for (a, b) in self.align(&old_keys, &new_keys) {
            offer(old_keys[a], new_keys[b]);
            offer(old_values[a], new_values[b]);
        }
    }

    /// The key in an old node for one in its partner, which is another only if it has been renamed.
    pub fn old_key(&self, old: &Node<'a>, new: &Node<'a>, key: Val<'a>) -> Val<'a> {
        let Some(name) = key.as_str().filter(|_| !self.renames.is_empty()) else { return key };
        let role = match old.is_table() {
            true if old.object == self.old.nodes[0].object.field("globals") => Role::Global,
            true => Role::Field,
            false => Role::Local,
        };
        let before = self.renames.old_name(role, name);
        // File-level locals are paired by their places.
        if role == Role::Local && !self.old.locals_named(before).is_empty() {
            return key;
        }
        let before = self.lua.string(before);
        let has_moved =
            old.field(key).is_none() && old.field(before).is_some() && new.field(before).is_none();
        if has_moved { before } else { key }
    }

    fn align(&self, old: &[Val], new: &[Val]) -> Vec<(usize, usize)> {
        let old_hashes: Vec<_> = old.iter().map(|&item| self.old.hash(item)).collect();
        let new_hashes: Vec<_> = new.iter().map(|&item| self.new.hash(item)).collect();
        // The cells of a grid are told apart by their places alone, since many are empty.
        let is_empty = |item: &&Val| {
            self.old.node(**item).is_some_and(|node| node.is_table() && node.fields.is_empty())
        };
        if old.len() == new.len() && old.iter().filter(is_empty).count() > 1 {
            return (0..old.len()).map(|index| (index, index)).collect();
        }
        lists::align(&old_hashes, &new_hashes, |a, b| self.likeness(old[a], new[b]))
    }

    /// From 0 to 1: the share of their first fields that two values have in common.
    fn likeness(&self, old: Val, new: Val) -> f32 {
        self.lua.burn(FUEL_PER_NODE);
        if self.old.hash(old) == self.new.hash(new) {
            return 1.0;
        }
        let (Some(old), Some(new)) = (self.old.node(old), self.new.node(new)) else { return 0.0 };
        if !old.is_table() || !new.is_table() {
            return 0.0;
        }
        let mut agreement = 0.0;
        for &(key, value) in old.fields.iter().take(SAMPLE) {
            agreement += match new.field(key) {
                Some(other) if self.old.hash(value) == self.new.hash(other) => 1.0,
                // A field counts for a little just by being there.
                Some(_) => 0.2,
                None => 0.0,
            };
        }
        let count = old.fields.len().max(new.fields.len()).clamp(1, SAMPLE);
        // These two differ somewhere, so they must rank below two that do not.
        0.99 * agreement / count as f32
    }

    /// Settles as many of the candidates as can be, the surest first.
    fn choose(&mut self, search: &Search) {
        let mut contested = Vec::new();
        for candidate in &search.candidates {
            if search.rivalries(candidate) == 0 {
                self.settle(candidate.old, candidate.new);
            } else {
                contested.push(candidate);
            }
        }

        let likeness = |candidate: &Candidate| {
            let old = self.old.nodes[candidate.old].object;
            let new = self.new.nodes[candidate.new].object;
            (self.likeness(old, new) * 1000.0) as u32
        };
        contested.sort_by_cached_key(|candidate| {
            let parent = &search.candidates[candidate.parent];
            (
                // A pair that is the only chance for one of its objects goes first.
                search.rivalries(candidate),
                // Then the most alike, those with the most alike parents, and the most often reached.
                Reverse((likeness(candidate), likeness(parent), candidate.votes)),
                // The order of creation breaks a tie in the same way in every run.
                self.old.nodes[candidate.old].object.serial(),
                self.new.nodes[candidate.new].object.serial(),
            )
        });
        for candidate in contested {
            self.settle(candidate.old, candidate.new);
        }
    }

    fn are_free(&self, old: usize, new: usize) -> bool {
        self.to_new[old].is_none() && self.to_old[new].is_none()
    }

    /// Makes two nodes partners, unless either has one.
    fn settle(&mut self, old: usize, new: usize) {
        if self.are_free(old, new) {
            self.to_new[old] = Some(new);
            self.to_old[new] = Some(old);
        }
    }

    /// Every pair, old then new.
    pub fn all(&self) -> impl Iterator<Item = (&'a Node<'a>, &'a Node<'a>)> {
        let partners = self.new.nodes.iter().zip(&self.to_old);
        partners.filter_map(|(new, old)| Some((&self.old.nodes[(*old)?], new)))
    }

    /// The old partner of a new value.
    pub fn old_of(&self, new: Val) -> Option<&'a Node<'a>> {
        let partner = self.to_old[self.new.position(new)?]?;
        Some(&self.old.nodes[partner])
    }

    /// The new partner of an old value.
    pub fn new_of(&self, old: Val) -> Option<&'a Node<'a>> {
        let partner = self.to_new[self.old.position(old)?]?;
        Some(&self.new.nodes[partner])
    }

    /// What the game calls a value of the new load, before its functions are replaced.
    pub fn live(&self, new: Val<'a>) -> Val<'a> {
        self.old_of(new).map_or(new, |old| old.object)
    }

    /// What stands for a value of either load after the reload: of two paired functions the new
    /// one, and of any other pair the old.
    pub fn survivor(&self, value: Val<'a>) -> Val<'a> {
        if value.is_lua_function() {
            self.new_of(value).map_or(value, |new| new.object)
        } else {
            self.live(value)
        }
    }
}

/// The keys of a node that are objects of its load, and their values.
fn fields_keyed_by_objects<'a>(graph: &Graph, node: &Node<'a>) -> (Vec<Val<'a>>, Vec<Val<'a>>) {
    node.fields.iter().copied().filter(|(key, _)| graph.position(*key).is_some()).unzip()
}
