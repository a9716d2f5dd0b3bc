//! Counts the memory that two states do not share.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Some shared blocks of memory: the size of each, by its address.
#[derive(Default)]
pub struct Blocks(BTreeMap<usize, usize>);

impl Blocks {
    /// Adds a block. Adding it again changes nothing.
    pub fn add<T: ?Sized>(&mut self, block: &Arc<T>, bytes: usize) {
        self.0.insert(Arc::as_ptr(block).cast::<u8>().addr(), bytes);
    }

    /// The size of those that `others` lacks.
    pub(crate) fn bytes_not_in(&self, others: &Self) -> usize {
        let own = self.0.iter().filter(|(address, _)| !others.0.contains_key(address));
        own.map(|(_, bytes)| bytes).sum()
    }
}
