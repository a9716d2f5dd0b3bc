//! Finds the next key of a large table without looking at all of them.
//!
//! `next` must give keys in order, and Lua's tables keep none. So a table that `next` searches again
//! and again gets an *index*: its keys, sorted. Lua tells the index of each key that is added. It does
//! not tell of keys that are removed, so those are skipped as they are met.
//!
//! An index is only a cache. It is outside the arena and no snapshot holds it, so it must never
//! change a result or anything else that a cart can see.

use std::collections::BTreeSet;
use std::ops::Bound;

use rustc_hash::FxHashMap;

use super::layout::{Object, Table, WATCHED, WHITE};
use super::order::SortKey;
use super::{Lua, Val};

/// A hash part with no more slots than this is quicker to search than to index.
const FEW: usize = 16;
/// Sorting costs about this many searches, so a table is asked for its first key this often before it
/// is worth an index.
const SEARCHES_BEFORE_SORTING: u32 = 8;

/// The indexes of one state, by the address of their table. Every table and key in here is alive,
/// because the collector calls [`KeyIndexes::forget_garbage`] before it frees anything.
#[derive(Default)]
pub struct KeyIndexes(FxHashMap<usize, Entry>);

enum Entry {
    /// The table has been searched so many times.
    Searched(u32),
    Sorted(Index),
}

/// Every key in a table's hash part, and some that have been removed from it.
struct Index {
    /// The size of the table's array part. When that changes, keys move between the two parts.
    array_slots: usize,
    /// The keys that it had when they were sorted.
    sorted: Vec<SortKey<'static>>,
    /// The keys before this position have been seen to be gone.
    first: usize,
    /// The position of the key that was last given, from which a walk goes on.
    cursor: usize,
    /// The keys that have been added since.
    added: BTreeSet<SortKey<'static>>,
    /// How many more may be added. Then it is dropped, so that a table which `next` has finished with
    /// does not pay for ever.
    additions_left: usize,
}

/// Whether the collector, which has just marked all that it can reach, has left an object out.
fn is_garbage(address: usize) -> bool {
    // SAFETY: the object has not been freed yet.
    unsafe { (*(address as *const Object)).marked & WHITE != 0 }
}

impl KeyIndexes {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Drops the tables and keys that are about to be freed.
    pub fn forget_garbage(&mut self) {
        let is_alive = |sort_key: &SortKey| {
            !sort_key.key.is_collectable() || !is_garbage(sort_key.key.address())
        };
        self.0.retain(|&table, _| !is_garbage(table));
        for entry in self.0.values_mut() {
            if let Entry::Sorted(index) = entry {
                index.sorted.drain(..index.first);
                index.first = 0;
                index.sorted.retain(is_alive);
                index.added.retain(is_alive);
            }
        }
    }

    /// Takes note that a table has gained a key: this one in its hash part, or one in its array part.
    /// Returns whether the table has an index that wants to hear of more.
    pub fn note_added(&mut self, table: usize, key: Option<Val>) -> bool {
        let Some(Entry::Sorted(index)) = self.0.get_mut(&table) else { return false };
        if index.additions_left == 0 {
            self.0.remove(&table);
            return false;
        }
        index.additions_left -= 1;
        if let Some(key) = key {
            // SAFETY: `forget_garbage` drops it in time.
            index.added.insert(SortKey::new(unsafe { key.with_lifetime() }));
        }
        true
    }
}

impl Index {
    fn new(lua: &Lua, table: Val) -> Self {
        // SAFETY: `forget_garbage` drops each key in time, and `WATCHED` is a bit that Lua does not use.
        let keys = unsafe {
            (*table.pointer::<Table>()).flags |= WATCHED;
            table.with_lifetime::<'static>().node_keys()
        };
        Self {
            array_slots: table.array_slots(),
            sorted: lua.sort_keys(keys, table.node_slots()),
            first: 0,
            cursor: 0,
            added: BTreeSet::new(),
            additions_left: table.node_slots(),
        }
    }

    fn key_after(&mut self, lua: &Lua, table: Val, after: Val) -> Option<Val<'static>> {
        let is_present = |sort_key: &SortKey| {
            lua.burn(8);
            !lua.get(table, sort_key.key).is_nil()
        };
        // SAFETY: it is only compared, within this call.
        let after = unsafe { after.with_lifetime::<'static>() };

        let mut at = if after.is_nil() {
            self.first
        } else if self.sorted.get(self.cursor).is_some_and(|last| last.key == after) {
            self.cursor + 1
        } else {
            let after = SortKey::new(after);
            self.sorted.partition_point(|key| *key <= after)
        };
        while self.sorted.get(at).is_some_and(|key| !is_present(key)) {
            at += 1;
        }
        if after.is_nil() {
            // A loop that empties the table must not step over the same removed keys every time.
            self.first = at;
        }
        self.cursor = at;
        let from_sorted = self.sorted.get(at).copied();

        // A key that was added later may come before that one.
        while !self.added.is_empty() {
            let start = if after.is_nil() {
                Bound::Unbounded
            } else {
                Bound::Excluded(SortKey::new(after))
            };
            let Some(&added) = self.added.range((start, Bound::Unbounded)).next() else { break };
            if from_sorted.is_some_and(|sorted| sorted <= added) {
                break;
            }
            if is_present(&added) {
                return Some(added.key);
            }
            self.added.remove(&added);
        }
        from_sorted.map(|sorted| sorted.key)
    }
}

impl Lua {
    /// The first key in a table's hash part that comes after this one, or after nothing for nil.
    #[inline]
    pub(super) fn node_key_after<'a>(&'a self, table: Val<'a>, after: Val) -> Option<Val<'a>> {
        if table.node_slots() <= FEW {
            return self.search_nodes(table, after);
        }
        let mut indexes = self.context().key_indexes.borrow_mut();
        let entry = indexes.0.entry(table.address()).or_insert(Entry::Searched(0));
        match entry {
            Entry::Sorted(index) if index.array_slots == table.array_slots() => {
                index.key_after(self, table, after)
            }
            // A call that passes a key is part of a walk, which will ask for every one.
            Entry::Searched(count) if after.is_nil() && *count < SEARCHES_BEFORE_SORTING => {
                *count += 1;
                self.search_nodes(table, after)
            }
            _ => {
                let mut index = Index::new(self, table);
                let key = index.key_after(self, table, after);
                *entry = Entry::Sorted(index);
                key
            }
        }
    }

    #[inline]
    fn search_nodes<'a>(&self, table: Val<'a>, after: Val) -> Option<Val<'a>> {
        self.burn(table.node_slots() * 4);
        let mut best: Option<Val> = None;
        for key in table.node_keys() {
            let is_later = after.is_nil() || key.key_order(after).is_gt();
            if is_later && best.is_none_or(|best| key.key_order(best).is_lt()) {
                best = Some(key);
            }
        }
        best
    }
}
