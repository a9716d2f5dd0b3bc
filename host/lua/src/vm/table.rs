//! Reading a table straight from the arena.
//!
//! A table has an array part, for the items from 1 up to some size, and a hash part of *nodes*.

use super::Val;
use super::layout::{self, Node, Slot, tag};

impl Slot {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.tag & tag::TYPE == tag::NIL
    }
}

impl Node {
    /// An empty node may still have the key that it last had, whose object may be gone.
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.tag & tag::TYPE == tag::NIL
    }

    /// # Safety
    /// The node is not empty, and its table stays alive for `'lua`.
    #[inline(always)]
    pub(super) unsafe fn entry<'lua>(&self) -> (Val<'lua>, Val<'lua>) {
        // SAFETY: the caller's promise.
        unsafe {
            (Val::from_parts(self.key_bits, self.key_tag), Val::from_parts(self.bits, self.tag))
        }
    }
}

/// A table's keys and values. It finds the table's parts afresh at each step, so a table that is
/// changed meanwhile may give an entry twice or not at all, but does no harm.
pub struct Entries<'lua> {
    table: Val<'lua>,
    next_item: usize,
    next_node: usize,
}

impl<'lua> Iterator for Entries<'lua> {
    type Item = (Val<'lua>, Val<'lua>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: nothing changes the table during one step, and only slots in use are read.
        unsafe {
            while let Some(slot) = self.table.array().get(self.next_item) {
                self.next_item += 1;
                if !slot.is_empty() {
                    return Some((Val::from(self.next_item as i64), Val::read(slot)));
                }
            }
            while let Some(node) = self.table.nodes().get(self.next_node) {
                self.next_node += 1;
                if !node.is_empty() {
                    return Some(node.entry());
                }
            }
        }
        None
    }
}

// SAFETY, for each use of `array` and `nodes` below: the slice is gone before the method returns, and
// the method changes no table.
impl<'lua> Val<'lua> {
    #[inline(always)]
    fn as_table(self) -> Option<*const layout::Table> {
        self.is_table().then_some(self.pointer::<layout::Table>().cast_const())
    }

    /// A table's array part; empty for anything else.
    ///
    /// # Safety
    /// The table is not changed while the slice is in use.
    #[inline(always)]
    unsafe fn array(self) -> &'lua [Slot] {
        let Some(table) = self.as_table() else { return &[] };
        // SAFETY: the table is alive, and this is the size of its part.
        unsafe {
            match (*table).array_size() {
                0 => &[],
                size => std::slice::from_raw_parts((*table).array, size),
            }
        }
    }

    /// A table's hash part; empty for anything else.
    ///
    /// # Safety
    /// As for [`Val::array`].
    #[inline(always)]
    unsafe fn nodes(self) -> &'lua [Node] {
        let Some(table) = self.as_table() else { return &[] };
        // SAFETY: the table is alive, and this is the size of its part.
        unsafe { std::slice::from_raw_parts((*table).nodes, 1 << (*table).log_nodes) }
    }

    /// A table's metatable, or nil.
    pub fn metatable(self) -> Self {
        // SAFETY: the table is alive, and so is its metatable.
        unsafe {
            match self.as_table().map_or(0, |table| (*table).metatable.expose_provenance()) {
                0 => Self::NIL,
                address => Self::from_parts(address as u64, tag::TABLE),
            }
        }
    }

    /// A table's keys and values, in no dependable order.
    #[inline]
    pub fn entries(self) -> Entries<'lua> {
        Entries { table: self, next_item: 0, next_node: 0 }
    }

    /// The keys in a table's hash part, in no dependable order.
    #[inline]
    pub(super) fn node_keys(self) -> impl Iterator<Item = Self> {
        Entries { table: self, next_item: usize::MAX, next_node: 0 }.map(|(key, _)| key)
    }

    /// A table's keys and values, in the order of `pairs`.
    pub fn sorted_entries(self) -> Vec<(Self, Self)> {
        let mut entries: Vec<_> = self.entries().collect();
        entries.sort_unstable_by(|a, b| a.0.key_order(b.0));
        entries
    }

    /// How many slots a table has, whether or not they are in use.
    #[inline]
    pub fn slots(self) -> usize {
        self.array_slots() + self.node_slots()
    }

    #[inline]
    pub(super) fn array_slots(self) -> usize {
        unsafe { self.array().len() }
    }

    #[inline]
    pub(super) fn node_slots(self) -> usize {
        unsafe { self.nodes().len() }
    }

    /// The first index above `after` that has an item in the array part.
    #[inline]
    pub(super) fn index_after(self, after: usize) -> Option<usize> {
        let rest = unsafe { self.array() }.get(after..)?;
        Some(after + 1 + rest.iter().position(|slot| !slot.is_empty())?)
    }

    /// The length of a table whose keys are 1 to n, all in its array part.
    pub fn plain_list_length(self) -> Option<usize> {
        let (array, nodes) = unsafe { (self.array(), self.nodes()) };
        if !nodes.iter().all(Node::is_empty) {
            return None;
        }
        let length = array.iter().position(Slot::is_empty).unwrap_or(array.len());
        array[length..].iter().all(Slot::is_empty).then_some(length)
    }

    /// An item of the array part, from 1; nil beyond it.
    #[inline(always)]
    pub(super) fn item(self, index: usize) -> Self {
        unsafe {
            self.array().get(index.wrapping_sub(1)).map_or(Self::NIL, |slot| Self::read(slot))
        }
    }

    /// A field of a small table, found by looking at every key.
    #[inline]
    pub fn field(self, name: &str) -> Self {
        for node in unsafe { self.nodes() } {
            if !node.is_empty() {
                // SAFETY: the node is in use.
                let (key, value) = unsafe { node.entry() };
                if key.as_bytes() == Some(name.as_bytes()) {
                    return value;
                }
            }
        }
        Self::NIL
    }
}
