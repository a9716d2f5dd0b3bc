//! The one block of memory that a Lua state allocates from.
//!
//! It never moves, so a copy of its bytes and of its [`Ledger`] is a whole snapshot of the state.

use std::alloc::{self, Layout};
use std::ffi::c_int;
use std::ptr::{self, NonNull};

use mlua_sys as ffi;

use super::ledger::{GRAIN, Ledger, RUN_GRAIN, SMALL};
use super::memcheck::Memcheck;

/// Snapshots compare and compress the arena in pieces of this size.
pub const PAGE: usize = 16 << 10;
/// Small blocks are cut from runs of this size, which keeps like objects together.
const SLAB: usize = 4096;
/// The bytes before a numbered object that hold its serial number.
pub const PREFIX: usize = 8;

/// The memory and its allocator.
pub struct Arena {
    base: NonNull<u8>,
    layout: Layout,
    /// The whole pages below this offset have been set to zero. Those above have never been touched.
    touched: usize,
    memcheck: Option<Memcheck>,
    pub ledger: Ledger,
}

/// The size of the block that holds `size` bytes.
#[inline(always)]
fn block_size(size: usize) -> usize {
    if size <= SMALL { size.next_multiple_of(GRAIN) } else { size.next_multiple_of(RUN_GRAIN) }
}

impl Arena {
    /// An empty arena with the first of these capacities that the system has room for. Each is a
    /// whole number of pages, under 2 GiB.
    pub fn new(capacities: &[usize]) -> Option<Self> {
        for &capacity in capacities {
            let layout = Layout::from_size_align(capacity, GRAIN).ok()?;
            // Pages cost nothing until they are touched. Asking for zeroed memory would touch them
            // all on WebAssembly, so `take_run` zeroes them as they come into use.
            // SAFETY: the size is not zero.
            if let Some(base) = NonNull::new(unsafe { alloc::alloc(layout) }) {
                let memcheck = Memcheck::find();
                return Some(Self { base, layout, touched: 0, memcheck, ledger: Ledger::new() });
            }
        }
        None
    }

    #[inline(always)]
    fn at(&self, offset: usize) -> *mut u8 {
        self.base.as_ptr().wrapping_add(offset)
    }

    /// How far an address is from the arena's start. That is the same in every run.
    #[inline(always)]
    pub fn offset_of(&self, block: *mut u8) -> usize {
        block.addr() - self.base.as_ptr().addr()
    }

    /// Lends every page up to the last that holds a block in use, for a snapshot to read or write.
    pub fn with_pages<T>(&mut self, work: impl FnOnce(&mut [u8]) -> T) -> T {
        let length = self.ledger.top.next_multiple_of(PAGE).min(self.touched);
        if let Some(memcheck) = self.memcheck {
            memcheck.allow(self.at(0), length);
        }
        // SAFETY: the bytes below `touched` are within the arena, and have been set.
        let result = work(unsafe { std::slice::from_raw_parts_mut(self.at(0), length) });
        if let Some(memcheck) = self.memcheck {
            self.forbid_free_memory(memcheck);
        }
        result
    }

    fn forbid_free_memory(&self, memcheck: Memcheck) {
        for (index, &first) in self.ledger.free_blocks.iter().enumerate() {
            let mut offset = first as usize;
            while offset != 0 {
                let block = self.at(offset);
                // SAFETY: a free block holds the offset of the next.
                offset = unsafe { block.cast::<u32>().read() } as usize;
                memcheck.forbid(block, index * GRAIN);
            }
        }
        for (&start, &length) in &self.ledger.free_runs {
            memcheck.forbid(self.at(start), length);
        }
        memcheck.forbid(self.at(self.ledger.top), self.touched.saturating_sub(self.ledger.top));
    }

    /// Takes a ledger that this arena had before. The caller must then write the pages that go with it.
    pub fn set_ledger(&mut self, ledger: &Ledger) {
        // A runaway table may have touched hundreds of megabytes before it was stopped. Those go
        // back to the system, which gives zeros if they are used again.
        #[cfg(target_os = "linux")]
        if ledger.top + (16 << 20) < self.ledger.top {
            let page_below = |offset| self.at(offset).map_addr(|address| address & !0xffff);
            let start = page_below(ledger.top + (1 << 20));
            let end = page_below(self.ledger.top);
            // SAFETY: these are whole pages within the arena, and free under the new ledger.
            unsafe { libc::madvise(start.cast(), end.addr() - start.addr(), libc::MADV_DONTNEED) };
        }
        self.ledger.clone_from(ledger);
    }

    /// Does what Lua asks of its allocator: makes, resizes or frees a block. It returns null after
    /// freeing one, or if there is no room, which leaves the old block as it was.
    ///
    /// # Safety
    /// `block` is null, or came from this arena with the size `old` and is not used again.
    /// `new` is at most `isize::MAX`.
    #[inline(always)]
    pub unsafe fn reallocate(&mut self, block: *mut u8, old: usize, new: usize) -> *mut u8 {
        if new == 0 {
            if !block.is_null() {
                // SAFETY: the caller's promise.
                unsafe { self.free(block, old) };
            }
            ptr::null_mut()
        } else if block.is_null() {
            // For a new block, Lua passes the type of the object in place of a size.
            let is_numbered = (ffi::LUA_TTABLE..=ffi::LUA_TTHREAD).contains(&(old as c_int));
            self.allocate(new, is_numbered)
        } else {
            // SAFETY: the caller's promise. Lua resizes only arrays, which have no number.
            unsafe { self.resize(block, old, new) }
        }
    }

    /// A new block, or null. A numbered one has the next serial number before it.
    #[inline(always)]
    fn allocate(&mut self, size: usize, is_numbered: bool) -> *mut u8 {
        let size = block_size(if is_numbered { size + PREFIX } else { size });
        let offset = if size <= SMALL { self.take_block(size) } else { self.take_run(size) };
        let Some(offset) = offset else { return ptr::null_mut() };
        self.ledger.used += size;
        if !is_numbered {
            return self.at(offset);
        }
        self.ledger.serial += 1;
        // SAFETY: the block is within the arena, aligned, and has room for the prefix.
        unsafe { self.at(offset).cast::<u64>().write(self.ledger.serial) };
        self.at(offset + PREFIX)
    }

    /// # Safety
    /// `block` came from this arena with this `size`, and is not used again.
    #[inline(always)]
    unsafe fn free(&mut self, block: *mut u8, size: usize) {
        // Lua does not say what kind of block it frees, but only a numbered one lies off the grain.
        let prefix = block.addr() % GRAIN;
        let offset = self.offset_of(block) - prefix;
        let size = block_size(size + prefix);
        self.ledger.used -= size;
        // Zeros compress to nothing, so garbage then costs a snapshot nothing.
        // SAFETY: the block is within the arena, and unused.
        unsafe { self.at(offset).write_bytes(0, size) };
        if size <= SMALL {
            self.list_as_free(offset, size);
        } else {
            self.ledger.free_run(offset, size);
        }
        if let Some(memcheck) = self.memcheck {
            memcheck.free(self.at(offset), size);
        }
    }

    /// # Safety
    /// As for [`Arena::free`], and the block is not numbered.
    #[inline(never)]
    unsafe fn resize(&mut self, block: *mut u8, old: usize, new: usize) -> *mut u8 {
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

    #[inline(never)]
    fn take_run(&mut self, size: usize) -> Option<usize> {
        let start = self.ledger.take_run(size, self.layout.size())?;
        if self.ledger.top > self.touched {
            // A snapshot reads whole pages, so all of a page is set before any of it is used.
            let end = self.ledger.top.next_multiple_of(PAGE);
            // SAFETY: the capacity is a whole number of pages, and nothing uses these yet.
            unsafe { self.at(self.touched).write_bytes(0, end - self.touched) };
            self.touched = end;
        }
        if let Some(memcheck) = self.memcheck {
            memcheck.allow(self.at(start), size);
        }
        Some(start)
    }

    /// Takes the first of the free blocks of a small size.
    #[inline(always)]
    fn take_block(&mut self, size: usize) -> Option<usize> {
        if self.ledger.free_blocks[size / GRAIN] == 0 {
            self.cut_slab(size)?;
        }
        let offset = self.ledger.free_blocks[size / GRAIN] as usize;
        if let Some(memcheck) = self.memcheck {
            memcheck.allow(self.at(offset), size);
        }
        // SAFETY: a free block is within the arena, and holds the offset of the next.
        self.ledger.free_blocks[size / GRAIN] = unsafe { self.at(offset).cast::<u32>().read() };
        Some(offset)
    }

    /// Cuts a new run into free blocks of one size.
    #[cold]
    fn cut_slab(&mut self, size: usize) -> Option<()> {
        let start = self.take_run(SLAB)?;
        // After a rewind, what a later frame wrote may still be here, and would not compress.
        // SAFETY: the run is within the arena, and unused.
        unsafe { self.at(start).write_bytes(0, SLAB) };
        // The last block is listed first, so that objects are given out in the order of their addresses.
        for index in (0..SLAB / size).rev() {
            self.list_as_free(start + index * size, size);
        }
        Some(())
    }

    #[inline(always)]
    fn list_as_free(&mut self, offset: usize, size: usize) {
        let next = self.ledger.free_blocks[size / GRAIN];
        // SAFETY: the block is within the arena, aligned and unused.
        unsafe { self.at(offset).cast::<u32>().write(next) };
        self.ledger.free_blocks[size / GRAIN] = offset as u32;
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // SAFETY: it was allocated in `new` with this layout.
        unsafe { alloc::dealloc(self.base.as_ptr(), self.layout) }
    }
}

#[cfg(test)]
mod tests {
    use cartwheel_core::Random;

    use super::*;

    fn arena() -> Arena {
        Arena::new(&[16 << 20]).unwrap()
    }

    /// A block that has been filled with one byte.
    struct Filled {
        block: *mut u8,
        size: usize,
        byte: u8,
    }

    fn check_and_free(arena: &mut Arena, filled: Filled) {
        let bytes = unsafe { std::slice::from_raw_parts(filled.block, filled.size) };
        assert!(bytes.iter().all(|&byte| byte == filled.byte));
        unsafe { arena.free(filled.block, filled.size) };
    }

    #[test]
    fn blocks_never_overlap_and_all_memory_comes_back() {
        let mut arena = arena();
        let mut random = Random::new(1);
        let mut held = Vec::new();
        for round in 0..4000 {
            if held.len() > 200 {
                check_and_free(&mut arena, held.swap_remove(random.between(0, 200) as usize));
            }
            let size = random.between(1, [40, 600, 9000][round % 3]) as usize;
            let block = arena.allocate(size, round % 2 == 0);
            unsafe { block.write_bytes(round as u8, size) };
            held.push(Filled { block, size, byte: round as u8 });
        }
        for filled in held {
            check_and_free(&mut arena, filled);
        }
        assert_eq!(arena.ledger.used, 0);
        assert_eq!(arena.ledger.serial, 2000);
    }

    #[test]
    fn freed_runs_join_and_lower_the_top() {
        let mut arena = arena();
        let blocks = [(); 3].map(|()| arena.allocate(10_000, false));
        for block in blocks {
            unsafe { arena.free(block, 10_000) };
        }
        assert_eq!(arena.with_pages(|bytes| bytes.to_vec()), [0; PAGE]);
    }

    #[test]
    fn a_request_beyond_the_arena_is_refused() {
        for size in [16 << 20, isize::MAX as usize] {
            assert!(unsafe { arena().reallocate(ptr::null_mut(), 0, size) }.is_null());
        }
    }
}
