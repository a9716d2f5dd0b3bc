//! The transposition table: what is known so far about the scores of positions.
//!
//! It starts small enough for the processor's cache and doubles as it fills, so an easy position
//! pays neither for clearing a large table nor for missing the cache in it.

/// The least and the most that a score can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { lower: -32, upper: 31 };

    /// What a search for `target` has shown by returning `score`.
    #[inline(always)]
    pub fn found(score: i32, target: i32) -> Self {
        if score >= target {
            Self { lower: score, ..Self::UNKNOWN }
        } else {
            Self { upper: score, ..Self::UNKNOWN }
        }
    }

    /// Both pieces of knowledge together.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }
}

const KEY_BITS: u32 = 56;
const FIRST_INDEX_BITS: u32 = 12;
/// An entry keeps the bits of the hash that the smallest table's index does not imply. The hash is
/// one to one, so two positions are never confused.
const CHECK_BITS: u32 = KEY_BITS - FIRST_INDEX_BITS;
const CHECK: u64 = (1 << CHECK_BITS) - 1;

/// From the top: 6 bits of log2(nodes searched), 7 for each bound, and the check. Zero is empty,
/// and reads as [`Bounds::UNKNOWN`].
#[derive(Clone, Copy, Default)]
struct Entry(u64);

impl Entry {
    #[inline(always)]
    fn new(hash: u64, bounds: Bounds, work: u32) -> Self {
        let lower = (bounds.lower - Bounds::UNKNOWN.lower) as u64;
        let upper = (Bounds::UNKNOWN.upper - bounds.upper) as u64;
        Self((u64::from(work) << 14 | upper << 7 | lower) << CHECK_BITS | hash & CHECK)
    }

    #[inline(always)]
    fn matches(self, hash: u64) -> bool {
        (self.0 ^ hash) & CHECK == 0
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        let fields = (self.0 >> CHECK_BITS) as i32;
        Bounds {
            lower: Bounds::UNKNOWN.lower + (fields & 127),
            upper: Bounds::UNKNOWN.upper - (fields >> 7 & 127),
        }
    }

    #[inline(always)]
    fn work(self) -> u32 {
        (self.0 >> (CHECK_BITS + 14)) as u32
    }
}

/// The costliest entry seen here, and the latest.
#[derive(Clone, Copy, Default)]
pub(super) struct Bucket([Entry; 2]);

impl Bucket {
    /// What this bucket, fetched for `key`, knows about it.
    #[inline(always)]
    pub fn bounds(self, key: u64) -> Bounds {
        let hash = hash(key);
        let [first, second] = self.0.map(|entry| if entry.matches(hash) { entry.0 } else { 0 });
        Entry(first | second).bounds()
    }
}

pub(super) struct Table {
    buckets: Vec<Bucket>,
    index_bits: u32,
    most_buckets: usize,
    stores: usize,
}

impl Table {
    /// An empty table that may grow to `mebibytes`.
    pub fn new(mebibytes: usize) -> Self {
        let most_buckets = (mebibytes << 20) / size_of::<Bucket>();
        let mut table = Self { buckets: Vec::new(), index_bits: 0, most_buckets, stores: 0 };
        table.clear();
        table
    }

    pub fn clear(&mut self) {
        self.buckets.clear();
        self.buckets.resize(1 << FIRST_INDEX_BITS, Bucket::default());
        self.index_bits = FIRST_INDEX_BITS;
        self.stores = 0;
    }

    /// Fetching is apart from reading so that a caller can wait for several cache misses at once.
    #[inline(always)]
    pub fn fetch(&self, key: u64) -> Bucket {
        self.buckets[self.index(hash(key))]
    }

    /// Adds to what is known of `key`, which took `nodes` to learn.
    #[inline(always)]
    pub fn store(&mut self, key: u64, bounds: Bounds, nodes: u64) {
        let hash = hash(key);
        let work = (nodes | 1).ilog2();
        let index = self.index(hash);
        let [costliest, latest] = &mut self.buckets[index].0;
        if costliest.matches(hash) {
            *costliest =
                Entry::new(hash, bounds.and(costliest.bounds()), work.max(costliest.work()));
            return;
        }
        let known = if latest.matches(hash) { latest.bounds() } else { Bounds::UNKNOWN };
        *latest = Entry::new(hash, bounds.and(known), work);
        if work >= costliest.work() {
            std::mem::swap(costliest, latest);
        }
        self.stores += 1;
        if self.stores == self.buckets.len() * 2 && self.buckets.len() * 2 <= self.most_buckets {
            self.grow();
        }
    }

    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        (hash >> (KEY_BITS - self.index_bits)) as usize
    }

    /// Splits every bucket in two, in place.
    #[cold]
    fn grow(&mut self) {
        let old = self.buckets.len();
        self.buckets.resize(old * 2, Bucket::default());
        self.index_bits += 1;
        for index in (0..old).rev() {
            let mut halves = [Bucket::default(); 2];
            for entry in self.buckets[index].0.into_iter().rev().filter(|entry| entry.0 != 0) {
                let half = &mut halves[(entry.0 >> (KEY_BITS - self.index_bits)) as usize & 1];
                half.0 = [entry, half.0[0]];
            }
            self.buckets[index * 2..][..2].copy_from_slice(&halves);
        }
    }
}

/// Multiplying by an odd number permutes the 56-bit keys, and mixes their top bits well.
#[inline(always)]
fn hash(key: u64) -> u64 {
    key.wrapping_mul(0x9E_3779_B97F_4A7D) & ((1 << KEY_BITS) - 1)
}
