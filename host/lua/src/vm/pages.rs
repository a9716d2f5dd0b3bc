//! A compact copy of the arena.
//!
//! A page that has not changed is shared with the copy before. One that has is kept as its
//! difference from an earlier version, its *base*, and the difference is mostly zeros. No copy
//! needs another one, so history can drop any of them.
//!
//! Packing is most of the cost, so a changed page is only copied at first, and packed a few frames
//! later.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::rc::{Rc, Weak};
use std::sync::{Arc, LazyLock};

use lz4_flex::block;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::arena::PAGE;

/// A page gets a new base once its difference is this share of the base's size, in percent.
const REBASE_PERCENT: usize = 70;
/// How many pages may wait to be packed. They are not counted in [`Pages::bytes`].
const BACKLOG: usize = (2 << 20) / PAGE;
/// How many of them [`Copier::tidy`] packs.
const BATCH: usize = 3;

/// What all the copies of one arena come to.
#[derive(Default)]
struct Total {
    packed_bytes: Cell<usize>,
    copies: Cell<usize>,
}

/// Compressed bytes, which count towards a total for as long as they are held.
struct Packed {
    bytes: Arc<ByteBuf>,
    total: Rc<Total>,
}

struct Page {
    hash: u64,
    body: RefCell<Body>,
}

enum Body {
    /// It is waiting to be packed, against this base if that pays.
    Plain { bytes: Box<[u8]>, base: Option<Rc<Packed>> },
    /// `difference` is the page XOR its base, if they differ.
    Packed { base: Rc<Packed>, difference: Option<Packed> },
}

/// The arena's bytes at one moment.
pub struct Pages {
    pages: Box<[Rc<Page>]>,
    total: Rc<Total>,
}

/// A page on its way to another process. It can cross threads, and shares what has been packed.
#[derive(Serialize, Deserialize)]
pub enum PageImage {
    Plain(ByteBuf),
    /// A base, and perhaps a difference.
    Packed(Arc<ByteBuf>, Option<Arc<ByteBuf>>),
}

/// Makes the copies of one arena.
#[derive(Default)]
pub struct Copier {
    /// The copy that was last made or written, with which the next one shares its pages.
    latest: Option<Rc<Pages>>,
    waiting: VecDeque<Weak<Page>>,
    /// Room for pages to wait in. Fresh memory would cost more than the copying does.
    spare: Vec<Box<[u8]>>,
    total: Rc<Total>,
}

/// The seed is secret, so that a cart cannot make a changed page pass for an unchanged one.
fn hash(page: &[u8]) -> u64 {
    static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(0));
    xxh3_64_with_seed(page, *SEED)
}

fn xor(page: &mut [u8], other: &[u8]) {
    for (byte, other) in page.iter_mut().zip(other) {
        *byte ^= other;
    }
}

fn unpack(base: &[u8], difference: Option<&[u8]>, page: &mut [u8]) {
    block::decompress_into(base, page).expect("a page that was packed here");
    if let Some(difference) = difference {
        let mut changes = [0; PAGE];
        unpack(difference, None, &mut changes);
        xor(page, &changes);
    }
}

impl Packed {
    /// What a page costs beside its bytes.
    const OVERHEAD: usize = 128;

    fn new(page: &[u8], total: &Rc<Total>) -> Self {
        let mut room = [0; block::get_maximum_output_size(PAGE)];
        let length = block::compress_into(page, &mut room).expect("room for the worst case");
        total.packed_bytes.update(|bytes| bytes + length + Self::OVERHEAD);
        Self { bytes: Arc::new(room[..length].to_vec().into()), total: total.clone() }
    }
}

impl Drop for Packed {
    fn drop(&mut self) {
        self.total.packed_bytes.update(|bytes| bytes - self.bytes.len() - Self::OVERHEAD);
    }
}

impl Body {
    fn base(&self) -> Option<Rc<Packed>> {
        match self {
            Self::Plain { base, .. } => base.clone(),
            Self::Packed { base, .. } => Some(base.clone()),
        }
    }

    /// Packs it, and gives back the room that it waited in.
    fn pack(&mut self, total: &Rc<Total>) -> Option<Box<[u8]>> {
        let Self::Plain { bytes, base } = self else { return None };
        let bytes = std::mem::take(bytes);
        if let Some(base) = base.take() {
            let mut mixed = [0; PAGE];
            unpack(&base.bytes, None, &mut mixed);
            xor(&mut mixed, &bytes);
            let difference = Packed::new(&mixed, total);
            if difference.bytes.len() * 100 < base.bytes.len() * REBASE_PERCENT {
                *self = Self::Packed { base, difference: Some(difference) };
                return Some(bytes);
            }
        }
        // The page is new, or has drifted so far from its base that it becomes one itself.
        *self = Self::Packed { base: Rc::new(Packed::new(&bytes, total)), difference: None };
        Some(bytes)
    }

    fn write(&self, page: &mut [u8]) {
        match self {
            Self::Plain { bytes, .. } => page.copy_from_slice(bytes),
            Self::Packed { base, difference } => {
                unpack(&base.bytes, difference.as_ref().map(|packed| &packed.bytes[..]), page);
            }
        }
    }
}

impl PageImage {
    pub fn write(&self, page: &mut [u8]) {
        match self {
            Self::Plain(bytes) => page.copy_from_slice(bytes),
            Self::Packed(base, difference) => {
                unpack(base, difference.as_ref().map(|bytes| &bytes[..]), page);
            }
        }
    }
}

impl Pages {
    pub fn image(&self) -> Vec<PageImage> {
        let image = |page: &Rc<Page>| match &*page.body.borrow() {
            Body::Plain { bytes, .. } => PageImage::Plain(bytes.to_vec().into()),
            Body::Packed { base, difference } => {
                let difference = difference.as_ref().map(|packed| packed.bytes.clone());
                PageImage::Packed(base.bytes.clone(), difference)
            }
        };
        self.pages.iter().map(image).collect()
    }

    /// An equal share of the memory that all copies of this arena hold.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.pages) + self.total.packed_bytes.get() / self.total.copies.get()
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        self.total.copies.update(|copies| copies - 1);
    }
}

impl Copier {
    /// Copies these pages.
    pub fn copy(&mut self, memory: &[impl AsRef<[u8]>]) -> Rc<Pages> {
        // The pages of copies that have been dropped need no packing.
        self.waiting.retain(|page| page.strong_count() > 0);
        let latest = self.latest.take();
        let mut pages = Vec::with_capacity(memory.len());
        for (index, bytes) in memory.iter().enumerate() {
            let before = latest.as_ref().and_then(|latest| latest.pages.get(index));
            pages.push(self.copy_page(bytes.as_ref(), before));
        }
        self.total.copies.update(|copies| copies + 1);
        let copy = Rc::new(Pages { pages: pages.into(), total: self.total.clone() });
        self.latest = Some(copy.clone());
        copy
    }

    /// Copies one page, or shares the copy from `before` if it has not changed.
    fn copy_page(&mut self, bytes: &[u8], before: Option<&Rc<Page>>) -> Rc<Page> {
        let hash = hash(bytes);
        if let Some(before) = before
            && before.hash == hash
        {
            return before.clone();
        }
        let base = before.and_then(|before| before.body.borrow().base());
        let mut room = self.spare.pop().unwrap_or_else(|| vec![0; PAGE].into());
        room.copy_from_slice(bytes);
        let page = Rc::new(Page { hash, body: Body::Plain { bytes: room, base }.into() });
        self.waiting.push_back(Rc::downgrade(&page));
        // Pages that wait take their full size, so beyond the backlog the oldest are packed at once.
        self.pack(self.waiting.len().saturating_sub(BACKLOG));
        page
    }

    /// Makes `memory` what it was when it was copied.
    pub fn write(&mut self, copy: &Rc<Pages>, memory: Vec<&mut [u8]>) {
        for (page, bytes) in copy.pages.iter().zip(memory) {
            if hash(bytes) != page.hash {
                page.body.borrow().write(bytes);
            }
        }
        self.latest = Some(copy.clone());
    }

    /// Packs a few of the pages that are waiting.
    pub fn tidy(&mut self) {
        self.pack(BATCH.min(self.waiting.len()));
    }

    fn pack(&mut self, count: usize) {
        for page in self.waiting.drain(..count).filter_map(|page| page.upgrade()) {
            self.spare.extend(page.body.borrow_mut().pack(&self.total));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(bytes: std::ops::Range<usize>) -> Vec<u8> {
        bytes.map(|at| hash(&at.to_le_bytes()) as u8).collect()
    }

    fn pages(memory: &[u8]) -> Vec<&[u8]> {
        memory.chunks(PAGE).collect()
    }

    fn change_a_little(memory: &mut [u8]) {
        for byte in memory.iter_mut().step_by(1000) {
            *byte ^= 1;
        }
    }

    fn finish(copier: &mut Copier) {
        for _ in 0..BACKLOG {
            copier.tidy();
        }
    }

    #[test]
    fn every_copy_comes_back_exactly_whether_or_not_it_has_been_packed() {
        let first = noise(0..8 * PAGE);
        let mut second = first.clone();
        change_a_little(&mut second);
        let versions = [first, second, noise(5..9 * PAGE + 5)];
        for batches in 0..4 {
            let mut copier = Copier::default();
            let copies = versions.each_ref().map(|memory| {
                let copy = copier.copy(&pages(memory));
                for _ in 0..batches {
                    copier.tidy();
                }
                copy
            });
            for index in [1, 2, 0] {
                let mut memory = vec![7; versions[index].len()];
                copier.write(&copies[index], memory.chunks_mut(PAGE).collect());
                assert!(memory == versions[index]);
            }
        }
    }

    #[test]
    fn a_small_change_costs_little_and_a_dropped_copy_nothing() {
        let mut copier = Copier::default();
        let mut memory = noise(0..8 * PAGE);
        let first = copier.copy(&pages(&memory));
        finish(&mut copier);
        change_a_little(&mut memory);
        let second = copier.copy(&pages(&memory));
        finish(&mut copier);
        assert!((8 * PAGE..9 * PAGE).contains(&(first.bytes() + second.bytes())));

        drop((first, second));
        let blank = copier.copy(&[[0; PAGE]]);
        finish(&mut copier);
        assert!(blank.bytes() < 500);
    }

    #[test]
    fn only_so_many_pages_wait() {
        let copy = Copier::default().copy(&pages(&noise(0..(BACKLOG + 10) * PAGE)));
        assert!((10 * PAGE..11 * PAGE).contains(&copy.bytes()));
    }
}
