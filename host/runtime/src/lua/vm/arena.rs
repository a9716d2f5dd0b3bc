//! The one block of memory that a Lua state allocates from.
//!
//! It never moves, so a copy of its bytes and of its [`Ledger`] is a whole snapshot of the state.

use std::alloc::{self, Layout};
use std::collections::{BTreeMap, BTreeSet};
use std::ptr::{self, NonNull};

/// Address space to ask for, most first; pages cost nothing until they are touched. A reload holds
/// two loads at once, and a growing table holds its old and new parts.
const CAPACITIES: [usize; 3] = [448 << 20, 288 << 20, 160 << 20];
/// Snapshots compare and compress the arena in pieces of this size.
pub const PAGE: usize = 16 << 10;
/// Every block's size and address is a multiple of this.
const GRAIN: usize = 16;
/// Blocks up to this size come from lists of equal blocks; larger ones are runs.
const SMALL: usize = 512;
/// Small blocks are cut from runs of this size, which keeps like objects together.
const SLAB: usize = 4096;
/// Runs are multiples of this.
const RUN_GRAIN: usize = 128;
/// The bytes before a numbered object that hold its serial number.
pub(super) const PREFIX: usize = 8;

unsafe extern "C" {
    /// In `c/shim.c`.
    fn cartwheel_defined(memory: *mut u8, size: usize);
}

/// Which parts of the arena are free. Positions are offsets from its start.
#[derive(Clone)]
pub struct Ledger {
    /// For each small size, the first free block, or 0. A free block holds the next one's offset.
    blocks: [u32; SMALL / GRAIN + 1],
    /// Free runs as start to length; no two touch.
    runs: BTreeMap<usize, usize>,
    /// The same runs as length and start.
    by_length: BTreeSet<(usize, usize)>,
    /// Everything from here on is free.
    top: usize,
    /// Bytes in use.
    pub used: usize,
    /// The serial number of the latest table, function, coroutine or handle.
    pub serial: u64,
}

impl Ledger {
    /// The memory that a copy takes, roughly.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.runs.len() * 48
    }

    fn add_run(&mut self, start: usize, length: usize) {
        self.runs.insert(start, length);
        self.by_length.insert((length, start));
    }

    fn remove_run(&mut self, start: usize, length: usize) {
        self.runs.remove(&start);
        self.by_length.remove(&(length, start));
    }

    /// Takes the free run that fits best, or else grows the top.
    fn take_run(&mut self, length: usize, capacity: usize) -> Option<usize> {
        if let Some(&(found, start)) = self.by_length.range((length, 0)..).next() {
            self.remove_run(start, found);
            if found > length {
                self.add_run(start + length, found - length);
            }
            return Some(start);
        }
        let start = self.top;
        self.top = Some(start + length).filter(|&top| top <= capacity)?;
        Some(start)
    }

    fn free_run(&mut self, mut start: usize, mut length: usize) {
        if let Some((&before, &size)) = self.runs.range(..start).next_back()
            && before + size == start
        {
            self.remove_run(before, size);
            (start, length) = (before, length + size);
        }
        if let Some(&size) = self.runs.get(&(start + length)) {
            self.remove_run(start + length, size);
            length += size;
        }
        if start + length == self.top { self.top = start } else { self.add_run(start, length) }
    }
}

/// The memory and its allocator.
pub(super) struct Arena {
    base: NonNull<u8>,
    layout: Layout,
    pub ledger: Ledger,
}

/// The size of the block that holds `size` bytes.
fn block_size(size: usize) -> usize {
    size.next_multiple_of(if size <= SMALL { GRAIN } else { RUN_GRAIN })
}

impl Arena {
    /// An empty arena, or `None` if the system has no room for one.
    pub fn new() -> Option<Self> {
        let ledger = Ledger {
            blocks: [0; _],
            runs: BTreeMap::new(),
            by_length: BTreeSet::new(),
            // Offset 0 means "no block".
            top: RUN_GRAIN,
            used: 0,
            serial: 0,
        };
        let (base, layout) = CAPACITIES.into_iter().find_map(|capacity| {
            let layout = Layout::from_size_align(capacity, GRAIN).ok()?;
            // SAFETY: the size is not zero.
            Some((NonNull::new(unsafe { alloc::alloc_zeroed(layout) })?, layout))
        })?;
        Some(Self { base, layout, ledger })
    }

    /// Every page up to the last that holds a block in use.
    pub fn bytes(&mut self) -> &mut [u8] {
        let length = self.ledger.top.next_multiple_of(PAGE);
        // SAFETY: the allocation is a whole number of pages, and began as zeros.
        unsafe {
            cartwheel_defined(self.base.as_ptr(), length);
            std::slice::from_raw_parts_mut(self.base.as_ptr(), length)
        }
    }

    /// Takes an earlier ledger. What a runaway table touched beyond it goes back to the system.
    pub fn go_back(&mut self, ledger: &Ledger) {
        #[cfg(target_os = "linux")]
        if ledger.top + (16 << 20) < self.ledger.top {
            let base = self.base.as_ptr();
            let whole = |offset: usize| (base.addr() + offset) & !0xffff;
            let (start, end) = (whole(ledger.top + (1 << 20)), whole(self.ledger.top));
            // SAFETY: these are whole pages within the arena, and free under the new ledger.
            unsafe {
                libc::madvise(base.with_addr(start).cast(), end - start, libc::MADV_DONTNEED)
            };
        }
        self.ledger.clone_from(ledger);
    }

    /// A new block, or null. A `numbered` one has the next serial number before it.
    #[inline]
    pub fn allocate(&mut self, size: usize, numbered: bool) -> *mut u8 {
        let size = block_size(if numbered { size + PREFIX } else { size });
        let Some(offset) = self.take(size) else { return ptr::null_mut() };
        self.ledger.used += size;
        // SAFETY: the block is within the arena, aligned, and has room for the prefix.
        unsafe {
            let block = self.base.as_ptr().add(offset);
            if !numbered {
                return block;
            }
            self.ledger.serial += 1;
            block.cast::<u64>().write(self.ledger.serial);
            block.add(PREFIX)
        }
    }

    /// Frees a block.
    ///
    /// # Safety
    /// `block` came from this arena with this `size`, and is not used again.
    #[inline]
    pub unsafe fn free(&mut self, block: *mut u8, size: usize) {
        // Only a numbered object lies off the grain.
        let prefix = block.addr() % GRAIN;
        let offset = block.addr() - prefix - self.base.as_ptr().addr();
        let size = block_size(size + prefix);
        self.ledger.used -= size;
        if size <= SMALL {
            self.push_block(offset, size)
        } else {
            // SAFETY: the run is within the arena, and unused. Zeros cost a snapshot nothing.
            unsafe { self.base.add(offset).write_bytes(0, size) };
            self.ledger.free_run(offset, size)
        }
    }

    /// Changes a block's size. On failure it returns null and leaves the block as it was.
    ///
    /// # Safety
    /// As for [`Arena::free`]; and the block is not numbered.
    pub unsafe fn resize(&mut self, block: *mut u8, old: usize, new: usize) -> *mut u8 {
        if block_size(old) == block_size(new) {
            return block;
        }
        let moved = self.allocate(new, false);
        if !moved.is_null() {
            // SAFETY: the two blocks are distinct, and each has at least this many bytes.
            unsafe {
                ptr::copy_nonoverlapping(block, moved, old.min(new));
                self.free(block, old);
            }
        }
        moved
    }

    #[inline]
    fn take(&mut self, size: usize) -> Option<usize> {
        if size > SMALL {
            return self.ledger.take_run(size, self.layout.size());
        }
        if self.ledger.blocks[size / GRAIN] == 0 {
            self.cut_slab(size)?;
        }
        let first = &mut self.ledger.blocks[size / GRAIN];
        let offset = *first as usize;
        // SAFETY: a free block is within the arena and holds the offset of the next.
        *first = unsafe { self.base.add(offset).cast::<u32>().read() };
        Some(offset)
    }

    #[cold]
    fn cut_slab(&mut self, size: usize) -> Option<()> {
        let start = self.ledger.take_run(SLAB, self.layout.size())?;
        (0..SLAB / size).rev().for_each(|index| self.push_block(start + index * size, size));
        Some(())
    }

    /// Lists a block as free. It is zeroed, so that garbage costs a snapshot next to nothing.
    #[inline]
    fn push_block(&mut self, offset: usize, size: usize) {
        let first = &mut self.ledger.blocks[size / GRAIN];
        // SAFETY: the block is within the arena, aligned and unused.
        unsafe {
            let block = self.base.add(offset);
            block.write_bytes(0, size);
            block.cast::<u32>().write(*first);
        }
        *first = offset as u32;
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // SAFETY: allocated in `new` with this layout.
        unsafe { alloc::dealloc(self.base.as_ptr(), self.layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_never_overlap_and_all_memory_comes_back() {
        let mut arena = Arena::new().unwrap();
        let mut held: Vec<(*mut u8, usize, u8)> = Vec::new();
        let mut seed = 1usize;
        let mut random = |below: usize| {
            seed = (seed * 48271) % 0x7fff_ffff;
            seed % below
        };
        let release = |arena: &mut Arena, (block, size, mark): (*mut u8, usize, u8)| unsafe {
            assert!(std::slice::from_raw_parts(block, size).iter().all(|&byte| byte == mark));
            arena.free(block, size);
        };
        for round in 0..4000 {
            if held.len() > 200 {
                release(&mut arena, held.swap_remove(random(200)));
            }
            let size = 1 + random([40, 600, 9000][round % 3]);
            let block = arena.allocate(size, round % 2 == 0);
            unsafe { block.write_bytes(round as u8, size) };
            held.push((block, size, round as u8));
        }
        held.into_iter().for_each(|block| release(&mut arena, block));
        assert_eq!(arena.ledger.used, 0);
        assert_eq!(arena.ledger.serial, 2000);
    }

    #[test]
    fn freed_runs_join_and_lower_the_top() {
        let mut arena = Arena::new().unwrap();
        let empty = arena.bytes().len();
        let blocks = [(); 3].map(|()| arena.allocate(10_000, false));
        for index in [0, 1, 2] {
            unsafe { arena.free(blocks[index], 10_000) };
        }
        assert_eq!(arena.bytes().len(), empty);
    }

    #[test]
    fn a_request_beyond_the_arena_is_refused() {
        assert!(Arena::new().unwrap().allocate(1 << 30, false).is_null());
    }
}
