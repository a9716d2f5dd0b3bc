//! What an edit has not reached.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Some things of one kind that go on as they were before an edit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stale {
    /// Where the edit is.
    pub file: String,
    /// The line there, from 1.
    pub line: u32,
    /// What they are, such as `coroutine boss` or `field speed`.
    pub what: String,
    /// When the oldest was made.
    pub since: Since,
    /// How many there are.
    pub count: usize,
}

/// When something was made, which a redo must go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Since {
    /// While the cart loaded.
    Start,
    /// In this frame.
    Frame(u64),
    /// As the object with this serial number.
    Object(u64),
}

impl Stale {
    /// The same things, with all of one kind and place as one.
    pub fn grouped(mut all: Vec<Self>) -> Vec<Self> {
        all.sort();
        all.dedup_by(|later, first| {
            let is_same =
                (&later.file, later.line, &later.what) == (&first.file, first.line, &first.what);
            first.count += if is_same { later.count } else { 0 };
            is_same
        });
        all
    }
}

impl fmt::Display for Stale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.what)?;
        if self.count > 1 { write!(f, " ({})", self.count) } else { Ok(()) }
    }
}
