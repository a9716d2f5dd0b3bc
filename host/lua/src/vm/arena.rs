//! The memory that a Lua state allocates from.
//!
//! It never moves, so a copy of its bytes and of its [`Ledger`] is a whole snapshot of the state.
//!
//! On a desktop it is one vast chunk, since pages cost nothing until they are touched. A browser has
//! to find room for all that a page asks for, so there the arena starts small and adds chunks.

use std::alloc::{self, Layout};
use std::ffi::c_int;
use std::ptr::{self, NonNull};

use mlua_sys as ffi;

use super::ledger::{GRAIN, Ledger, LedgerImage, RUN_GRAIN, SMALL};
use super::memcheck::Memcheck;
use super::pages::PageImage;

/// Snapshots compare and compress the arena in pieces of this size.
pub const PAGE: usize = 16 << 10;
/// Small blocks are cut from runs of this size, which keeps like objects together.
const SLAB: usize = 4096;
/// The bytes before a numbered object that hold its serial number.
pub const PREFIX: usize = 8;
/// The size of the first chunk, where the arena grows. Only 32-bit addresses are sure to be near
/// enough to each other for an offset to reach a later chunk.
const FIRST_CHUNK: Option<usize> =
    if cfg!(target_pointer_width = "32") { Some(4 << 20) } else { None };

/// The memory and its allocator.
pub struct Arena {
    /// The address of the first chunk. Offsets count from here, and wrap round.
    origin: usize,
    chunks: Vec<Chunk>,
    /// The most that the chunks may come to.
    capacity: usize,
    memcheck: Option<Memcheck>,
    pub ledger: Ledger,
}

/// A whole number of pages from the system.
struct Chunk {
    base: NonNull<u8>,
    layout: Layout,
    /// How many of its bytes have been set to zero. The rest have never been touched.
    touched: usize,
}

impl Chunk {
    fn new(size: usize) -> Option<Self> {
        let layout = Layout::from_size_align(size, GRAIN).ok()?;
        // SAFETY: the size is not zero.
        let base = NonNull::new(unsafe { alloc::alloc(layout) })?;
        Some(Self { base, layout, touched: 0 })
    }

    fn address(&self) -> usize {
        self.base.as_ptr().expose_provenance()
    }

    /// Sets the pages that hold its first `length` bytes. A snapshot reads whole pages, so all of a
    /// page is set before any of it is used.
    fn touch(&mut self, length: usize) {
        let end = length.next_multiple_of(PAGE);
        if end > self.touched {
            // SAFETY: these pages are within the chunk, and nothing uses them yet.
            unsafe { self.base.add(self.touched).write_bytes(0, end - self.touched) };
            self.touched = end;
        }
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        // SAFETY: it was allocated in `new` with this layout.
        unsafe { alloc::dealloc(self.base.as_ptr(), self.layout) }
    }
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
            let size = FIRST_CHUNK.unwrap_or(capacity);
            if let Some(chunk) = Chunk::new(size) {
                return Some(Self {
                    origin: chunk.address(),
                    chunks: vec![chunk],
                    capacity,
                    memcheck: Memcheck::find(),
                    ledger: Ledger::new(size),
                });
            }
        }
        None
    }

    #[inline(always)]
    fn at(&self, offset: usize) -> *mut u8 {
        ptr::with_exposed_provenance_mut(self.origin.wrapping_add(offset))
    }

    /// How far an address is from the arena's start.
    #[inline(always)]
    pub fn offset_of(&self, block: *mut u8) -> usize {
        block.addr().wrapping_sub(self.origin)
    }

    /// How far the ledger's top is into its chunk.
    fn height(&self) -> usize {
        self.at(self.ledger.top).addr() - self.chunks[self.ledger.chunk].address()
    }

    /// Lends every page up to the last that holds a block in use, for a snapshot to read or write.
    pub fn with_pages<T>(&mut self, work: impl FnOnce(Vec<&mut [u8]>) -> T) -> T {
        let mut pages = Vec::new();
        for (index, chunk) in self.chunks[..=self.ledger.chunk].iter().enumerate() {
            let mut length = chunk.touched;
            if index == self.ledger.chunk {
                length = length.min(self.height().next_multiple_of(PAGE));
            }
            if let Some(memcheck) = self.memcheck {
                memcheck.allow(chunk.base.as_ptr(), length);
            }
            // SAFETY: the bytes below `touched` are within the chunk, and have been set.
            let bytes = unsafe { std::slice::from_raw_parts_mut(chunk.base.as_ptr(), length) };
            pages.extend(bytes.chunks_exact_mut(PAGE));
        }
        let result = work(pages);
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
        let touched = self.chunks[self.ledger.chunk].touched;
        memcheck.forbid(self.at(self.ledger.top), touched.saturating_sub(self.height()));
    }

    /// Takes a ledger that this arena had before. The caller must then write the pages that go with it.
    pub fn set_ledger(&mut self, ledger: &Ledger) {
        // A runaway table may have touched hundreds of megabytes before it was stopped. Those go
        // back to the system, which gives zeros if they are used again.
        #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
        if ledger.top + (16 << 20) < self.ledger.top {
            let page_below = |offset| self.at(offset).map_addr(|address| address & !0xffff);
            let start = page_below(ledger.top + (1 << 20));
            let end = page_below(self.ledger.top);
            // SAFETY: these are whole pages within the arena, and free under the new ledger.
            unsafe { libc::madvise(start.cast(), end.addr() - start.addr(), libc::MADV_DONTNEED) };
        }
        self.ledger.clone_from(ledger);
    }

    /// The address and size of each chunk.
    pub fn chunks(&self) -> Vec<(usize, usize)> {
        self.chunks.iter().map(|chunk| (chunk.address(), chunk.layout.size())).collect()
    }

    /// Gives a new arena chunks of these sizes, if it can have them.
    pub fn grow_to(&mut self, sizes: &[usize]) -> Option<()> {
        for &size in sizes.get(self.chunks.len()..)? {
            self.chunks.push(Chunk::new(size)?);
        }
        self.chunks.iter().map(|chunk| chunk.layout.size()).eq(sizes.iter().copied()).then_some(())
    }

    /// Takes the contents of another arena with chunks of the same sizes. They may lie otherwise
    /// among themselves, so `moved` turns each of its offsets into one of ours.
    pub fn load(
        &mut self,
        ledger: &LedgerImage,
        pages: &[PageImage],
        moved: impl Fn(usize) -> usize,
    ) {
        self.ledger = ledger.load(&moved);
        let height = self.height();
        let last = self.ledger.chunk;
        for (index, chunk) in self.chunks[..=last].iter_mut().enumerate() {
            chunk.touch(if index == last { height } else { chunk.layout.size() });
        }
        self.with_pages(|memory| {
            for (page, bytes) in pages.iter().zip(memory) {
                page.write(bytes);
            }
        });
        if self.chunks.len() == 1 {
            return;
        }
        for mut offset in self.ledger.free_blocks {
            while offset != 0 {
                // SAFETY: a free block is within the arena, and holds the offset of the next.
                let next = unsafe { &mut *self.at(offset as usize).cast::<u32>() };
                *next = moved(*next as usize) as u32;
                offset = *next;
            }
        }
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
        let start = loop {
            match self.ledger.take_run(size) {
                Some(start) => break start,
                None => self.enter_next_chunk(size)?,
            }
        };
        let height = self.height();
        self.chunks[self.ledger.chunk].touch(height);
        if let Some(memcheck) = self.memcheck {
            memcheck.allow(self.at(start), size);
        }
        Some(start)
    }

    /// Moves the ledger's top to the next chunk, which is made with room for `size` if there is none.
    /// Chunks are kept through a rewind, so frames that run again get the addresses that they had.
    #[cold]
    fn enter_next_chunk(&mut self, size: usize) -> Option<()> {
        let next = self.ledger.chunk + 1;
        if next == self.chunks.len() {
            let total: usize = self.chunks.iter().map(|chunk| chunk.layout.size()).sum();
            let room = self.capacity - total;
            if size > room {
                return None;
            }
            // Growing by half each time keeps the chunks few.
            self.chunks.push(Chunk::new(size.max(total / 2).next_multiple_of(PAGE).min(room))?);
        }
        // What is left of this chunk becomes a free run, which snapshots cover.
        let full = &mut self.chunks[next - 1];
        full.touch(full.layout.size());
        let chunk = &self.chunks[next];
        self.ledger
            .enter_next_chunk(chunk.address().wrapping_sub(self.origin), chunk.layout.size());
        Some(())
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
        assert_eq!(arena.with_pages(|pages| pages.concat()), [0; PAGE]);
    }

    #[test]
    fn a_request_beyond_the_arena_is_refused() {
        for size in [16 << 20, isize::MAX as usize] {
            assert!(unsafe { arena().reallocate(ptr::null_mut(), 0, size) }.is_null());
        }
    }
}
