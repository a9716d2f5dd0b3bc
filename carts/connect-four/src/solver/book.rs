//! The opening book: bounds on the scores of early positions that are costly to search.
//!
//! It only ever saves time. A solver gives the same answers with any book, or with none.

use std::collections::BTreeMap;

use super::position::Position;
use super::table::Bounds;

/// A book file is this, a version byte, then entries in order of key.
const MAGIC: &[u8] = b"C4BOOK";
const VERSION: u8 = 1;
/// Seven bytes of key, least significant first, then the lower and the upper bound.
const ENTRY_BYTES: usize = 9;
/// No book holds a position with more discs than this.
pub(super) const LAST_PLY: i32 = 12;

/// What is known about opening positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    entries: BTreeMap<u64, Bounds>,
}

impl Book {
    /// A book file is smaller than this many bytes.
    pub const SIZE_LIMIT: usize = 1 << 20;

    /// The shipped book has the exact score of every position with at most this many discs.
    pub const COMPLETE_PLY: usize = 4;

    /// The book that comes with the cart, made by the `book` example.
    pub fn shipped() -> Self {
        Self::from_bytes(include_bytes!("openings.bin")).expect("the shipped book is whole")
    }

    /// Reads a book file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let body = match bytes.strip_prefix(MAGIC) {
            Some([VERSION, body @ ..]) => body,
            Some([version, ..]) => {
                return Err(format!(
                    "the book is version {version}, and this program reads {VERSION}"
                ));
            }
            _ => return Err("this is not an opening book".into()),
        };
        let (entries, []) = body.as_chunks::<ENTRY_BYTES>() else {
            return Err("the book is cut short".into());
        };
        let entries = entries.iter().map(|&[a, b, c, d, e, f, g, lower, upper]| {
            let bounds = Bounds { lower: (lower as i8).into(), upper: (upper as i8).into() };
            if bounds.lower > bounds.upper || bounds.and(Bounds::UNKNOWN) != bounds {
                return Err("the book holds an impossible score".to_string());
            }
            Ok((u64::from_le_bytes([a, b, c, d, e, f, g, 0]), bounds))
        });
        Ok(Self { entries: entries.collect::<Result<_, _>>()? })
    }

    /// Writes a book file, leaving out the latest positions if they do not all fit.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &[VERSION]].concat();
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_cached_key(|&(&key, _)| ply_of(key));
        entries.truncate((Self::SIZE_LIMIT - 1 - bytes.len()) / ENTRY_BYTES);
        entries.sort_by_key(|&(key, _)| key);
        for (key, bounds) in entries {
            bytes.extend(&key.to_le_bytes()[..7]);
            bytes.extend([bounds.lower as u8, bounds.upper as u8]);
        }
        bytes
    }

    /// The score of `position`, if the book has it exactly.
    pub fn score(&self, position: &Position) -> Option<i32> {
        let Bounds { lower, upper } = self.bounds(position.key());
        (lower == upper).then_some(lower)
    }

    pub(super) fn bounds(&self, key: u64) -> Bounds {
        self.entries.get(&key).copied().unwrap_or(Bounds::UNKNOWN)
    }

    pub(super) fn learn(&mut self, position: &Position, bounds: Bounds) {
        if position.ply <= LAST_PLY {
            let known = self.entries.entry(position.key()).or_insert(Bounds::UNKNOWN);
            *known = known.and(bounds);
        }
    }
}

/// A column of `n` discs has a key byte from `2^n - 1` to `2^(n+1) - 2`.
fn ply_of(key: u64) -> u32 {
    key.to_le_bytes().iter().map(|&column| (u32::from(column) + 1).ilog2()).sum()
}
