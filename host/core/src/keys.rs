//! The names of keys, and which of them work each button unless a cart or the player says otherwise.

use cartwheel_sdk::Button;

use crate::did_you_mean;

/// Every key's name, after its place on a US keyboard.
#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "up", "down", "left", "right", "space", "enter", "backspace", "tab", "escape",
    "insert", "delete", "home", "end", "page_up", "page_down",
    "left_shift", "right_shift", "left_ctrl", "right_ctrl",
    ",", ".", "/", ";", "'", "[", "]", "\\", "-", "=", "`",
    "pad_0", "pad_1", "pad_2", "pad_3", "pad_4", "pad_5", "pad_6", "pad_7", "pad_8", "pad_9",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
];

/// The keys that the console keeps for itself.
pub const RESERVED: &[&str] = &[
    "escape",
    "p",
    "backspace",
    "tab",
    "f1",
    "f2",
    "f3",
    "f4",
    "f5",
    "f6",
    "f7",
    "f8",
    "f9",
    "f10",
    "f11",
];

/// Whose keys are meant. Seat 0 is the whole keyboard, for one player or players taking turns;
/// after `input.players(2)` or more, each player has the seat with their number.
pub type Seat = usize;

/// Refuses a name that is no key's.
pub fn check(name: &str) -> Result<(), String> {
    if NAMES.contains(&name) {
        return Ok(());
    }
    Err(format!("no key \"{name}\"{}", did_you_mean(name, NAMES)))
}

/// The console's own keys for a button, the one to show in hints first.
pub fn defaults(seat: Seat, button: Button) -> &'static [&'static str] {
    #[rustfmt::skip]
    const KEYS: [[&[&str]; 10]; 3] = [
        [&["up", "w"], &["down", "s"], &["left", "a"], &["right", "d"],
         &["z", "space", "enter"], &["x"], &["c"], &["v"], &["q"], &["e"]],
        [&["w"], &["s"], &["a"], &["d"], &["space"], &["g"], &["r"], &["f"], &["q"], &["e"]],
        [&["up"], &["down"], &["left"], &["right"],
         &["enter"], &["."], &["m"], &[","], &["/"], &["right_shift"]],
    ];
    KEYS.get(seat).and_then(|keys| keys.get(button as usize)).copied().unwrap_or_default()
}

/// A key's name as hints show it: `left_shift` is `Left Shift`.
pub fn label(name: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split('_').map(capital).collect::<Vec<_>>().join(" ")
}
