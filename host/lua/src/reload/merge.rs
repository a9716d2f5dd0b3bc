//! The three-way merge: where the old and new initial values differ, the live value changes.
//!
//! Each place has three values: `old` from the last load, `new` from the scratch load, and `live`, which
//! the game has now. The objects of the last load *are* the game's, so an old node's object is live.
//!
//! A *stand-in* is a table that play put in the place of a loaded one, as `hero = new_hero()` does.

use cartwheel_core::Cause;
use rustc_hash::{FxHashMap, FxHashSet};

use super::displaced;
use super::objects::rename;
use super::pairing::Pairs;
use super::splice::{self, Item};
use crate::graph::FUEL_PER_NODE;
use crate::graph::{Graph, Kind, Node, Retired, is_index};
use crate::vm::{Lua, Val};
use crate::world;

const MOVED: &str = "table that play has moved";

/// What a merge did.
#[derive(Default)]
pub struct Merged<'a> {
    pub edits: Vec<Edit<'a>>,
    /// The removed fields of each table of the old load.
    pub retired: FxHashMap<Val<'a>, Vec<Retired<'a>>>,
    pub targets: Vec<Target<'a>>,
    /// What was left as play has it, though it was edited.
    pub withheld: Vec<&'static str>,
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
    /// The tables that the edit takes out of a place that play has already taken them out of.
    displaced: FxHashSet<Val<'a>>,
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
        displaced: displaced::find(lua, pairs),
        merged: Merged::default(),
    };
    if displaced::take_out_of_new_tables(lua, pairs, &merger.displaced) {
        merger.merged.withheld.push(MOVED);
    }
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

/// A string with the numbers left out that `tostring` gives objects, if it has any. They differ in every load.
fn without_identities(value: Val) -> Option<String> {
    let text = value.as_str().filter(|text| text.contains(": #"))?;
    Some(
        text.split(": #")
            .map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()))
            .collect(),
    )
}

impl<'a> Merger<'a> {
    /// Two loads never make the same object, so `new` is first taken for its partner.
    fn is_unedited(&self, old: Val<'a>, new: Val<'a>) -> bool {
        old == self.pairs.live(new)
            || without_identities(old).is_some_and(|text| without_identities(new) == Some(text))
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
        if self.cause == Cause::Rules && live != old {
            return None;
        }
        // Play has removed it, or a library has turned it into something of its own.
        if ![old, new].iter().any(|value| value.type_name() == live.type_name()) {
            if !new.is_nil() {
                self.merged.withheld.push("value that play has replaced");
            }
            return None;
        }
        Some(self.pairs.live(new))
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
        let is_field =
            |key| (lists.is_none() || !is_index(key)) && without_identities(key).is_none();
        let unmatched = |node: &Node, graph: &Graph| -> u64 {
            let fields = node.fields.iter().filter(|(key, _)| without_identities(*key).is_some());
            fields.fold(0, |sum, (_, value)| sum.wrapping_add(graph.hash(*value)))
        };
        if self.cause != Cause::Rules
            && unmatched(old, self.pairs.old) != unmatched(new, self.pairs.new)
        {
            self.merged.withheld.push("field whose key is from tostring");
        }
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
            let old_key = self.pairs.old_key(old, new, key);
            if old_key != key {
                rename(self.lua, live, old_key, key);
            }
            let mut initial = old.field(old_key).unwrap_or_default();
            if initial.is_nil() && (self.is_displaced(new_key) || self.is_displaced(value)) {
                continue;
            }
            if let Some(field) = retired.get(&key).filter(|_| old_key == key) {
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
        let present: FxHashSet<_> = new_keys
            .filter(|&key| is_field(key))
            .flat_map(|key| [self.pairs.live(key), self.pairs.old_key(old, new, key)])
            .collect();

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

    /// Whether a value of the new load is a table that must not be put anywhere. That is noted.
    fn is_displaced(&mut self, new: Val<'a>) -> bool {
        let is_displaced = new.is_table() && self.displaced.contains(&self.pairs.live(new));
        if is_displaced {
            self.merged.withheld.push(MOVED);
        }
        is_displaced
    }

    fn list(&mut self, table: Versions<'a>, old: &[Val<'a>], new: &[Val<'a>]) {
        let is_unedited =
            old.len() == new.len() && old.iter().zip(new).all(|(&a, &b)| self.is_unedited(a, b));
        if is_unedited && !old.iter().any(|item| item.is_table()) {
            return;
        }
        let live: Vec<_> = self.lua.items(table.live).collect();
        let lua = self.lua;
        let at = |index: usize| lua.get(table.live, index as i64 + 1);
        let has_holes = (live.len()..old.len()).any(|index| !at(index).is_nil());
        // Play may have changed items, or built the whole list again, without moving any.
        let is_in_place =
            |(&loaded, &item): (&Val, &Val)| item == loaded || self.pairs.old.node(item).is_none();
        let lines_up = old.len() == live.len() && old.iter().zip(&live).all(is_in_place);
        let object = table.new.object;

        let stays_put = |(&old, &new): (&Val<'a>, &Val<'a>)| {
            self.is_unedited(old, new) || self.pairs.old_of(new).is_none()
        };
        let is_by_index = old.len() == new.len()
            && old.len() == live.len()
            && (is_unedited
                || self.cause == Cause::Rules
                || live == old
                || lines_up && old.iter().zip(new).all(stays_put));
        if is_by_index || has_holes && !is_unedited {
            // Each index is a place of its own.
            for index in 0..old.len().max(new.len()) {
                let [before, value] =
                    [old, new].map(|items| items.get(index).copied().unwrap_or_default());
                if let Some(item) = self.resolve(before, value, at(index)) {
                    let key = Val::from(index as i64 + 1);
                    self.lua.set(table.live, key, item);
                    self.merged.edits.push(Edit { object, key, value });
                }
            }
        } else if !is_unedited && (self.cause != Cause::Rules || live == old) {
            let edited: Vec<_> = new.iter().map(|&item| self.pairs.live(item)).collect();
            let mut items = Vec::new();
            for item in splice::merge(old, &edited, &live, lines_up) {
                match item {
                    Item::Live(index) => items.push(live[index]),
                    Item::Kept { old: before, new: after, live: now } => {
                        self.follow_stand_in(old[before], new[after], live[now]);
                        items.push(live[now]);
                    }
                    Item::New(index) if self.is_displaced(new[index]) => {}
                    Item::New(index) => items.push(edited[index]),
                }
            }
            items.resize(items.len().max(live.len()), Val::NIL);
            self.lua.fill(table.live, &items);
            self.merged.edits.push(Edit { object, key: Val::NIL, value: object });
        }
    }
}
