//! Making a [`Graph`]: a walk over what loading has made.

use std::rc::Rc;

use cartwheel_core::common::digest;
use rustc_hash::FxHashSet;

use super::FUEL_PER_NODE;
use super::graph::{Fields, Graph, Kind, Local, Node};
use crate::lua::sandbox;
use crate::lua::vm::{Lua, MEMORY_LIMIT, Val};

/// The live contents of a graph's nodes just before play requires a module.
pub struct Before {
    serial: u64,
    contents: FxHashSet<u64>,
}

impl Graph {
    /// Records the world that has just been loaded: the objects made after serial number `since`.
    /// The collector must be stopped. `None` if the record would take more memory than a cart may.
    pub fn record(lua: Lua, since: u64) -> Option<Self> {
        let mut graph = Self::default();
        graph.reach(sandbox::world(lua), (Val::NIL, Val::NIL), since);
        graph.explore(lua, 0, since)?;
        Some(graph)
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
    pub fn extend(mut self, lua: Lua, before: &Before) -> Option<Self> {
        let known = self.nodes.len();
        for at in 0..known {
            let Node { object, kind, .. } = self.nodes[at];
            let is_new = |entry: &_| !before.contents.contains(&digest((object, entry)));
            let mut fields: Vec<_> = object.entries().filter(is_new).collect();
            fields.sort_by(|a, b| a.0.key_order(b.0));
            self.reach_fields(object, &fields, before.serial)?;
            if !fields.is_empty() {
                let node = &mut self.nodes[at];
                node.retired.retain(|field| lua.get(object, field.key).is_nil());
                // Of two fields with one key, the new one is first and stays.
                fields.extend(node.fields.iter());
                fields.sort_by(|a, b| a.0.key_order(b.0));
                fields.dedup_by_key(|field| field.0);
                node.fields = fields.into();
            }
            if let Kind::Variable(upvalue) = kind
                && let value = lua.upvalue(upvalue).1
                && !before.contents.contains(&digest((object, value)))
            {
                self.nodes[at].link = value;
                self.reach(value, (object, Val::NIL), before.serial);
            }
        }
        self.explore(lua, known, before.serial)?;
        self.anchor(lua);
        Some(self)
    }

    fn add_blank(&mut self, object: Val, kind: Kind, parent: (Val, Val)) {
        if self.position(object).is_none() {
            let (fields, retired) = (Fields::default(), Vec::new());
            self.add(Node { object, kind, fields, link: Val::NIL, retired, hash: 0, parent });
        }
    }

    /// Gives a node to an object made after serial number `since`. Older ones are plain values.
    fn reach(&mut self, value: Val, parent: (Val, Val), since: u64) {
        if value.is_container() && value.serial() > since {
            self.add_blank(value, Kind::Opaque, parent);
        }
    }

    fn reach_fields(&mut self, object: Val, fields: &[(Val, Val)], since: u64) -> Option<()> {
        for &(key, value) in fields {
            self.reach(key, (object, key), since);
            self.reach(value, (object, key), since);
            self.own_fields += 1;
            self.has_room_for(0)?;
        }
        Some(())
    }

    fn has_room_for(&self, fields: usize) -> Option<()> {
        (self.bytes() + fields * size_of::<(Val, Val)>() <= MEMORY_LIMIT).then_some(())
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
    fn explore(&mut self, lua: Lua, start: usize, since: u64) -> Option<()> {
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
            lua.burn(FUEL_PER_NODE);
            let (mut fields, mut link) = (Vec::new(), Val::NIL);
            if let Kind::Variable(upvalue) = kind {
                link = lua.upvalue(upvalue).1;
            } else if object.is_table() {
                self.has_room_for(object.entries().count())?;
                (kind, fields, link) = (Kind::Table, object.sorted_entries(), object.metatable());
            } else if object.is_lua_function() {
                kind = Kind::Function(lua.origin(object).label);
                fields = self.variables(lua, object);
                fields.sort_by(|a, b| a.0.key_order(b.0));
            }
            self.reach_fields(object, &fields, since)?;
            self.reach(link, (object, Val::NIL), since);
            let node = &mut self.nodes[at];
            (node.kind, node.fields, node.link) = (kind, fields.into(), link);
            at += 1;
        }
        self.compute_hashes();
        Some(())
    }
}
