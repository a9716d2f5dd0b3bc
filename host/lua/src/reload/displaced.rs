//! A coin that play has collected must not come back in another cell of a grid because an edit moved it.

use rustc_hash::FxHashSet;

use super::pairing::Pairs;
use crate::graph::FUEL_PER_NODE;
use crate::vm::{Lua, Val};

/// The tables that the edit takes out of a place that play has already taken them out of.
pub fn find<'a>(lua: &'a Lua, pairs: &Pairs<'a>) -> FxHashSet<Val<'a>> {
    let tables = |fields: &mut dyn Iterator<Item = (Val<'a>, Val<'a>)>| -> FxHashSet<Val<'a>> {
        let held = fields.flat_map(|(key, value)| [key, value]).filter(|value| value.is_table());
        held.map(|table| pairs.live(table)).collect()
    };
    let mut displaced = FxHashSet::default();
    for old in pairs.old.nodes.iter().filter(|node| node.is_table()) {
        let new = pairs.new_of(old.object);
        if new.is_some_and(|new| new.hash == old.hash) {
            continue;
        }
        lua.burn(FUEL_PER_NODE);
        let staying = tables(&mut new.iter().flat_map(|new| new.fields.iter().copied()));
        let gone = &tables(&mut old.fields.iter().copied()) - &staying;
        if !gone.is_empty() {
            displaced.extend(&gone - &tables(&mut old.object.entries()));
        }
    }
    displaced
}

/// Takes them out of the tables that the edit has added, and says whether any was there.
pub fn take_out_of_new_tables<'a>(
    lua: &'a Lua,
    pairs: &Pairs<'a>,
    displaced: &FxHashSet<Val<'a>>,
) -> bool {
    let is_displaced =
        |value: &Val<'a>| value.is_table() && displaced.contains(&pairs.live(*value));
    let mut was_any = false;
    for new in pairs.new.nodes.iter().filter(|node| !displaced.is_empty() && node.is_table()) {
        if pairs.old_of(new.object).is_some() {
            continue;
        }
        for &(key, _) in
            new.fields.iter().filter(|(key, value)| is_displaced(key) || is_displaced(value))
        {
            lua.set(new.object, key, Val::NIL);
            was_any = true;
        }
        if let Some(items) = new.items().filter(|items| items.iter().any(is_displaced)) {
            let mut kept: Vec<_> =
                items.iter().copied().filter(|item| !is_displaced(item)).collect();
            kept.resize(items.len(), Val::NIL);
            lua.fill(new.object, &kept);
        }
    }
    was_any
}
