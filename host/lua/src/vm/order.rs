//! The order of `pairs` and `next`, which is the same in every run: numbers ascending, strings by
//! byte, `false`, `true`, and then objects in the order in which they were made.

use std::cmp::Ordering;

use super::arena::PREFIX;
use super::layout::{EXTRA_SPACE, tag};
use super::{BYTES_PER_UNIT, Lua, Val};

/// What it burns to sort one key among many.
const FUEL_PER_KEY: usize = 32;

/// The word before an object holds its serial number in this many bits, and a table's recipe in the rest.
const SERIAL_BITS: u32 = 44;
const SERIAL_MASK: u64 = (1 << SERIAL_BITS) - 1;
/// Every recipe is below this.
pub const RECIPE_LIMIT: u32 = 1 << (64 - SERIAL_BITS);

impl Val<'_> {
    /// Where the allocator put an object's serial number.
    fn serial_slot(self) -> Option<*mut u64> {
        if !self.is_container() && self.tag != tag::USERDATA {
            return None;
        }
        // A `lua_State` holds 64-bit numbers, so with 32-bit pointers there is padding before it.
        let extra = if self.is_thread() { EXTRA_SPACE.next_multiple_of(8) } else { 0 };
        Some(self.pointer::<u8>().wrapping_sub(PREFIX + extra).cast())
    }

    /// An object's place in the order of creation, from 1; 0 for anything else.
    pub fn serial(self) -> u64 {
        // SAFETY: the object is alive, and so is the number before it.
        self.serial_slot().map_or(0, |slot| unsafe { slot.read() } & SERIAL_MASK)
    }

    /// How a table was made; 0 if that is not known, and for anything else.
    pub fn recipe(self) -> u32 {
        // SAFETY: as for `serial`.
        self.serial_slot().map_or(0, |slot| (unsafe { slot.read() } >> SERIAL_BITS) as u32)
    }

    fn rank(self) -> u8 {
        match self.tag {
            tag::INT | tag::FLOAT => 0,
            tag::SHORT_STRING | tag::LONG_STRING => 1,
            tag::FALSE => 2,
            tag::TRUE => 3,
            _ => 4,
        }
    }

    /// Compares two keys.
    #[inline]
    pub fn key_order(self, other: Val) -> Ordering {
        // Most keys are names, and most of those differ in their first letter.
        if self.tag == tag::SHORT_STRING
            && other.tag == tag::SHORT_STRING
            && let (Some([a, ..]), Some([b, ..])) = (self.as_bytes(), other.as_bytes())
            && a != b
        {
            return a.cmp(b);
        }
        self.full_key_order(other)
    }

    fn full_key_order(self, other: Val) -> Ordering {
        if let (Some(a), Some(b)) = (self.as_int(), other.as_int()) {
            return a.cmp(&b);
        }
        match (self.rank(), other.rank()) {
            (0, 0) => {
                // A float key is never whole within the integers' range. So it ties only with the
                // integers that round up to 2^63, and the order of the tags puts those first.
                let order = self.as_number().partial_cmp(&other.as_number());
                order.map_or(Ordering::Equal, |order| order.then(self.tag.cmp(&other.tag)))
            }
            (1, 1) => self.as_bytes().cmp(&other.as_bytes()),
            (4, 4) => (self.serial(), self.address()).cmp(&(other.serial(), other.address())),
            (a, b) => a.cmp(&b),
        }
    }
}

/// A key in a form that is quick to sort.
#[derive(Clone, Copy)]
pub struct SortKey<'lua> {
    /// A number that never disagrees with [`Val::key_order`], and seldom ties.
    summary: u64,
    pub key: Val<'lua>,
}

impl<'lua> SortKey<'lua> {
    #[inline]
    pub fn new(key: Val<'lua>) -> Self {
        let (kind, within_kind) = if let Some(number) = key.as_number() {
            // A float's bits are in the order of its size, so a negative one's go the wrong way.
            (0, if number < 0.0 { !number.to_bits() } else { number.to_bits() | 1 << 63 })
        } else if let Some(bytes) = key.as_bytes() {
            let mut start = 0;
            for (place, &byte) in (0..8).rev().zip(bytes) {
                start |= u64::from(byte) << (8 * place);
            }
            (1, start)
        } else if let Some(on) = key.as_bool() {
            (2, u64::from(on) << 2)
        } else {
            (3, key.serial() << 2)
        };
        Self { summary: kind << 62 | within_kind >> 2, key }
    }
}

impl Ord for SortKey<'_> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.summary.cmp(&other.summary).then_with(|| self.key.key_order(other.key))
    }
}

impl PartialOrd for SortKey<'_> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for SortKey<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for SortKey<'_> {}

impl Lua {
    /// Puts some keys in order, at the cart's expense. There are at most `most` of them.
    #[inline]
    pub(super) fn sort_keys<'a>(
        &self,
        keys: impl Iterator<Item = Val<'a>>,
        most: usize,
    ) -> Vec<SortKey<'a>> {
        let mut sorted = Vec::with_capacity(most);
        let mut bytes = 0usize;
        for key in keys {
            if key.tag == tag::LONG_STRING {
                bytes += key.as_bytes().unwrap_or_default().len();
            }
            sorted.push(SortKey::new(key));
        }
        self.burn(sorted.len() * FUEL_PER_KEY + bytes / BYTES_PER_UNIT);
        sorted.sort_unstable();
        sorted
    }

    /// The serial number of the latest object.
    pub fn serial(&self) -> u64 {
        // SAFETY: the allocator is not running.
        unsafe { (*self.context().arena.get()).ledger.serial }
    }

    /// Makes numbering go on from `serial`, so that the host's own objects leave no gap in it.
    pub fn set_serial(&self, serial: u64) {
        // SAFETY: the allocator is not running.
        unsafe { (*self.context().arena.get()).ledger.serial = serial }
    }

    /// Changes what a table says of how it was made.
    pub fn set_recipe(&self, table: Val, recipe: u32) {
        if let Some(slot) = table.serial_slot() {
            // SAFETY: as for `Val::serial`.
            unsafe { slot.write(u64::from(recipe) << SERIAL_BITS | table.serial()) };
        }
    }

    /// Moves an object to another place in the order of creation.
    pub fn renumber(&self, object: Val, serial: u64) {
        if let Some(slot) = object.serial_slot() {
            // SAFETY: as for `Val::serial`.
            unsafe { slot.write(slot.read() & !SERIAL_MASK | serial) };
            // The object may be a key that `next` has sorted.
            self.context().key_indexes.borrow_mut().clear();
        }
    }
}
