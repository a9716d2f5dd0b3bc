//! Initial values: every object that loading made, as it was when loading ended.
//!
//! The record is kept outside the arena, where it costs the collector and the snapshots nothing.
//! A field that holds a value must also be listed in `initial.rs`, which keeps its object alive.

pub mod addresses;
#[allow(unsafe_code)]
mod initial;
mod record;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::vm::{Handle, Upvalue, Val};
use addresses::AddressMap;

pub use initial::Initial;
pub use record::Before;

/// What each step of a reload burns for one object. An object may be a large table.
pub const FUEL_PER_NODE: usize = 256;

/// How many levels of tables a node's hash looks into.
const HASH_DEPTH: usize = 8;

/// Keys and values, in the order of `pairs`. Loads that agree on them share them.
pub type Fields<'a> = Arc<[(Val<'a>, Val<'a>)]>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Kind<'a> {
    Table,
    /// A Lua function, with its label: the hash of its text.
    Function(u32),
    /// A local that closures share, with one closure's way to it.
    Variable(Upvalue<'a>),
    /// A coroutine or a C closure, whose insides are never merged.
    Opaque,
}

/// An object or a variable.
#[derive(Clone, Serialize, Deserialize)]
pub struct Node<'a> {
    pub object: Val<'a>,
    pub kind: Kind<'a>,
    /// A table's fields, or a function's variables by name.
    pub fields: Fields<'a>,
    /// A table's metatable, or a variable's value.
    pub link: Val<'a>,
    /// Fields that an edit has removed.
    pub retired: Vec<Retired<'a>>,
    /// What it holds, by content: equal in two loads unless it was edited.
    pub hash: u64,
    #[serde(skip)]
    pub reached_by: Step<'a>,
}

/// The last step of the first path that reached a node, from which a notice names it.
#[derive(Clone, Copy, Default)]
pub struct Step<'a> {
    /// The object that holds it; nil for a variable and for the world.
    pub parent: Val<'a>,
    /// Its key there, or a variable's name.
    pub key: Val<'a>,
}

/// A field that an edit removed, kept in case it returns.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Retired<'a> {
    pub key: Val<'a>,
    pub initial: Val<'a>,
    pub live: Val<'a>,
    /// The reload that removed it.
    pub since: u64,
}

/// A file-level local.
#[derive(Clone, Serialize, Deserialize)]
pub struct Local<'a> {
    pub file: Arc<str>,
    pub name: Val<'a>,
    pub variable: Val<'a>,
    /// The reload that removed it, if one has.
    pub retired: Option<u64>,
}

/// The initial values of one load. The first node is the world.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Unindexed<'a>")]
pub struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    #[serde(skip)]
    index: AddressMap,
    /// In the order of their declarations.
    pub locals: Vec<Local<'a>>,
    /// How many fields it holds that no earlier graph shares.
    pub own_fields: usize,
}

/// A graph as a cache has it. Its objects have moved, so the index is made again.
#[derive(Deserialize)]
struct Unindexed<'a> {
    nodes: Vec<Node<'a>>,
    locals: Vec<Local<'a>>,
    own_fields: usize,
}

impl<'a> From<Unindexed<'a>> for Graph<'a> {
    fn from(Unindexed { nodes, locals, own_fields }: Unindexed<'a>) -> Self {
        let mut graph = Self { locals, own_fields, ..Self::default() };
        for node in nodes {
            graph.add(node);
        }
        graph
    }
}

impl<'a> Node<'a> {
    /// Whether it is a table.
    pub fn is_table(&self) -> bool {
        matches!(self.kind, Kind::Table)
    }

    /// The way to it, if it is a variable.
    pub fn upvalue(&self) -> Option<Upvalue<'a>> {
        if let Kind::Variable(upvalue) = self.kind { Some(upvalue) } else { None }
    }

    /// The initial value of a field.
    pub fn field(&self, key: Val) -> Option<Val<'a>> {
        let found = self.fields.binary_search_by(|(other, _)| other.key_order(key));
        found.ok().map(|at| self.fields[at].1)
    }

    /// The table's items, if its positive whole keys are exactly 1, 2, 3 and so on.
    pub fn items(&self) -> Option<Vec<Val<'a>>> {
        let mut items = Vec::new();
        for &(key, item) in self.fields.iter().filter(|(key, _)| is_index(*key)) {
            if key.as_int() != Some(items.len() as i64 + 1) {
                return None;
            }
            items.push(item);
        }
        Some(items)
    }

    /// Every other value that it refers to.
    pub fn references(&self) -> impl Iterator<Item = Val<'a>> {
        // A variable lives only as long as some closure has it.
        let holder = self.upvalue().map_or(Val::NIL, Upvalue::function);
        let fields = self.fields.iter().flat_map(|&(key, value)| [key, value]);
        let retired = self.retired.iter().flat_map(|field| [field.key, field.initial, field.live]);
        [self.link, holder].into_iter().chain(fields).chain(retired)
    }
}

/// Whether a key can be the index of a list's item.
pub fn is_index(key: Val) -> bool {
    key.as_int().is_some_and(|index| index > 0)
}

/// Puts fields in the order of `pairs`. Those with the same key keep their order.
pub fn sort_fields(fields: &mut [(Val, Val)]) {
    fields.sort_by(|a, b| a.0.key_order(b.0));
}

impl<'a> Graph<'a> {
    /// Adds a node, unless its object has one.
    pub fn add(&mut self, node: Node<'a>) {
        if self.index.insert(node.object, self.nodes.len()) {
            self.nodes.push(node);
        }
    }

    /// Hashes every node by its content. Tables may hold each other in a circle, so this cannot
    /// recurse. Each round uses the hashes of the round before, and so sees one level deeper.
    pub fn compute_hashes(&mut self) {
        for node in &mut self.nodes {
            node.hash = 0;
        }
        let mut unsettled: Vec<_> = (0..self.nodes.len()).collect();
        for _ in 0..HASH_DEPTH {
            // None is stored until all are worked out, or the result would depend on their order.
            let hashes: Vec<_> =
                unsettled.iter().map(|&at| self.node_hash(&self.nodes[at])).collect();
            let mut has_changed = vec![false; self.nodes.len()];
            for (&at, hash) in unsettled.iter().zip(hashes) {
                has_changed[at] = self.nodes[at].hash != hash;
                self.nodes[at].hash = hash;
            }

            // Only a node that holds one whose hash has just changed can change in the next round.
            let has_changed = |value| self.position(value).is_some_and(|at| has_changed[at]);
            unsettled.retain(|&at| {
                let node = &self.nodes[at];
                match node.kind {
                    Kind::Table => node
                        .fields
                        .iter()
                        .any(|&(key, value)| has_changed(key) || has_changed(value)),
                    Kind::Variable(_) => has_changed(node.link),
                    Kind::Function(_) | Kind::Opaque => false,
                }
            });
        }
    }

    fn node_hash(&self, node: &Node) -> u64 {
        match node.kind {
            // The metatable is left out, or editing a class would change the hash of every instance.
            Kind::Table => {
                let mut sum = 1u64;
                for &(key, value) in node.fields.iter() {
                    let field = xxh3_64_with_seed(&self.hash(value).to_le_bytes(), self.hash(key));
                    sum = sum.wrapping_add(field);
                }
                sum
            }
            Kind::Opaque => 2,
            Kind::Function(label) => u64::from(label) + 3,
            Kind::Variable(_) => self.hash(node.link),
        }
    }

    /// A value's hash by content. It never depends on an address, since a kept game's objects move.
    pub fn hash(&self, value: Val) -> u64 {
        if let Some(node) = self.node(value) {
            node.hash
        } else if let Some(bytes) = value.as_bytes() {
            xxh3_64(bytes)
        } else if let Some(Handle(class, number)) = value.as_handle() {
            xxh3_64_with_seed(class.name.as_bytes(), number.into())
        } else if value.is_collectable() || value.is_function() {
            xxh3_64(&value.serial().to_le_bytes())
        } else {
            value.fingerprint()
        }
    }

    /// Where a value's node is in `nodes`.
    #[inline]
    pub fn position(&self, value: Val) -> Option<usize> {
        if value.is_container() || value.is_variable() { self.index.get(value) } else { None }
    }

    /// A value's node, if loading made it.
    pub fn node(&self, value: Val) -> Option<&Node<'a>> {
        self.position(value).map(|at| &self.nodes[at])
    }

    /// The variable of the file-level local that follows so many others of its name.
    pub fn local(&self, file: &str, name: &str, namesakes: usize) -> Option<&Node<'a>> {
        let is_named =
            |local: &&Local| local.name.as_bytes() == Some(name.as_bytes()) && *local.file == *file;
        let local = self
            .locals
            .iter()
            .filter(is_named)
            .filter(|local| local.retired.is_none())
            .nth(namesakes)?;
        self.node(local.variable)
    }

    /// The file-level locals of this name, with their files.
    pub fn locals_named(&self, name: &str) -> Vec<(&str, Upvalue<'a>)> {
        let mut found = Vec::new();
        for local in &self.locals {
            if local.retired.is_none()
                && local.name.as_str() == Some(name)
                && let Some(upvalue) = self.node(local.variable).and_then(Node::upvalue)
            {
                found.push((&*local.file, upvalue));
            }
        }
        found
    }

    /// The memory that it takes, roughly.
    pub fn bytes(&self) -> usize {
        let node = size_of::<Node>() + 4 * size_of::<usize>();
        self.nodes.len() * node + self.own_fields * size_of::<(Val, Val)>()
    }
}
