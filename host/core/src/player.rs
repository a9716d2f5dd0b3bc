//! What a cart may know about the person playing. It is logged like input, so that a replay shows
//! the same hints and language on any console.

use std::collections::BTreeMap;

use cartwheel_sdk::Button;
use serde::{Deserialize, Serialize};

use crate::keys::Seat;

/// The player's settings and pictures, as carts see them.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// `en` or `zh`.
    pub language: String,
    /// Whether flashes and shakes should be toned down.
    pub reduced_flashing: bool,
    /// What `input.label` answers. A button that is not listed shows its first default key.
    pub labels: Vec<(Seat, Button, String)>,
    /// What `input.console_label` answers. A key that the player does not have is left out.
    pub console_keys: BTreeMap<String, String>,
    /// The names of the player's own pictures.
    pub pictures: Vec<String>,
}

impl Player {
    /// The languages that the console speaks.
    pub const LANGUAGES: [&str; 2] = ["en", "zh"];
    /// The console's keys that a cart may name in a hint, and their labels on a keyboard.
    pub const CONSOLE_KEYS: [(&str, &str); 4] =
        [("confirm", "Enter"), ("pause", "Esc"), ("rewind", "Backspace"), ("rules", "Tab")];
}

impl Default for Player {
    fn default() -> Self {
        Self {
            language: "en".to_owned(),
            reduced_flashing: false,
            labels: Vec::new(),
            console_keys: Self::CONSOLE_KEYS.map(|(name, key)| (name.into(), key.into())).into(),
            pictures: Vec::new(),
        }
    }
}

/// What a cart has learnt about one of the player's pictures. A replay holds no more than that.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PictureUse {
    /// It was told the name.
    Listed(String),
    /// It loaded the picture.
    Loaded(String),
}
