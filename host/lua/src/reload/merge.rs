//! The three-way merge: where the old and new initial values differ, the live value changes.
//!
//! Each place has three values: `old` from the last load, `new` from the scratch load, and `live`, which
//! the game has now. The objects of the last load *are* the game's, so an old node's object is live.
//!
//! A *stand-in* is a table that play put in the place of a loaded one, as `hero = new_hero()` does.

use cartwheel_core::Cause;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::Pairs;
use crate::graph::FUEL_PER_NODE;
use crate::graph::{Kind, Node, Retired, is_index};
use crate::vm::{Lua, Val};
use crate::world;

/// What a merge did.
#[derive(Default)]
pub struct Merged<'a> {
    pub edits: Vec<Edit<'a>>,
    /// The removed fields of each table of the old load.
    pub retired: FxHashMap<Val<'a>, Vec<Retired<'a>>>,
    pub targets: Vec<Target<'a>>,
}

/// One change, in terms of the new load.
#[derive(Clone, Copy)]
pub struct Edit<'a> {
    /// A table or a variable.
    pub object: Val<'a>,
    /// The field that changed; nil for a variable, or for a list as a whole.
    pub key: Val<'a>,
    /// Nil if the field was removed.
    pub value: Val<'a>,
}

/// An edited table of the old load, and a live table that took its edits: itself, or a stand-in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target<'a> {
    pub loaded: Val<'a>,
    pub live: Val<'a>,
}

impl Target<'_> {
    pub fn is_stand_in(self) -> bool {
        self.loaded != self.live
    }
}

/// A table's nodes in the two loads, and the live table that takes the difference between them.
#[derive(Clone, Copy)]
struct Versions<'a> {
    old: &'a Node<'a>,
    new: &'a Node<'a>,
    live: Val<'a>,
}

struct Merger<'a> {
    lua: &'a Lua,
    pairs: &'a Pairs<'a>,
    cause: Cause,
    /// This reload's number.
    reload: u64,
    /// The stand-ins that are still to be merged.
    waiting: Vec<Versions<'a>>,
    /// Every stand-in that has been found, so that none is merged twice.
    stand_ins: FxHashSet<Target<'a>>,
    merged: Merged<'a>,
}

/// Writes the edits to the live objects. `reload` is this reload's number.
pub fn merge<'a>(lua: &'a Lua, pairs: &'a Pairs<'a>, cause: Cause, reload: u64) -> Merged<'a> {
    let mut merger = Merger {
        lua,
        pairs,
        cause,
        reload,
        waiting: Vec::new(),
        stand_ins: FxHashSet::default(),
        merged: Merged::default(),
    };
    for (old, new) in pairs.all() {
        match old.kind {
            Kind::Table => merger.table(Versions { old, new, live: old.object }),
            Kind::Variable(upvalue) => {
                let (_, live) = lua.upvalue(upvalue);
                if let Some(value) = merger.resolve(old.link, new.link, live) {
                    lua.set_upvalue(upvalue, value);
                    merger.note(
                        old.link,
                        Edit { object: new.object, key: Val::NIL, value: new.link },
                    );
                }
            }
            // A function holds nothing of its own to merge. `rewire` replaces it whole.
            Kind::Function(_) | Kind::Opaque => {}
        }
    }
    // Stand-ins are found on the way, and may hold more of them.
    while let Some(stand_in) = merger.waiting.pop() {
        merger.table(stand_in);
    }
    merger.merged
}

impl<'a> Merger<'a> {
    /// Two loads never make the same object, so `new` is first taken for its partner.
    fn is_unedited(&self, old: Val<'a>, new: Val<'a>) -> bool {
        old == self.pairs.live(new)
    }

    /// The rule itself: the value to put in a place that holds `live`, or `None` if that stays.
    fn resolve(&mut self, old: Val<'a>, new: Val<'a>, live: Val<'a>) -> Option<Val<'a>> {
        if self.is_unedited(old, new) {
            // What the game did to this place is kept, but the table that it named may have edits.
            self.follow_stand_in(old, new, live);
            // The old function goes back in its place, where `rewire` will replace it.
            return self.outdates_command(old, new, live).then_some(old);
        }
        // An author's edit wins. A change of rule is no edit, and gives way to what the game did.
        let wins = self.cause == Cause::Edit || live == old;
        wins.then(|| self.pairs.live(new))
    }

    /// Whether a function that was typed at the prompt has replaced one that has now been edited.
    fn outdates_command(&self, old: Val<'a>, new: Val<'a>, live: Val<'a>) -> bool {
        live != old
            && [old, new, live].iter().all(|value| value.is_lua_function())
            && self.lua.origin(live).chunk == world::PROMPT
            && self.lua.origin(old).label != self.lua.origin(new).label
    }

    /// Notes an edit of a place whose initial value was `old`.
    fn note(&mut self, old: Val, edit: Edit<'a>) {
        // The notice finds new functions for itself.
        if !(old.is_nil() && edit.value.is_lua_function()) {
            self.merged.edits.push(edit);
        }
    }

    /// If play replaced a loaded table with one of its own of the same kind, that takes the edits too.
    fn follow_stand_in(&mut self, old: Val<'a>, new: Val<'a>, live: Val<'a>) {
        if live == old || !live.is_table() {
            return;
        }
        let (Some(old), Some(new)) = (self.pairs.old.node(old), self.pairs.new.node(new)) else {
            return;
        };
        let is_same_kind = old.is_table() && live.metatable() == old.link;
        // Another loaded table is no stand-in: play has only changed an alias, as in `scene = menu`.
        let is_loaded = self.pairs.old.node(live).is_some() || self.pairs.new.node(live).is_some();
        if is_same_kind && !is_loaded && self.stand_ins.insert(Target { loaded: old.object, live })
        {
            self.waiting.push(Versions { old, new, live });
        }
    }

    fn table(&mut self, table: Versions<'a>) {
        self.lua.burn(FUEL_PER_NODE);
        let Versions { old, new, live } = table;
        if let Some(metatable) = self.resolve(old.link, new.link, live.metatable()) {
            self.lua.set_metatable(live, metatable);
        }

        // Most tables are unedited. Only one that holds tables must still be searched for stand-ins.
        let is_unedited = old.fields == new.fields && old.retired.is_empty();
        if is_unedited && !old.fields.iter().any(|(_, value)| value.is_table()) {
            return;
        }

        // The items of a list move when one is added, so they are merged as a whole and not by key.
        let edits_before = self.merged.edits.len();
        let lists = old.items().zip(new.items());
        if let Some((old_items, new_items)) = &lists {
            self.list(table, old_items, new_items);
        }
        let is_field = |key| lists.is_none() || !is_index(key);
        self.present_fields(table, is_field);
        self.removed_fields(table, is_field);

        if self.merged.edits.len() > edits_before {
            self.merged.targets.push(Target { loaded: old.object, live });
        }
    }

    /// Merges the fields that the new load has.
    fn present_fields(&mut self, table: Versions<'a>, is_field: impl Fn(Val<'a>) -> bool) {
        let Versions { old, new, live } = table;
        let retired: FxHashMap<_, _> = old.retired.iter().map(|field| (field.key, field)).collect();
        for &(new_key, value) in new.fields.iter().filter(|(key, _)| is_field(*key)) {
            // The key may itself be an object of the new load.
            let key = self.pairs.live(new_key);
            let mut initial = old.field(key).unwrap_or_default();
            if let Some(field) = retired.get(&key) {
                // An earlier edit removed it, perhaps by a slip. It returns as it was then.
                self.lua.set(live, key, field.live);
                initial = field.initial;
            }
            if let Some(taken) = self.resolve(initial, value, self.lua.get(live, key)) {
                self.lua.set(live, key, taken);
                self.note(initial, Edit { object: new.object, key: new_key, value });
            }
        }
    }

    /// Takes out the fields that only the old load had, and remembers them in case they return.
    fn removed_fields(&mut self, table: Versions<'a>, is_field: impl Fn(Val<'a>) -> bool) {
        let Versions { old, new, live } = table;
        let old_keys = old.fields.iter().map(|&(key, _)| key);
        let new_keys = new.fields.iter().map(|&(key, _)| key);
        if old.retired.is_empty() && old_keys.eq(new_keys.clone()) {
            return;
        }
        let present: FxHashSet<_> =
            new_keys.filter(|&key| is_field(key)).map(|key| self.pairs.live(key)).collect();

        let mut retired = old.retired.clone();
        retired.retain(|field| !present.contains(&field.key));
        for &(key, initial) in old.fields.iter() {
            if !is_field(key) || present.contains(&key) {
                continue;
            }
            let value = self.lua.get(live, key);
            if self.resolve(initial, Val::NIL, value).is_some() {
                self.lua.set(live, key, Val::NIL);
                self.merged.edits.push(Edit { object: new.object, key, value: Val::NIL });
                // An index is no name: what returns at the same one may be another thing.
                if !is_index(key) {
                    retired.push(Retired { key, initial, live: value, since: self.reload });
                }
            }
        }
        if !retired.is_empty() {
            // A stand-in comes later and replaces this, since its values are the ones in use.
            self.merged.retired.insert(old.object, retired);
        }
    }

    fn list(&mut self, table: Versions<'a>, old: &[Val<'a>], new: &[Val<'a>]) {
        let is_unedited =
            old.len() == new.len() && old.iter().zip(new).all(|(&a, &b)| self.is_unedited(a, b));
        if is_unedited && !old.iter().any(|item| item.is_table()) {
            return;
        }
        let live: Vec<_> = self.lua.items(table.live).collect();

        // Play may have built the whole list again. Its items then stand in for the loaded ones, and
        // must follow them if the edit moves them.
        let mut stand_ins = FxHashMap::default();
        if !is_unedited && old.len() == live.len() {
            for (&loaded, &item) in old.iter().zip(&live) {
                if loaded.is_table() && item.is_table() && self.pairs.old.node(item).is_none() {
                    stand_ins.insert(loaded, item);
                }
            }
        }

        let object = table.new.object;
        if old.len() == new.len() && old.len() == live.len() {
            // All three line up, so each index is a place of its own.
            for at in 0..old.len() {
                if self.resolve(old[at], new[at], live[at]).is_some() {
                    let key = Val::from(at as i64 + 1);
                    let item = self.item(new[at], &stand_ins);
                    self.lua.set(table.live, key, item);
                    self.merged.edits.push(Edit { object, key, value: new[at] });
                }
            }
        } else if !is_unedited && (self.cause == Cause::Edit || live == old) {
            // The lengths differ, so no index can be trusted. The edited list wins as a whole.
            let mut items: Vec<_> = new.iter().map(|&item| self.item(item, &stand_ins)).collect();
            items.resize(new.len().max(live.len()).max(old.len()), Val::NIL);
            self.lua.fill(table.live, &items);
            self.merged.edits.push(Edit { object, key: Val::NIL, value: object });
        }
    }

    /// What the game has for an item of a new list, wherever it was in the old one.
    fn item(&mut self, new: Val<'a>, stand_ins: &FxHashMap<Val<'a>, Val<'a>>) -> Val<'a> {
        let loaded = self.pairs.live(new);
        let Some(&stand_in) = stand_ins.get(&loaded) else { return loaded };
        self.follow_stand_in(loaded, new, stand_in);
        stand_in
    }
}
