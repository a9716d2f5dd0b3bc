//! Initial values: every object that loading made, as it was when loading ended.
//!
//! The record is kept outside the arena, where it costs the collector and the snapshots nothing.
//! One Lua list, the *anchor*, keeps alive what it refers to.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use crate::lua::load::Code;
use crate::lua::sandbox;
use crate::lua::vm::{Lua, Upvalue, Val};

/// How many levels of tables a node's hash looks into.
const HASH_DEPTH: usize = 4;

#[derive(Clone, Copy)]
pub enum Kind {
    Table,
    /// A Lua function, with the hash of its text.
    Function(u64),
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
    /// A table's fields, or a function's variables by name; in the order of `pairs`.
    pub fields: Vec<(Val, Val)>,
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
    index: FxHashMap<Val, usize>,
    /// In the order of their declarations.
    pub locals: Vec<Local>,
}

/// The live contents of a graph's nodes just before play requires a module.
pub struct Before {
    serial: u64,
    contents: FxHashSet<u64>,
}

fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn mix(a: u64, b: u64) -> u64 {
    xxh3_64(&(u128::from(a) << 64 | u128::from(b)).to_le_bytes())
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

    /// Every value that it refers to.
    pub fn references(&self) -> impl Iterator<Item = Val> {
        let holder = self.upvalue().map_or(Val::NIL, |upvalue| upvalue.function);
        let fields = self.fields.iter().flat_map(|&(key, value)| [key, value]);
        let retired = self.retired.iter().flat_map(|field| [field.key, field.initial, field.live]);
        [self.object, self.link, holder].into_iter().chain(fields).chain(retired)
    }
}

/// Whether a key can be the index of a list's item.
pub fn is_index(key: Val) -> bool {
    key.as_int().is_some_and(|index| index > 0)
}

impl Graph {
    /// Records the world that has just been loaded. The collector must be stopped.
    pub fn record(lua: Lua, code: &Code) -> Self {
        let mut graph = Self::default();
        graph.reach(sandbox::world(lua), (Val::NIL, Val::NIL), code.shared);
        graph.explore(lua, code, 0, code.shared);
        graph
    }

    /// Notes the state of things, for [`Graph::extend`].
    pub fn before(&self, lua: Lua) -> Before {
        let mut contents = FxHashSet::default();
        for node in &self.nodes {
            contents.extend(node.object.entries().map(|entry| digest((node.object, entry))));
            if let Kind::Variable(upvalue) = node.kind {
                contents.insert(digest((node.object, lua.upvalue(upvalue).1)));
            }
        }
        Before { serial: lua.serial(), contents }
    }

    /// Adds what has been made and assigned since `before`: the work of a module required in play.
    pub fn extend(&mut self, lua: Lua, code: &Code, before: &Before) {
        let known = self.nodes.len();
        for at in 0..known {
            let Node { object, kind, .. } = self.nodes[at];
            for (key, value) in object.sorted_entries() {
                if !before.contents.contains(&digest((object, (key, value)))) {
                    let node = &mut self.nodes[at];
                    node.retired.retain(|field| field.key != key);
                    match node.fields.binary_search_by(|(other, _)| other.key_order(key)) {
                        Ok(place) => node.fields[place].1 = value,
                        Err(place) => node.fields.insert(place, (key, value)),
                    }
                    self.reach(key, (object, key), before.serial);
                    self.reach(value, (object, key), before.serial);
                }
            }
            if let Kind::Variable(upvalue) = kind
                && let value = lua.upvalue(upvalue).1
                && !before.contents.contains(&digest((object, value)))
            {
                self.nodes[at].link = value;
                self.reach(value, (object, Val::NIL), before.serial);
            }
        }
        self.explore(lua, code, known, before.serial);
        self.anchor(lua);
    }

    /// Adds a node, unless its object has one.
    pub fn add(&mut self, node: Node) {
        self.index.entry(node.object).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        });
    }

    fn add_blank(&mut self, object: Val, kind: Kind, parent: (Val, Val)) {
        let (fields, retired) = (Vec::new(), Vec::new());
        self.add(Node { object, kind, fields, link: Val::NIL, retired, hash: 0, parent });
    }

    /// Gives a node to an object made after serial number `since`. Older ones are plain values.
    fn reach(&mut self, value: Val, parent: (Val, Val), since: u64) {
        if value.is_container() && value.serial() > since {
            self.add_blank(value, Kind::Opaque, parent);
        }
    }

    /// A function's variables by name. Each file's `_ENV` is left out, and stays with its load.
    fn variables(&mut self, lua: Lua, function: Val) -> Vec<(Val, Val)> {
        let globals = sandbox::globals(lua);
        let variables = lua.upvalues(function).filter_map(|upvalue| {
            let (name, value) = lua.upvalue(upvalue);
            (name != "_ENV" || value != globals).then(|| {
                let (name, variable) = (lua.scope(|| lua.string(name)), lua.variable(upvalue));
                self.add_blank(variable, Kind::Variable(upvalue), (Val::NIL, name));
                (name, variable)
            })
        });
        variables.collect()
    }

    /// Takes in the locals that have been declared, then fills in the nodes from `start` on.
    fn explore(&mut self, lua: Lua, code: &Code, start: usize, since: u64) {
        let declared = lua.registry().field("locals");
        for at in 1..=lua.length(declared) {
            let keeper = lua.get(declared, at);
            lua.set(declared, at, false.into());
            if keeper.is_lua_function() {
                let file: Rc<str> = lua.origin(keeper).chunk.trim_start_matches('@').into();
                for (name, variable) in self.variables(lua, keeper) {
                    self.locals.push(Local { file: file.clone(), name, variable, retired: None });
                }
            }
        }
        let mut at = start;
        while let Some(&Node { object, mut kind, .. }) = self.nodes.get(at) {
            let (mut fields, mut link) = (Vec::new(), Val::NIL);
            if let Kind::Variable(upvalue) = kind {
                link = lua.upvalue(upvalue).1;
            } else if object.is_table() {
                (kind, fields, link) = (Kind::Table, object.sorted_entries(), object.metatable());
            } else if object.is_lua_function() {
                let origin = lua.origin(object);
                let outline = code.outlines.get(origin.chunk.trim_start_matches('@'));
                let written = outline.and_then(|outline| outline.functions.get(&origin.lines));
                kind = Kind::Function(written.map_or(0, |function| function.text));
                fields = self.variables(lua, object);
                fields.sort_by(|a, b| a.0.key_order(b.0));
            }
            for &(key, value) in &fields {
                self.reach(key, (object, key), since);
                self.reach(value, (object, key), since);
            }
            self.reach(link, (object, Val::NIL), since);
            let node = &mut self.nodes[at];
            (node.kind, node.fields, node.link) = (kind, fields, link);
            at += 1;
        }
        self.compute_hashes();
    }

    /// Metatables are left out, or editing a class would change the hash of every instance.
    fn compute_hashes(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.hash = 0);
        let mut open: Vec<_> = (0..self.nodes.len()).collect();
        for _ in 0..HASH_DEPTH {
            let hash = |node: &Node| match node.kind {
                Kind::Table => node
                    .fields
                    .iter()
                    .map(|&field| self.field_hash(field))
                    .fold(1, u64::wrapping_add),
                Kind::Function(text) => text,
                Kind::Variable(_) => self.hash(node.link),
                Kind::Opaque => 2,
            };
            let hashes: Vec<_> = open.iter().map(|&at| hash(&self.nodes[at])).collect();
            open.iter().zip(hashes).for_each(|(&at, hash)| self.nodes[at].hash = hash);
            open.retain(|&at| match &self.nodes[at] {
                Node { kind: Kind::Table, fields, .. } => {
                    fields.iter().any(|(key, value)| key.is_container() || value.is_container())
                }
                node => matches!(node.kind, Kind::Variable(_)),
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
    pub fn field_hash(&self, (key, value): (Val, Val)) -> u64 {
        mix(self.hash(key), self.hash(value))
    }

    /// Where a value's node is in `nodes`.
    pub fn position(&self, value: Val) -> Option<usize> {
        (value.is_container() || value.is_variable()).then(|| self.index.get(&value).copied())?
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
        // Equal long strings can be several objects, and each of them must stay.
        let mut seen = FxHashSet::default();
        let objects: Vec<_> =
            references.filter(|value| value.address().is_some_and(|at| seen.insert(at))).collect();
        let serial = lua.serial();
        let anchor = lua.table(objects.len(), 0);
        lua.set_serial(serial);
        lua.fill(anchor, objects);
        lua.set_field(lua.registry(), "anchor", anchor);
    }

    /// The memory that it takes, roughly.
    pub fn bytes(&self) -> usize {
        const FIELDS_IN_A_NODE: usize = 4;
        self.nodes.len() * (size_of::<Node>() + (1 + FIELDS_IN_A_NODE) * size_of::<(Val, Val)>())
    }
}
