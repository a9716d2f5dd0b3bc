//! The stored form of the console's settings.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// The names of keys or pad buttons: by `keys`, `keys1`, `keys2` or `pad`, and then by button.
pub type StoredRemap = BTreeMap<String, BTreeMap<String, Vec<String>>>;

/// The settings, in version 1.
#[derive(Serialize, Deserialize)]
pub struct StoredSettings {
    /// From 0 to 10.
    pub music_volume: u8,
    /// From 0 to 10.
    pub effects_volume: u8,
    /// Window pixels to each of the console's.
    pub scale: u32,
    /// Whether the window fills the display.
    pub fullscreen: bool,
    /// Whether the picture has scan lines.
    pub crt: bool,
    /// Whether flashes are softened.
    pub reduced_flashing: bool,
    /// `en` or `zh`.
    pub language: String,
    /// The id or path of the cart that was last chosen.
    pub last_cart: String,
    /// The folders that may be built.
    pub trusted: BTreeSet<String>,
    /// The remapping for all carts.
    pub controls: StoredRemap,
    /// The remapping for single carts, by id.
    pub cart_controls: BTreeMap<String, StoredRemap>,
}
