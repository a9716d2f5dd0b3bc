//! Making a [`Graph`]: a walk over what loading has made.
//!
//! Each step returns `None` once the record would take more memory than a cart may.

use std::sync::Arc;

use cartwheel_core::common::digest;
use rustc_hash::FxHashSet;

use super::FUEL_PER_NODE;
use super::{Fields, Graph, Kind, Local, Node, Step, sort_fields};
use crate::vm::{Lua, MEMORY_LIMIT, Val};
use crate::world;

/// The live contents of a graph's nodes just before play requires a module.
pub struct Before {
    serial: u64,
    /// A hash of each field with its table, and of each value with its variable. Hashes keep nothing
    /// alive, and are enough to tell what the module has assigned.
    contents: FxHashSet<u64>,
}

impl<'a> Graph<'a> {
    /// Records the world that has just been loaded: the objects made after serial number `since`.
    pub fn record(lua: &'a Lua, since: u64) -> Option<Self> {
        let mut graph = Self::default();
        graph.reach(world::current(lua), Step::default(), since);
        graph.explore(lua, 0, since)?;
        Some(graph)
    }

    /// Notes the state of things, for [`Graph::extend`].
    pub fn before(&self, lua: &Lua) -> Before {
        let mut contents = FxHashSet::default();
        for node in &self.nodes {
            for entry in node.object.entries() {
                contents.insert(digest((node.object, entry)));
            }
            if let Kind::Variable(upvalue) = node.kind {
                contents.insert(digest((node.object, lua.upvalue(upvalue).1)));
            }
        }
        lua.burn(contents.len() * 16);
        Before { serial: lua.serial(), contents }
    }

    /// Adds what has been made and assigned since `before`: the work of a module required in play.
    pub fn extend(mut self, lua: &'a Lua, before: &Before) -> Option<Self> {
        let known = self.nodes.len();
        for at in 0..known {
            let Node { object, kind, .. } = self.nodes[at];

            // What the module assigned to a table that was already loaded, such as the globals, becomes
            // an initial value. What play had done to that table does not.
            let is_assigned = |entry: &_| !before.contents.contains(&digest((object, entry)));
            let mut fields: Vec<_> = object.entries().filter(is_assigned).collect();
            sort_fields(&mut fields);
            self.reach_fields(object, &fields, before.serial)?;
            if !fields.is_empty() {
                let node = &mut self.nodes[at];
                node.retired.retain(|field| lua.get(object, field.key).is_nil());
                // Of two fields with one key, the new one is first and stays.
                fields.extend(node.fields.iter());
                sort_fields(&mut fields);
                fields.dedup_by_key(|field| field.0);
                node.fields = fields.into();
            }

            // The same goes for a variable, which the module may have set by calling a function.
            if let Kind::Variable(upvalue) = kind {
                let (_, value) = lua.upvalue(upvalue);
                if !before.contents.contains(&digest((object, value))) {
                    self.nodes[at].link = value;
                    self.reach(value, Step { parent: object, key: Val::NIL }, before.serial);
                }
            }
        }
        self.explore(lua, known, before.serial)?;
        Some(self)
    }

    /// Adds a node for [`Graph::explore`] to fill in, unless the object has one.
    fn add_blank(&mut self, object: Val<'a>, kind: Kind<'a>, reached_by: Step<'a>) {
        if self.position(object).is_none() {
            self.add(Node {
                object,
                kind,
                fields: Fields::default(),
                link: Val::NIL,
                retired: Vec::new(),
                hash: 0,
                reached_by,
            });
        }
    }

    /// Gives a node to an object made after serial number `since`. Older ones, such as the sandbox's
    /// functions, are the same in every load, so they count as plain values.
    fn reach(&mut self, value: Val<'a>, step: Step<'a>, since: u64) {
        if value.is_container() && value.serial() > since {
            self.add_blank(value, Kind::Opaque, step);
        }
    }

    fn reach_fields(
        &mut self,
        parent: Val<'a>,
        fields: &[(Val<'a>, Val<'a>)],
        since: u64,
    ) -> Option<()> {
        for &(key, value) in fields {
            self.reach(key, Step { parent, key }, since);
            self.reach(value, Step { parent, key }, since);
            self.own_fields += 1;
            self.check_room_for(0)?;
        }
        Some(())
    }

    fn check_room_for(&self, fields: usize) -> Option<()> {
        (self.bytes() + fields * size_of::<(Val, Val)>() <= MEMORY_LIMIT).then_some(())
    }

    /// A function's variables by name.
    fn variables(&mut self, lua: &'a Lua, function: Val<'a>) -> Vec<(Val<'a>, Val<'a>)> {
        let globals = world::globals(lua);
        let mut variables = Vec::new();
        for upvalue in function.upvalues() {
            let (name, value) = lua.upvalue(upvalue);
            // Each file's `_ENV` stays with its own load, so that old code can be given other globals.
            if name == "_ENV" && value == globals {
                continue;
            }
            let name = lua.string(name);
            let variable = lua.variable(upvalue);
            self.add_blank(variable, Kind::Variable(upvalue), Step { parent: Val::NIL, key: name });
            variables.push((name, variable));
        }
        variables
    }

    /// Takes in the file-level locals that have been declared since this was last done. Each file hands
    /// over closures that capture them, as `outline.rs` explains.
    fn take_locals(&mut self, lua: &'a Lua) {
        let declared = lua.registry().field("locals");
        for index in 1..=lua.length(declared) {
            let keeper = lua.get(declared, index);
            if keeper.is_lua_function() {
                lua.set(declared, index, false.into());
                let file: Arc<str> = lua.origin(keeper).chunk.trim_start_matches('@').into();
                for (name, variable) in self.variables(lua, keeper) {
                    self.locals.push(Local { file: file.clone(), name, variable, retired: None });
                }
            }
        }
    }

    /// Fills in the nodes from `start` on. The list of nodes is the walk's queue, so the first path to
    /// each object is a shortest one.
    fn explore(&mut self, lua: &'a Lua, start: usize, since: u64) -> Option<()> {
        self.take_locals(lua);
        let mut at = start;
        while let Some(&Node { object, mut kind, .. }) = self.nodes.get(at) {
            lua.burn(FUEL_PER_NODE);
            let mut fields = Vec::new();
            let mut link = Val::NIL;
            if let Kind::Variable(upvalue) = kind {
                link = lua.upvalue(upvalue).1;
            } else if object.is_table() {
                // A huge table is refused before it is copied.
                self.check_room_for(object.entries().count())?;
                kind = Kind::Table;
                fields = object.sorted_entries();
                link = object.metatable();
            } else if object.is_lua_function() {
                kind = Kind::Function(lua.origin(object).label);
                fields = self.variables(lua, object);
                sort_fields(&mut fields);
            }
            self.reach_fields(object, &fields, since)?;
            self.reach(link, Step { parent: object, key: Val::NIL }, since);
            let node = &mut self.nodes[at];
            node.kind = kind;
            node.fields = fields.into();
            node.link = link;
            at += 1;
        }
        self.compute_hashes();
        Some(())
    }
}
