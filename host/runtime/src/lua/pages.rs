//! A compact copy of the arena.
//!
//! A page that has not changed is shared with the copy before. One that has is kept as its
//! difference from an earlier version, its *base*, and the difference is mostly zeros. No copy
//! needs another one, so history can drop any of them.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::sync::LazyLock;

use lz4_flex::block;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::vm::PAGE;

/// A page gets a new base once its difference is this share of the base's size, in percent.
const REBASE_PERCENT: usize = 70;

struct Page {
    hash: u64,
    /// An earlier version of the page, compressed.
    base: Rc<[u8]>,
    /// The page XOR its base, compressed; empty if they are the same.
    difference: Box<[u8]>,
}

/// The arena's bytes at one moment. Clones share them.
#[derive(Clone, Default)]
pub struct Pages(Rc<[Rc<Page>]>);

/// The seed is secret, so that a cart cannot make a changed page pass for an unchanged one.
fn hash(page: &[u8]) -> u64 {
    static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(0));
    xxh3_64_with_seed(page, *SEED)
}

fn unpack(packed: &[u8], page: &mut [u8]) {
    block::decompress_into(packed, page).expect("a page that was packed here");
}

fn xor(page: &mut [u8], other: &[u8]) {
    page.iter_mut().zip(other).for_each(|(byte, other)| *byte ^= other);
}

impl Pages {
    /// Copies `memory`, a whole number of pages, sharing what it can with this copy.
    pub fn next(&self, memory: &[u8]) -> Self {
        let mut spare = vec![0; PAGE];
        let mut packed = vec![0; block::get_maximum_output_size(PAGE)];
        let mut pack = |page: &[u8]| -> Box<[u8]> {
            let length = block::compress_into(page, &mut packed).expect("room for the worst case");
            packed[..length].into()
        };
        let pages = memory.chunks_exact(PAGE).enumerate().map(|(index, bytes)| {
            let hash = hash(bytes);
            if let Some(before) = self.0.get(index) {
                if before.hash == hash {
                    return before.clone();
                }
                unpack(&before.base, &mut spare);
                xor(&mut spare, bytes);
                let difference = pack(&spare);
                if difference.len() * 100 < before.base.len() * REBASE_PERCENT {
                    return Rc::new(Page { hash, base: before.base.clone(), difference });
                }
            }
            Rc::new(Page { hash, base: pack(bytes).into(), difference: Box::default() })
        });
        Self(pages.collect())
    }

    /// Makes `memory` what it was when it was copied.
    pub fn write(&self, memory: &mut [u8]) {
        let mut spare = vec![0; PAGE];
        for (page, bytes) in self.0.iter().zip(memory.chunks_exact_mut(PAGE)) {
            if hash(bytes) != page.hash {
                unpack(&page.base, bytes);
                if !page.difference.is_empty() {
                    unpack(&page.difference, &mut spare);
                    xor(bytes, &spare);
                }
            }
        }
    }

    /// This copy's share of the memory that it holds.
    pub fn bytes(&self) -> usize {
        let share = |page: &Rc<Page>| {
            let own = size_of::<Page>() + page.difference.len();
            let base = page.base.len() / Rc::strong_count(&page.base);
            size_of::<Rc<Page>>() + (own + base) / Rc::strong_count(page)
        };
        self.0.iter().map(share).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_copy_comes_back_exactly_and_a_small_change_costs_little() {
        let noise = |at: usize| hash(&at.to_le_bytes()) as u8;
        let first: Vec<_> = (0..8 * PAGE).map(noise).collect();
        let mut second = first.clone();
        second.iter_mut().step_by(1000).for_each(|byte| *byte ^= 1);
        let third: Vec<_> = (5..9 * PAGE + 5).map(noise).collect();

        let a = Pages::default().next(&first);
        let b = a.next(&second);
        assert!(a.bytes() + b.bytes() < first.len() * 11 / 10);
        let c = b.next(&third);
        for (copy, expected) in [(&b, &second), (&c, &third), (&a, &first)] {
            let mut memory = vec![7; expected.len()];
            copy.write(&mut memory);
            assert!(memory == *expected);
        }
    }
}
