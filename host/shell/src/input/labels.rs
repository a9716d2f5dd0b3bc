//! The names of keys and pad buttons, as a player reads them.

use cartwheel_core::keys;
use cartwheel_core::pad::PadButton;

/// What is printed on this keyboard's keys.
#[derive(Default)]
pub struct Labels {
    /// Each character key's US character, and the one printed on it.
    pub layout: Vec<(char, char)>,
}

impl Labels {
    /// The label of a key: `"w"` is `W`, or `Z` on AZERTY, and `"left_shift"` is `Left Shift`.
    pub fn key(&self, name: &str) -> String {
        let printed = |&&(us, printed): &&(char, char)| printed != '\0' && name.chars().eq([us]);
        match self.layout.iter().find(printed) {
            Some((_, printed)) => printed.to_uppercase().collect(),
            None if name == "escape" => "Esc".into(),
            None => keys::label(name),
        }
    }
}

/// The label of a pad's button, as most pads for computers have it.
pub fn pad_label(button: PadButton) -> String {
    match button {
        PadButton::South => "A".into(),
        PadButton::East => "B".into(),
        PadButton::West => "X".into(),
        PadButton::North => "Y".into(),
        other => keys::label(other.name()),
    }
}
