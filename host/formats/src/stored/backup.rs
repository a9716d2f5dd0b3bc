//! One cart's data as a single file, for a player to keep or to take to another browser.

use cartwheel_core::{SaveData, Scores};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Format, Remembered, Unreadable, decode, encode};

/// A cart's id and all its data.
pub struct Backup {
    /// The cart's id.
    pub id: String,
    /// Its save data.
    pub save: SaveData,
    /// Its score tables.
    pub scores: Scores,
    /// The player's rules and presets for it.
    pub remembered: Remembered,
}

/// It holds the three data files whole, so that each has its own version.
#[derive(Clone, Default, Serialize, Deserialize)]
struct StoredBackup {
    id: String,
    save: ByteBuf,
    scores: ByteBuf,
    rules: ByteBuf,
}

impl Format for StoredBackup {
    const KIND: &str = "backup";
    const VERSION: u32 = 1;
    type Stored = Self;

    fn to_stored(&self) -> Self {
        self.clone()
    }

    fn from_stored(stored: Self) -> Self {
        stored
    }
}

impl Backup {
    /// The end of its file's name.
    pub const EXTENSION: &str = "saves";

    /// The file's bytes.
    pub fn encode(&self) -> Vec<u8> {
        encode(&StoredBackup {
            id: self.id.clone(),
            save: encode(&self.save).into(),
            scores: encode(&self.scores).into(),
            rules: encode(&self.remembered).into(),
        })
    }

    /// Reads a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let stored: StoredBackup = decode(bytes)?;
        Ok(Self {
            save: decode(&stored.save)?,
            scores: decode(&stored.scores)?,
            remembered: decode(&stored.rules)?,
            id: stored.id,
        })
    }
}
