//! After the merge, one walk over everything that the game can reach.
//!
//! Old functions give way to new ones, the scratch world's tables to the live ones, and the new
//! functions' variables are joined to the live variables.

use std::ops::Range;
use std::rc::Rc;

use super::addresses::AddressMap;
use super::graph::{Graph, Node};
use super::pairing::Pairs;
use crate::lua::sandbox;
use crate::lua::vm::{Lua, Upvalue, Val};

struct Walk<'a> {
    lua: Lua,
    pairs: &'a Pairs<'a>,
    /// The serial numbers of the game's objects: above the sandbox's, and below the scratch load's.
    game: Range<u64>,
    seen: AddressMap,
    /// Every object that has been seen, in that order.
    objects: Vec<Val>,
    /// Objects of the scratch load that the game now holds.
    adopted: Vec<Val>,
    /// The ways to the globals of functions that keep an old body.
    environments: Vec<Upvalue>,
}

/// What the game in progress can reach.
pub struct Reach {
    pub objects: AddressMap,
    /// Those that play made, in no dependable order.
    pub made_in_play: Vec<Val>,
    /// The functions that keep an old body.
    pub stale: Vec<Val>,
}

/// Rewires the live world, which must have been entered. `game` runs from the sandbox's last serial
/// number to the last before the scratch load.
pub fn rewire(lua: Lua, pairs: &Pairs, next: &mut Graph, game: Range<u64>) -> Reach {
    let (seen, objects, adopted, environments) = Default::default();
    let mut walk = Walk { lua, pairs, game, seen, objects, adopted, environments };
    let locals = next.locals.iter().filter(|local| local.retired.is_none());
    let holders = locals.filter_map(|local| next.node(local.variable)?.upvalue());
    walk.run(holders.map(|upvalue| upvalue.function).chain([sandbox::world(lua)]));

    let objects = walk.seen.clone();
    let old = || walk.objects.iter().copied().filter(|object| object.serial() <= walk.game.end);
    let stale = old().filter(|object| object.is_lua_function()).collect();
    let made_in_play = old().filter(|&object| pairs.old.node(object).is_none()).collect();

    // What only the initial values hold may come back into play, so it is rewired too.
    walk.run(next.nodes.iter().flat_map(|node| node.references().chain([node.object])));
    keep_removed_globals(lua, next, &walk.environments);
    walk.renumber();
    for node in &mut next.nodes {
        if !node.fields.is_sorted_by(|a, b| a.0.key_order(b.0).is_le()) {
            Rc::make_mut(&mut node.fields).sort_by(|a, b| a.0.key_order(b.0));
        }
    }
    Reach { objects, made_in_play, stale }
}

impl Walk<'_> {
    fn run(&mut self, roots: impl Iterator<Item = Val>) {
        let (lua, mut at) = (self.lua, self.objects.len());
        roots.for_each(|root| _ = self.visit(root));
        while let Some(&object) = self.objects.get(at) {
            at += 1;
            if object.is_table() {
                self.table(object);
            } else if object.is_thread() {
                let visit = |value, is_running| {
                    if is_running { self.enqueue(value) } else { self.visit(value) }
                };
                lua.map_stack(object, visit);
            } else {
                self.function(object);
            }
        }
    }

    /// What must be stored in the place of `value`.
    fn visit(&mut self, value: Val) -> Val {
        self.enqueue(self.pairs.survivor(value))
    }

    fn enqueue(&mut self, value: Val) -> Val {
        if value.serial() > self.game.start && self.seen.insert(value, 0) {
            self.objects.push(value);
            if value.serial() > self.game.end {
                self.adopted.push(value);
            }
        }
        value
    }

    fn table(&mut self, table: Val) {
        let mut changes = Vec::new();
        for (key, value) in table.entries() {
            let entry = (self.visit(key), self.visit(value));
            if entry != (key, value) {
                changes.push((key, entry));
            }
        }
        for (old_key, (key, value)) in changes {
            if key != old_key {
                self.lua.set(table, old_key, Val::NIL);
            }
            self.lua.set(table, key, value);
        }
        let metatable = self.visit(table.metatable());
        if metatable != table.metatable() {
            self.lua.set_metatable(table, metatable);
        }
    }

    fn function(&mut self, function: Val) {
        let lua = self.lua;
        let is_stale = function.is_lua_function() && function.serial() <= self.game.end;
        for upvalue in lua.upvalues(function) {
            if function.is_lua_function()
                && let Some(live) = self.pairs.old_of(lua.variable(upvalue)).and_then(Node::upvalue)
            {
                lua.join(upvalue, live);
            }
            let (name, value) = lua.upvalue(upvalue);
            let survivor = self.visit(value);
            if survivor != value {
                lua.set_upvalue(upvalue, survivor);
            }
            if is_stale && name == "_ENV" && value == sandbox::globals(lua) {
                self.environments.push(upvalue);
            }
        }
    }

    /// Makes the order of creation what it would be had there been no scratch load: a new function
    /// takes the old one's place, and what was added comes last.
    fn renumber(&mut self) {
        let mut serial = self.game.end;
        self.adopted.sort_by_key(|object| object.serial());
        for &object in &self.adopted {
            object.set_serial(match self.pairs.old_of(object) {
                Some(old) => old.object.serial(),
                None => {
                    serial += 1;
                    serial
                }
            });
        }
        self.lua.set_serial(serial);
    }
}

/// Lets old bodies go on calling the global functions that edits have removed.
fn keep_removed_globals(lua: Lua, next: &Graph, environments: &[Upvalue]) {
    let globals = sandbox::globals(lua);
    let retired = next.node(globals).map_or(&[][..], |node| &node.retired);
    let functions: Vec<_> = retired.iter().filter(|field| field.live.is_function()).collect();
    if functions.is_empty() {
        return;
    }
    let mut fallback = lua.registry().field("fallback");
    if fallback.is_nil() {
        let removed = lua.table(0, 0);
        lua.set_field(lua.registry(), "removed", removed);
        let made = lua.call(sandbox::service(lua, "globals_with"), &[globals, removed]);
        fallback = made.unwrap_or(globals);
        lua.set_field(lua.registry(), "fallback", fallback);
    }
    let removed = lua.registry().field("removed");
    removed.sorted_entries().into_iter().for_each(|(name, _)| lua.set(removed, name, Val::NIL));
    functions.into_iter().for_each(|field| lua.set(removed, field.key, field.live));
    environments.iter().for_each(|&upvalue| lua.set_upvalue(upvalue, fallback));
}
