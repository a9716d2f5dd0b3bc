//! Which keys and pad buttons work which of a cart's buttons.
//!
//! The console's defaults come first, then the cart's own keys, the player's remapping for all
//! carts, and last their remapping for this cart. Each takes its keys from earlier holders.

use std::collections::BTreeMap;

use cartwheel_core::Manifest;
use cartwheel_core::keys::Seat;
use cartwheel_core::pad::PadButton;
use cartwheel_formats::stored::StoredRemap;
use cartwheel_sdk::{Button, PLAYERS};

use super::{Control, Labels, MouseButton, pad_label};

/// The buttons that can be remapped, each with its place on a pad.
pub const BUTTONS: [(Button, PadButton); 10] = [
    (Button::Up, PadButton::Up),
    (Button::Down, PadButton::Down),
    (Button::Left, PadButton::Left),
    (Button::Right, PadButton::Right),
    (Button::A, PadButton::South),
    (Button::B, PadButton::East),
    (Button::X, PadButton::West),
    (Button::Y, PadButton::North),
    (Button::L, PadButton::L),
    (Button::R, PadButton::R),
];

/// One set of bindings that the controls screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    /// The whole keyboard, for one player or players taking turns.
    Keys,
    /// The first player's half of the keyboard.
    Keys1,
    /// The second player's half.
    Keys2,
    /// Every pad.
    Pad,
}

impl Column {
    /// In the order of the keyboard's seats, then pads.
    pub const ALL: [Self; 4] = [Self::Keys, Self::Keys1, Self::Keys2, Self::Pad];

    fn stored_name(self) -> &'static str {
        match self {
            Self::Keys => "keys",
            Self::Keys1 => "keys1",
            Self::Keys2 => "keys2",
            Self::Pad => "pad",
        }
    }

    /// Whether both are in use at once, so that a key may be in only one.
    fn shares_with(self, other: Self) -> bool {
        let halves = [Self::Keys1, Self::Keys2];
        self == other || halves.contains(&self) && halves.contains(&other)
    }
}

/// The names of the keys or pad buttons that work each button.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remap(BTreeMap<Column, BTreeMap<Button, Vec<String>>>);

impl Remap {
    /// Its form in the settings file.
    pub fn to_stored(&self) -> StoredRemap {
        let mut stored = StoredRemap::new();
        for (column, buttons) in &self.0 {
            let named = buttons.iter().map(|(button, keys)| (button.name().into(), keys.clone()));
            stored.insert(column.stored_name().into(), named.collect());
        }
        stored
    }

    /// Reads its form in the settings file.
    pub fn from_stored(mut stored: StoredRemap) -> Self {
        let mut remap = Self::default();
        for column in Column::ALL {
            let Some(named) = stored.remove(column.stored_name()) else { continue };
            let buttons =
                named.into_iter().filter_map(|(name, keys)| Some((Button::named(&name)?, keys)));
            remap.0.insert(column, buttons.collect());
        }
        remap
    }

    /// Gives `button` these names alone, taking them from any other button.
    pub fn set(&mut self, column: Column, button: Button, names: Vec<String>) {
        let rivals = self.0.iter_mut().filter(|(other, _)| other.shares_with(column));
        for held in rivals.flat_map(|(_, buttons)| buttons.values_mut()) {
            held.retain(|name| !names.contains(name));
        }
        self.0.entry(column).or_default().insert(button, names);
    }

    /// The names given to `button`, if any were.
    pub fn get(&self, column: Column, button: Button) -> Option<&[String]> {
        Some(self.0.get(&column)?.get(&button)?)
    }
}

/// The bindings in force for one cart.
#[derive(Default)]
pub struct Bindings {
    names: Remap,
    /// Whether several play at once, each with a pad or half of the keyboard.
    together: bool,
}

impl Bindings {
    pub fn new(manifest: &Manifest, players: usize, remaps: &[&Remap]) -> Self {
        let mut names = Remap::default();
        for column in Column::ALL {
            let defaults = BUTTONS.map(|(button, pad)| {
                let own = match column {
                    Column::Pad => match pad {
                        PadButton::L => vec![pad.name(), PadButton::L2.name()],
                        PadButton::R => vec![pad.name(), PadButton::R2.name()],
                        _ => vec![pad.name()],
                    },
                    keys => manifest.keys(keys as Seat, button),
                };
                (button, own.into_iter().map(String::from).collect())
            });
            names.0.insert(column, defaults.into());
        }
        for (&column, buttons) in remaps.iter().flat_map(|remap| &remap.0) {
            for (&button, own) in buttons.iter() {
                names.set(column, button, own.clone());
            }
        }
        Self { names, together: players > 1 }
    }

    pub fn is_for_several(&self) -> bool {
        self.together
    }

    /// The button that `control` works, and for which player, counted from 1.
    pub fn button(&self, control: &Control) -> Option<(Button, usize)> {
        let find = |column, name: &str, player| {
            let mut buttons = self.names.0.get(&column)?.iter();
            let (&button, _) = buttons.find(|(_, names)| names.iter().any(|own| own == name))?;
            Some((button, player))
        };
        match control {
            Control::Key(key) if self.together => {
                find(Column::Keys1, key, 1).or_else(|| find(Column::Keys2, key, 2))
            }
            Control::Key(key) => find(Column::Keys, key, 1),
            Control::Pad(pad, button) => {
                find(Column::Pad, button.name(), if self.together { pad + 1 } else { 1 })
            }
            Control::Mouse(MouseButton::Left) => Some((Button::MouseLeft, 1)),
            Control::Mouse(MouseButton::Right) => Some((Button::MouseRight, 1)),
            Control::Mouse(MouseButton::Middle) => None,
        }
    }

    /// Gives `button` one key in `remap`. Whichever button had that key gets this one's in its place.
    pub fn rebind(&self, remap: &mut Remap, column: Column, button: Button, name: &str) {
        let given_up = self.names.get(column, button).unwrap_or_default().first();
        for (&other_column, buttons) in &self.names.0 {
            for (&other, names) in buttons {
                let is_other = (other_column, other) != (column, button);
                if is_other && other_column.shares_with(column) && names.iter().any(|n| n == name) {
                    let swap = |held| if held == name { given_up } else { Some(held) };
                    remap.set(
                        other_column,
                        other,
                        names.iter().filter_map(swap).cloned().collect(),
                    );
                }
            }
        }
        remap.set(column, button, vec![name.into()]);
    }

    /// What the player reads on the keys or pad buttons that work `button`.
    pub fn labels(&self, column: Column, button: Button, labels: &Labels) -> Vec<String> {
        let label = |name: &String| match column {
            Column::Pad => PadButton::from_name(name).map(pad_label),
            _ => Some(labels.key(name)),
        };
        self.names.get(column, button).unwrap_or_default().iter().filter_map(label).collect()
    }

    /// What `input.label` answers for each seat, given which seats are using a pad.
    pub fn hints(
        &self,
        labels: &Labels,
        on_pad: [bool; PLAYERS + 1],
    ) -> Vec<(Seat, Button, String)> {
        let mut hints = Vec::new();
        for (seat, on_pad) in on_pad.into_iter().enumerate() {
            let column = Column::ALL.get(seat).copied().filter(|_| !on_pad).unwrap_or(Column::Pad);
            for (button, _) in BUTTONS {
                let first = self.labels(column, button, labels).into_iter().next();
                hints.push((seat, button, first.unwrap_or_else(|| "-".into())));
            }
        }
        hints
    }
}
