//! After the merge, one walk over everything that the game can reach.
//!
//! Old functions give way to new ones, the scratch world's tables to the live ones, and the new
//! functions' variables are joined to the live variables.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::closures::Closures;
use super::pairing::Pairs;
use crate::graph::addresses::AddressMap;
use crate::graph::{Graph, Node, sort_fields};
use crate::vm::{Lua, Upvalue, Val};
use crate::world;

struct Walk<'a> {
    lua: &'a Lua,
    pairs: &'a Pairs<'a>,
    closures: &'a Closures<'a>,
    /// What has taken the place of each closure that play made, or else itself.
    updated: FxHashMap<Val<'a>, Val<'a>>,
    /// Whether any closure or waiting call has been left with a body that an edit has changed.
    has_old_body: bool,
    /// The serial numbers of the game's objects: above the sandbox's, and below the scratch load's.
    game: Range<u64>,
    seen: AddressMap,
    /// Every object that has been seen, in that order. It is the walk's queue.
    objects: Vec<Val<'a>>,
    /// Objects of the scratch load that the game now holds.
    adopted: Vec<Val<'a>>,
    /// The ways to the globals of functions that keep an old body.
    environments: Vec<Upvalue<'a>>,
}

/// Rewires the live world, which must have been entered. `game` runs from the sandbox's last serial
/// number to the last before the scratch load. It says whether some function may have kept an old body.
pub fn rewire<'a>(
    lua: &'a Lua,
    pairs: &'a Pairs<'a>,
    closures: &'a Closures<'a>,
    next: &mut Graph<'a>,
    game: Range<u64>,
) -> bool {
    let mut walk = Walk {
        lua,
        pairs,
        closures,
        updated: FxHashMap::default(),
        has_old_body: false,
        game,
        seen: AddressMap::default(),
        objects: Vec::new(),
        adopted: Vec::new(),
        environments: Vec::new(),
    };

    // The game can reach its globals and modules, and every file-level local, used or not.
    let locals = next.locals.iter().filter(|local| local.retired.is_none());
    let holders = locals.filter_map(|local| next.node(local.variable)?.upvalue());
    walk.run(holders.map(Upvalue::function).chain([world::current(lua)]));

    // What only the initial values hold may come back into play, so it is rewired too.
    walk.run(next.nodes.iter().flat_map(|node| node.references().chain([node.object])));
    keep_removed_globals(lua, next, &walk.environments);

    walk.renumber();
    // Keys that are objects go by their numbers, which have just changed.
    for node in &mut next.nodes {
        if !node.fields.is_sorted_by(|a, b| a.0.key_order(b.0).is_le()) {
            sort_fields(Arc::make_mut(&mut node.fields));
        }
    }
    walk.has_old_body
}

impl<'a> Walk<'a> {
    /// Rewires all that can be reached from `roots`, and has not been seen yet.
    fn run(&mut self, roots: impl Iterator<Item = Val<'a>>) {
        let mut at = self.objects.len();
        for root in roots {
            self.visit(root);
        }
        while let Some(&object) = self.objects.get(at) {
            at += 1;
            if object.is_table() {
                self.table(object);
            } else if object.is_thread() {
                self.coroutine(object);
            } else {
                self.function(object);
            }
        }
    }

    /// Whether an object is from before the scratch load.
    fn is_old(&self, object: Val) -> bool {
        object.serial() <= self.game.end
    }

    /// Returns what must be stored in the place of `value`, and sees that it is walked.
    fn visit(&mut self, value: Val<'a>) -> Val<'a> {
        let mut survivor = self.pairs.survivor(value);
        if survivor == value && value.is_lua_function() && self.is_old(value) {
            survivor = *self
                .updated
                .entry(value)
                .or_insert_with(|| self.closures.updated(value).unwrap_or(value));
            self.updated.insert(survivor, survivor);
        }
        self.enqueue(survivor);
        survivor
    }

    fn enqueue(&mut self, value: Val<'a>) {
        // The sandbox's objects hold nothing of the cart's, and a plain value has no number.
        if value.serial() > self.game.start && self.seen.insert(value, 0) {
            self.objects.push(value);
            if !self.is_old(value) {
                self.adopted.push(value);
            }
        }
    }

    fn table(&mut self, table: Val<'a>) {
        // A new key may rebuild the table, so nothing is changed until all of it has been read.
        let mut changes = Vec::new();
        for (old_key, old_value) in table.entries() {
            let key = self.visit(old_key);
            let value = self.visit(old_value);
            if key != old_key || value != old_value {
                changes.push((old_key, key, value));
            }
        }
        for (old_key, key, value) in changes {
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

    fn coroutine(&mut self, coroutine: Val<'a>) {
        for call in coroutine.waiting_calls() {
            let successor = self.visit(call.function);
            self.closures.move_waiting(&call, successor);
        }
        self.lua.map_stack(coroutine, |value, is_running| {
            if is_running {
                // It has been given its new body above, or cannot be.
                self.enqueue(value);
                value
            } else {
                self.visit(value)
            }
        });
    }

    fn function(&mut self, function: Val<'a>) {
        let lua = self.lua;
        let is_stale = self.closures.has_old_body(function);
        self.has_old_body |= is_stale;
        for upvalue in function.upvalues() {
            // A new function has captured the scratch load's variables, and must have the game's.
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
            if is_stale && name == "_ENV" && value == world::globals(lua) {
                self.environments.push(upvalue);
            }
        }
    }

    /// Makes the order of creation what it would be had there been no scratch load, so that saving
    /// a file does not change the order of `pairs`.
    fn renumber(&mut self) {
        let mut serial = self.game.end;
        self.adopted.sort_by_key(|object| object.serial());
        for &object in &self.adopted {
            // A new function takes the old one's place, and what was added comes last.
            if let Some(old) = self.pairs.old_of(object) {
                self.lua.renumber(object, old.object.serial());
            } else {
                serial += 1;
                self.lua.renumber(object, serial);
            }
        }
        self.lua.set_serial(serial);
    }
}

/// Lets old bodies go on calling the global functions that edits have removed. Their `_ENV` becomes
/// the prelude's `old_globals`, which looks in the real globals first and then in `removed`.
fn keep_removed_globals(lua: &Lua, next: &Graph, environments: &[Upvalue]) {
    let globals = world::globals(lua);
    let removed = lua.table(0, 0);
    if let Some(node) = next.node(globals) {
        for field in node.retired.iter().filter(|field| field.live.is_function()) {
            lua.set(removed, field.key, field.live);
        }
    }
    let old_globals = world::service(lua, "old_globals");
    lua.set_field(old_globals.metatable(), "__newindex", globals);
    lua.set_field(old_globals.metatable(), "removed", removed);
    // The detour is slow, so it is taken only when there is something to find.
    if removed.entries().next().is_some() {
        for &upvalue in environments {
            lua.set_upvalue(upvalue, old_globals);
        }
    }
}
