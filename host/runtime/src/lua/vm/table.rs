//! Reading a table straight from the arena.

use super::Val;
use super::layout::{self, Slot, tag};

impl Val {
    /// A table's metatable, or nil.
    pub fn metatable(self) -> Self {
        if !self.is_table() {
            return Self::NIL;
        }
        // SAFETY: this is a live table.
        match unsafe { (*self.pointer::<layout::Table>()).metatable as usize } {
            0 => Self::NIL,
            table => Self { bits: table as u64, tag: tag::TABLE },
        }
    }

    /// A table's array part and hash part; both empty for anything else.
    #[inline]
    fn parts<'a>(self) -> (&'a [Slot], &'a [layout::Node]) {
        if !self.is_table() {
            return (&[], &[]);
        }
        // SAFETY: this is a live table, and these are the sizes of its parts.
        unsafe {
            let table = &*self.pointer::<layout::Table>();
            let array = match table.array_size() {
                0 => &[],
                size => std::slice::from_raw_parts(table.array, size),
            };
            (array, std::slice::from_raw_parts(table.nodes, 1 << table.log_nodes))
        }
    }

    /// A table's keys and values, in no dependable order. Do not change the table meanwhile.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (Self, Self)> {
        let (array, nodes) = self.parts();
        let items = (1..).zip(array).map(|(index, slot): (i64, _)| {
            (Self::from(index), Self { bits: slot.bits, tag: slot.tag })
        });
        let fields = nodes.iter().map(|node| {
            (
                Self { bits: node.key_bits, tag: node.key_tag },
                Self { bits: node.bits, tag: node.tag },
            )
        });
        items.chain(fields).filter(|(_, value)| !value.is_nil())
    }

    /// A table's keys and values, in the order of `pairs`.
    pub fn sorted_entries(self) -> Vec<(Self, Self)> {
        let mut entries: Vec<_> = self.entries().collect();
        entries.sort_unstable_by(|a, b| a.0.key_order(b.0));
        entries
    }

    /// The key that `pairs` would give after this one, or first after nil; nil at the end.
    pub fn key_after(self, after: Self) -> Self {
        let (array, nodes) = self.parts();
        let is_set = |tag: u8| tag & tag::TYPE != tag::NIL;
        let passed = match after.as_number() {
            Some(number) => number as usize,
            None if after.is_nil() => 0,
            None => array.len(),
        };
        let item = (passed..array.len()).find(|&at| is_set(array[at].tag));
        let keys = nodes.iter().filter(|node| is_set(node.tag));
        let keys = keys.map(|node| Self { bits: node.key_bits, tag: node.key_tag });
        let keys = keys.filter(|key| after.is_nil() || key.key_order(after).is_gt());
        let keys = keys.chain(item.map(|at| Self::from(at as i64 + 1)));
        keys.min_by(|a, b| a.key_order(*b)).unwrap_or_default()
    }

    /// How many slots a table has, whether or not they are in use.
    pub fn slots(self) -> usize {
        self.array_slots() + self.parts().1.len()
    }

    /// How many of them are in its array part.
    pub fn array_slots(self) -> usize {
        self.parts().0.len()
    }

    /// How many slots [`Val::key_after`] must look at every time.
    pub fn slots_to_search(self) -> usize {
        self.parts().1.len()
    }

    /// The length of a table whose keys are 1 to n, all in its array part.
    pub fn plain_list_length(self) -> Option<usize> {
        let (array, nodes) = self.parts();
        let is_empty = |tag: u8| tag & tag::TYPE == tag::NIL;
        nodes.iter().all(|node| is_empty(node.tag)).then_some(())?;
        let length = array.iter().position(|slot| is_empty(slot.tag)).unwrap_or(array.len());
        array[length..].iter().all(|slot| is_empty(slot.tag)).then_some(length)
    }

    /// An item of the array part, from 1; nil beyond it.
    #[inline(always)]
    pub(super) fn item(self, index: usize) -> Self {
        let slot = self.parts().0.get(index.wrapping_sub(1));
        slot.map_or(Self::NIL, |slot| Self { bits: slot.bits, tag: slot.tag })
    }

    /// Overwrites the first item of the array part with a number, which needs no barrier.
    #[inline(always)]
    pub(super) fn set_count(self, count: i64) {
        assert!(!self.parts().0.is_empty());
        // SAFETY: this is a live table with an array part.
        unsafe { Self::from(count).write((*self.pointer::<layout::Table>()).array.cast_mut()) }
    }

    /// A field of a small table, found by looking at every key.
    #[inline]
    pub fn field(self, name: &str) -> Self {
        let is_it = |node: &&layout::Node| {
            let key = Self { bits: node.key_bits, tag: node.key_tag };
            node.tag & tag::TYPE != tag::NIL && key.as_bytes() == Some(name.as_bytes())
        };
        let node = self.parts().1.iter().find(is_it);
        node.map_or(Self::NIL, |node| Self { bits: node.bits, tag: node.tag })
    }
}
