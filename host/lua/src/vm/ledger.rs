//! The record of which parts of an arena are free.
//!
//! It is kept outside the arena, and goes with it into every snapshot. Positions are offsets from the
//! arena's start.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// Every block's size and address is a multiple of this.
pub const GRAIN: usize = 16;
/// Blocks up to this size come from lists of equal blocks. Larger ones are *runs*.
pub const SMALL: usize = 512;
/// Every run's size is a multiple of this.
pub const RUN_GRAIN: usize = 128;

#[derive(Clone)]
pub struct Ledger {
    /// For each small size, the first free block, or 0. A free block holds the next one's offset.
    pub free_blocks: [u32; SMALL / GRAIN + 1],
    /// The free runs, as start to length. No two touch.
    pub free_runs: BTreeMap<usize, usize>,
    /// The same runs as length and start, to find the one that fits best.
    by_length: BTreeSet<(usize, usize)>,
    /// Which of the arena's chunks is being filled. It is free from `top` to `end`.
    pub chunk: usize,
    pub top: usize,
    end: usize,
    /// Bytes in use.
    pub used: usize,
    /// The serial number of the latest table, function, coroutine or handle.
    pub serial: u64,
}

/// A ledger on its way to another arena.
#[derive(Serialize, Deserialize)]
pub struct LedgerImage {
    free_blocks: Vec<usize>,
    free_runs: Vec<(usize, usize)>,
    chunk: usize,
    top: usize,
    end: usize,
    used: usize,
    serial: u64,
}

impl LedgerImage {
    /// The ledger, with `moved` applied to every offset.
    pub fn load(&self, moved: impl Fn(usize) -> usize) -> Ledger {
        let mut ledger = Ledger {
            free_blocks: std::array::from_fn(|size| moved(self.free_blocks[size]) as u32),
            chunk: self.chunk,
            top: moved(self.top),
            used: self.used,
            serial: self.serial,
            ..Ledger::new(moved(self.end))
        };
        for &(start, length) in &self.free_runs {
            ledger.add_run(moved(start), length);
        }
        ledger
    }
}

impl Ledger {
    /// The ledger of one empty chunk of this size.
    pub fn new(size: usize) -> Self {
        Self {
            free_blocks: [0; _],
            free_runs: BTreeMap::new(),
            by_length: BTreeSet::new(),
            chunk: 0,
            // Offset 0 means "no block", so it is never given out.
            top: RUN_GRAIN,
            end: size,
            used: 0,
            serial: 0,
        }
    }

    pub fn image(&self) -> LedgerImage {
        LedgerImage {
            free_blocks: self.free_blocks.map(|offset| offset as usize).into(),
            free_runs: self.free_runs.clone().into_iter().collect(),
            chunk: self.chunk,
            top: self.top,
            end: self.end,
            used: self.used,
            serial: self.serial,
        }
    }

    /// The memory that a copy takes, roughly.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.free_runs.len() * 48
    }

    /// The start of a new run, or `None` if there is no room for it without another chunk.
    pub fn take_run(&mut self, length: usize) -> Option<usize> {
        // A snapshot covers everything below the top, so holes are filled before the top is raised.
        // The smallest hole that fits leaves the large ones for large tables.
        if let Some(&(found, start)) = self.by_length.range((length, 0)..).next() {
            self.remove_run(start, found);
            if found > length {
                self.add_run(start + length, found - length);
            }
            return Some(start);
        }
        if length > self.end - self.top {
            return None;
        }
        let start = self.top;
        self.top += length;
        Some(start)
    }

    /// Goes on to fill the chunk at this offset.
    pub fn enter_next_chunk(&mut self, start: usize, size: usize) {
        if self.top < self.end {
            self.add_run(self.top, self.end - self.top);
        }
        self.chunk += 1;
        self.top = start;
        self.end = start + size;
    }

    pub fn free_run(&mut self, mut start: usize, mut length: usize) {
        // Join it to its free neighbours, or a table that keeps doubling would leave a trail of holes
        // that are each too small for it.
        if let Some((&before, &size)) = self.free_runs.range(..start).next_back()
            && before + size == start
        {
            self.remove_run(before, size);
            start = before;
            length += size;
        }
        if let Some(&size) = self.free_runs.get(&(start + length)) {
            self.remove_run(start + length, size);
            length += size;
        }
        if start + length == self.top {
            // Lowering the top makes later snapshots smaller.
            self.top = start;
        } else {
            self.add_run(start, length);
        }
    }

    fn add_run(&mut self, start: usize, length: usize) {
        self.free_runs.insert(start, length);
        self.by_length.insert((length, start));
    }

    fn remove_run(&mut self, start: usize, length: usize) {
        self.free_runs.remove(&start);
        self.by_length.remove(&(length, start));
    }
}
