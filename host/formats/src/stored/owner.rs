//! The note, beside a cart's data, of which cart the data belongs to.

use serde::{Deserialize, Serialize};

use super::Format;

/// A cart as it was when it was last played. It has no other form than the stored one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    /// Its id.
    pub id: String,
    /// The id that it had when the data was first its own. The player's controls go by this.
    pub first_id: String,
    /// Whether its `cart.toml` gives the id.
    pub declares_id: bool,
    /// Whether it is one of the console's own.
    pub built_in: bool,
    /// Its folder or file. Empty if it has none, or if another cart has taken that place.
    pub path: String,
    /// Tells its folder or file from every other, and stays the same when that is renamed.
    pub file_id: Option<u64>,
    /// A hash of its code.
    pub code_hash: u64,
    /// Microseconds since 1970.
    pub played_at: u64,
}

impl Format for Owner {
    const KIND: &str = "owner";
    const VERSION: u32 = 1;
    type Stored = Self;

    fn to_stored(&self) -> Self {
        self.clone()
    }

    fn from_stored(stored: Self) -> Self {
        stored
    }
}
