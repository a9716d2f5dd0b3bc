//! Records and scores, and how they are kept.

use serde::{Deserialize, Serialize};

/// How a record is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecordOptions {
    /// Whether the lowest number is the best.
    pub lowest: bool,
}

impl RecordOptions {
    /// For times and counts of moves.
    pub const LOWEST: Self = Self { lowest: true };
}

/// One line of a score table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Who made it.
    pub name: String,
    /// Points, seconds, moves or whatever the cart counts.
    pub value: f64,
    /// Whether the run used rewind, changed rules or edited code.
    pub marked: bool,
}

/// Which table a score goes in, and how that table is kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreOptions {
    /// The cart's name for the mode; empty if it has only one.
    pub mode: String,
    /// Whether the lowest value is the best.
    pub lowest: bool,
    /// Whether values are seconds, to be shown as a time.
    pub time: bool,
}
