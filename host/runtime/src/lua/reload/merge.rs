//! The three-way merge: where the old and new initial values differ, the live value changes.

use cartwheel_core::Cause;
use rustc_hash::{FxHashMap, FxHashSet};

use super::FUEL_PER_NODE;
use super::graph::{Kind, Node, Retired, is_index};
use super::pairing::Pairs;
use crate::lua::prompt;
use crate::lua::vm::{Lua, Val};

/// What a merge did.
#[derive(Default)]
pub struct Merged {
    /// Each edit as a node of the new load, a key in it (nil for the node itself) and a value.
    pub edits: Vec<(Val, Val, Val)>,
    /// The removed fields of each table of the old load.
    pub retired: FxHashMap<Val, Vec<Retired>>,
    /// Each edited table of the old load, with a live table that took its edits: itself, or one
    /// that stands in for it.
    pub targets: Vec<(Val, Val)>,
}

struct Merger<'a> {
    lua: Lua,
    pairs: &'a Pairs<'a>,
    cause: Cause,
    reload: u64,
    /// Tables still to merge: the old and new nodes, and the live table that takes their edits.
    waiting: Vec<(&'a Node, &'a Node, Val)>,
    /// The tables that play put in the place of a loaded one, each with that one.
    stand_ins: FxHashSet<(Val, Val)>,
    merged: Merged,
}

/// Writes the edits to the live objects. `reload` is this reload's number.
pub fn merge<'a>(lua: Lua, pairs: &'a Pairs<'a>, cause: Option<Cause>, reload: u64) -> Merged {
    let Some(cause) = cause else {
        return Merged::default();
    };
    let (waiting, stand_ins, merged) = Default::default();
    let mut merger = Merger { lua, pairs, cause, reload, waiting, stand_ins, merged };
    for (old, new) in pairs.all() {
        match old.kind {
            Kind::Table => merger.table(old, new, old.object),
            Kind::Variable(upvalue) => {
                let live = lua.upvalue(upvalue).1;
                if let Some(value) = merger.resolve(old.link, new.link, live) {
                    lua.set_upvalue(upvalue, value);
                    merger.note(new, Val::NIL, old.link, new.link);
                }
            }
            Kind::Function(_) | Kind::Opaque => {}
        }
    }
    while let Some((old, new, target)) = merger.waiting.pop() {
        merger.table(old, new, target);
    }
    merger.merged
}

impl<'a> Merger<'a> {
    fn is_unedited(&self, old: Val, new: Val) -> bool {
        old == self.pairs.live(new)
    }

    /// The value to put in a place that holds `live`, unless that stays.
    fn resolve(&mut self, old: Val, new: Val, live: Val) -> Option<Val> {
        if self.is_unedited(old, new) {
            self.follow_stand_in(old, new, live);
            return self.outdates_command(old, new, live).then_some(old);
        }
        (self.cause == Cause::Edit || live == old).then(|| self.pairs.live(new))
    }

    /// Whether a function that was typed at the prompt stands in for one that has now been edited.
    fn outdates_command(&self, old: Val, new: Val, live: Val) -> bool {
        live != old
            && [old, new, live].iter().all(|value| value.is_lua_function())
            && self.lua.origin(live).chunk == prompt::CHUNK
            && self.lua.origin(old).label != self.lua.origin(new).label
    }

    /// Notes an edit for the notice, which finds new functions for itself.
    fn note(&mut self, node: &Node, key: Val, old: Val, new: Val) {
        if !(old.is_nil() && new.is_lua_function()) {
            self.merged.edits.push((node.object, key, new));
        }
    }

    /// If play replaced a loaded table with one of its own of the same kind, that takes the edits
    /// too. Another loaded table does not: play has only changed an alias.
    fn follow_stand_in(&mut self, old: Val, new: Val, live: Val) {
        if live != old
            && live.is_table()
            && let (Some(old), Some(new)) = (self.pairs.old.node(old), self.pairs.new.node(new))
            && old.is_table()
            && live.metatable() == old.link
            && self.pairs.old.node(live).is_none()
            && self.pairs.new.node(live).is_none()
            && self.stand_ins.insert((old.object, live))
        {
            self.waiting.push((old, new, live));
        }
    }

    fn table(&mut self, old: &'a Node, new: &'a Node, target: Val) {
        self.lua.burn(FUEL_PER_NODE);
        let edits = self.merged.edits.len();
        self.fields(old, new, target);
        if self.merged.edits.len() > edits {
            self.merged.targets.push((old.object, target));
        }
    }

    fn fields(&mut self, old: &'a Node, new: &'a Node, target: Val) {
        if let Some(metatable) = self.resolve(old.link, new.link, target.metatable()) {
            self.lua.set_metatable(target, metatable);
        }
        let has_same_fields = old.fields == new.fields;
        if has_same_fields
            && old.retired.is_empty()
            && !old.fields.iter().any(|(_, value)| value.is_table())
        {
            return;
        }
        let lists = old.items().zip(new.items());
        if let Some((old_items, new_items)) = &lists {
            self.list(old_items, new_items, new, target);
        }
        let is_field = |(key, _): &&(Val, Val)| lists.is_none() || !is_index(*key);

        let mut kept = FxHashSet::default();
        let keeps_all = old.retired.is_empty()
            && old.fields.iter().map(|field| field.0).eq(new.fields.iter().map(|field| field.0));
        let awaited: FxHashMap<_, _> = old.retired.iter().map(|field| (field.key, field)).collect();
        for &(new_key, value) in new.fields.iter().filter(is_field) {
            let key = self.pairs.live(new_key);
            if !keeps_all {
                kept.insert(key);
            }
            let mut initial = old.field(key).unwrap_or_default();
            if let Some(field) = awaited.get(&key) {
                self.lua.set(target, key, field.live);
                initial = field.initial;
            }
            if let Some(taken) = self.resolve(initial, value, self.lua.get(target, key)) {
                self.lua.set(target, key, taken);
                self.note(new, new_key, initial, value);
            }
        }

        if keeps_all {
            return;
        }
        let mut retired: Vec<_> =
            old.retired.iter().filter(|field| !kept.contains(&field.key)).copied().collect();
        for &(key, initial) in
            old.fields.iter().filter(is_field).filter(|(key, _)| !kept.contains(key))
        {
            let live = self.lua.get(target, key);
            if self.resolve(initial, Val::NIL, live).is_some() {
                self.lua.set(target, key, Val::NIL);
                self.merged.edits.push((new.object, key, Val::NIL));
                if !is_index(key) {
                    retired.push(Retired { key, initial, live, since: self.reload });
                }
            }
        }
        if !retired.is_empty() {
            // A stand-in comes later, and its values are the ones that the game was using.
            self.merged.retired.insert(old.object, retired);
        }
    }

    fn list(&mut self, old: &[Val], new: &[Val], node: &Node, target: Val) {
        let is_unedited =
            old.len() == new.len() && old.iter().zip(new).all(|(&a, &b)| self.is_unedited(a, b));
        if is_unedited && !old.iter().any(|item| item.is_table()) {
            return;
        }
        let live: Vec<_> = self.lua.items(target).collect();
        // Play may have built the whole list again; its items then stand for the loaded ones.
        let is_own = |item: Val| item.is_table() && self.pairs.old.node(item).is_none();
        let mut stand_ins = FxHashMap::default();
        if !is_unedited && old.len() == live.len() {
            let places = old.iter().copied().zip(live.iter().copied());
            stand_ins.extend(places.filter(|&(loaded, live)| loaded.is_table() && is_own(live)));
        }

        if old.len() == new.len() && old.len() == live.len() {
            for (index, ((&old, &new), live)) in (1i64..).zip(old.iter().zip(new).zip(live)) {
                if self.resolve(old, new, live).is_some() {
                    let item = self.item(new, &stand_ins);
                    self.lua.set(target, index, item);
                    self.merged.edits.push((node.object, index.into(), new));
                }
            }
        } else if !is_unedited && (self.cause == Cause::Edit || live == old) {
            let mut items: Vec<_> = new.iter().map(|&item| self.item(item, &stand_ins)).collect();
            items.resize(new.len().max(live.len()).max(old.len()), Val::NIL);
            self.lua.fill(target, items);
            self.merged.edits.push((node.object, Val::NIL, node.object));
        }
    }

    /// What the game has for an item of a new list, wherever it was in the old one.
    fn item(&mut self, new: Val, stand_ins: &FxHashMap<Val, Val>) -> Val {
        let loaded = self.pairs.live(new);
        let stand_in = stand_ins.get(&loaded).copied();
        stand_in.inspect(|&live| self.follow_stand_in(loaded, new, live)).unwrap_or(loaded)
    }
}
