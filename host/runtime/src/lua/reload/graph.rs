//! Initial values: every object that loading made, as it was when loading ended.
//!
//! The record is kept outside the arena, where it costs the collector and the snapshots nothing.
//! One Lua list, the *anchor*, keeps alive what it refers to.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::addresses::AddressMap;
use crate::lua::vm::{Lua, Upvalue, Val};

/// How many levels of tables a node's hash looks into.
const HASH_DEPTH: usize = 8;

/// Keys and values, in the order of `pairs`. Loads that agree on them share them.
pub type Fields = Rc<[(Val, Val)]>;

#[derive(Clone, Copy)]
pub enum Kind {
    Table,
    /// A Lua function, with its label: the hash of its text.
    Function(u32),
    /// A local that closures share, with one closure's way to it.
    Variable(Upvalue),
    /// A coroutine or a C closure, whose insides are never merged.
    Opaque,
}

/// An object or a variable.
#[derive(Clone)]
pub struct Node {
    pub object: Val,
    pub kind: Kind,
    /// A table's fields, or a function's variables by name.
    pub fields: Fields,
    /// A table's metatable, or a variable's value.
    pub link: Val,
    /// Fields that an edit has removed.
    pub retired: Vec<Retired>,
    /// What it holds, by content: equal in two loads unless it was edited.
    pub hash: u64,
    /// The node through which it was first reached, and by which key or name.
    pub parent: (Val, Val),
}

/// A field that an edit removed, kept in case it returns.
#[derive(Clone, Copy)]
pub struct Retired {
    pub key: Val,
    pub initial: Val,
    pub live: Val,
    /// The reload that removed it.
    pub since: u64,
}

/// A file-level local.
#[derive(Clone)]
pub struct Local {
    pub file: Rc<str>,
    pub name: Val,
    pub variable: Val,
    /// The reload that removed it, if one has.
    pub retired: Option<u64>,
}

/// The initial values of one load. The first node is the world.
#[derive(Clone, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    index: AddressMap,
    /// In the order of their declarations.
    pub locals: Vec<Local>,
    /// How many fields it holds that no earlier graph shares.
    pub own_fields: usize,
}

impl Node {
    /// Whether it is a table.
    pub fn is_table(&self) -> bool {
        matches!(self.kind, Kind::Table)
    }

    /// The way to it, if it is a variable.
    pub fn upvalue(&self) -> Option<Upvalue> {
        if let Kind::Variable(upvalue) = self.kind { Some(upvalue) } else { None }
    }

    /// The initial value of a field.
    pub fn field(&self, key: Val) -> Option<Val> {
        let found = self.fields.binary_search_by(|(other, _)| other.key_order(key));
        found.ok().map(|at| self.fields[at].1)
    }

    /// The table's items, if its positive whole keys are exactly 1, 2, 3 and so on.
    pub fn items(&self) -> Option<Vec<Val>> {
        let items = self.fields.iter().filter(|(key, _)| is_index(*key));
        (1..)
            .zip(items)
            .map(|(at, &(key, item))| (key.as_int() == Some(at)).then_some(item))
            .collect()
    }

    /// Every other value that it refers to.
    pub fn references(&self) -> impl Iterator<Item = Val> {
        let holder = self.upvalue().map_or(Val::NIL, |upvalue| upvalue.function);
        let fields = self.fields.iter().flat_map(|&(key, value)| [key, value]);
        let retired = self.retired.iter().flat_map(|field| [field.key, field.initial, field.live]);
        [self.link, holder].into_iter().chain(fields).chain(retired)
    }
}

/// Whether a key can be the index of a list's item.
pub fn is_index(key: Val) -> bool {
    key.as_int().is_some_and(|index| index > 0)
}

impl Graph {
    /// Adds a node, unless its object has one.
    pub fn add(&mut self, node: Node) {
        if self.index.insert(node.object, self.nodes.len()) {
            self.nodes.push(node);
        }
    }

    /// Hashes every node, a level deeper in each round, until nothing that it holds changes.
    /// Metatables are left out, or editing a class would change the hash of every instance.
    pub fn compute_hashes(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.hash = 0);
        let mut open: Vec<_> = (0..self.nodes.len()).collect();
        for _ in 0..HASH_DEPTH {
            let hash = |node: &Node| match node.kind {
                Kind::Table => node
                    .fields
                    .iter()
                    .map(|&field| self.field_hash(field))
                    .fold(1, u64::wrapping_add),
                Kind::Function(label) => u64::from(label) + 3,
                Kind::Variable(_) => self.hash(node.link),
                Kind::Opaque => 2,
            };
            let hashes: Vec<_> = open.iter().map(|&at| hash(&self.nodes[at])).collect();
            let mut has_changed = vec![false; self.nodes.len()];
            for (&at, hash) in open.iter().zip(hashes) {
                has_changed[at] = std::mem::replace(&mut self.nodes[at].hash, hash) != hash;
            }
            let has_changed = |value| self.position(value).is_some_and(|at| has_changed[at]);
            open.retain(|&at| match &self.nodes[at] {
                Node { kind: Kind::Table, fields, .. } => {
                    fields.iter().any(|&(key, value)| has_changed(key) || has_changed(value))
                }
                Node { kind: Kind::Variable(_), link, .. } => has_changed(*link),
                _ => false,
            });
        }
    }

    /// A value's hash by content.
    pub fn hash(&self, value: Val) -> u64 {
        match (self.node(value), value.as_bytes()) {
            (Some(node), _) => node.hash,
            (_, Some(bytes)) => xxh3_64(bytes),
            _ => value.fingerprint(),
        }
    }

    /// A field's hash by content.
    fn field_hash(&self, (key, value): (Val, Val)) -> u64 {
        xxh3_64_with_seed(&self.hash(value).to_le_bytes(), self.hash(key))
    }

    /// Where a value's node is in `nodes`.
    #[inline]
    pub fn position(&self, value: Val) -> Option<usize> {
        (value.is_container() || value.is_variable()).then(|| self.index.get(value))?
    }

    /// A value's node, if loading made it.
    pub fn node(&self, value: Val) -> Option<&Node> {
        self.position(value).map(|at| &self.nodes[at])
    }

    /// The file-level locals of this name, with their files.
    pub fn locals_named(&self, name: &str) -> impl Iterator<Item = (&str, Upvalue)> {
        let is_it =
            move |local: &&Local| local.retired.is_none() && local.name.as_str() == Some(name);
        self.locals
            .iter()
            .filter(is_it)
            .filter_map(|local| Some((&*local.file, self.node(local.variable)?.upvalue()?)))
    }

    /// Makes this the graph whose objects are kept alive. The collector must be stopped.
    pub fn anchor(&self, lua: Lua) {
        let names = self.locals.iter().map(|local| local.name);
        let references = self.nodes.iter().flat_map(Node::references).chain(names);
        // Every node is listed once already. Equal long strings can be several objects, and each
        // of them must stay.
        let nodes =
            self.nodes.iter().map(|node| node.object).filter(|object| object.is_container());
        let mut seen = FxHashSet::default();
        let others = references.filter(|&value| {
            value.address().is_some_and(|at| self.position(value).is_none() && seen.insert(at))
        });
        let objects: Vec<_> = nodes.chain(others).collect();
        let serial = lua.serial();
        let anchor = lua.table(objects.len(), 0);
        lua.set_serial(serial);
        lua.fill(anchor, objects);
        lua.set_field(lua.registry(), "anchor", anchor);
    }

    /// The memory that it takes, roughly.
    pub fn bytes(&self) -> usize {
        let node = size_of::<Node>() + 4 * size_of::<usize>();
        self.nodes.len() * node + self.own_fields * size_of::<(Val, Val)>()
    }
}
