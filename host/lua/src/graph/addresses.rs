//! A map from Lua's objects to numbers.
//!
//! A hash map scatters objects that were made together, and a large reload then spends its time
//! waiting for memory. Here neighbours in the arena stay neighbours.

use rustc_hash::FxHashMap;

use crate::vm::Val;

/// No two tables, closures, coroutines, handles or variables begin within this many bytes.
const SPACING: usize = 4 * size_of::<usize>();
/// How many slots a stretch has.
const SLOTS: usize = 64;

/// Its keys are such objects, and must stay alive.
#[derive(Clone, Default)]
pub struct AddressMap {
    /// For each stretch of the arena that holds a key, where its slots begin.
    stretches: FxHashMap<usize, usize>,
    /// A number plus one, or 0.
    slots: Vec<u32>,
}

/// An object's stretch of the arena, and its slot within that.
fn place(object: Val) -> (usize, usize) {
    let slot = object.address() / SPACING;
    (slot / SLOTS, slot % SLOTS)
}

impl AddressMap {
    #[inline]
    pub fn get(&self, object: Val) -> Option<usize> {
        let (stretch, slot) = place(object);
        (self.slots[self.stretches.get(&stretch)? + slot] as usize).checked_sub(1)
    }

    /// Adds an object unless it is there, and says whether it was added.
    pub fn insert(&mut self, object: Val, number: usize) -> bool {
        let (stretch, slot) = place(object);
        let start = *self.stretches.entry(stretch).or_insert(self.slots.len());
        if start == self.slots.len() {
            self.slots.resize(start + SLOTS, 0);
        }
        let is_new = self.slots[start + slot] == 0;
        if is_new {
            self.slots[start + slot] = number as u32 + 1;
        }
        is_new
    }
}
