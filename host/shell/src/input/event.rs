//! What the outside world tells the shell.

use std::path::PathBuf;

use cartwheel_core::pad::{PadButton, PadEvent};

/// Something that happened at the window or a pad. The shell takes events in order.
#[derive(Clone, Debug)]
pub enum Event {
    /// A key went down, or repeats because it is held.
    KeyDown {
        /// The key's name. A character key is named for what a US keyboard has in its place.
        key: String,
        /// Whether Alt or Cmd is held, which leaves the key to the desktop.
        chord: bool,
    },
    /// A key came up.
    KeyUp(String),
    /// A character was typed.
    Text(char),
    /// Text was pasted.
    Paste(String),
    /// The keyboard's layout: each character key's US character, and the one printed on it.
    Layout(Vec<(char, char)>),
    /// The pointer moved to this pixel of the console's screen, or of the panel to its right.
    MouseAt(i32, i32),
    /// A mouse button changed.
    Mouse {
        /// Which one.
        button: MouseButton,
        /// Whether it went down.
        down: bool,
    },
    /// The wheel turned this many notches, upwards positive.
    Wheel(i32),
    /// A pad came, went or was used.
    Pad(PadEvent),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// A file or folder was dropped on the window.
    Dropped(PathBuf),
    /// The player entered or left full screen by some means of the system's.
    Fullscreen(bool),
    /// Whether there is room for a panel beside the picture. At first there is none.
    Room(bool),
    /// The link that the shell asked for is on the clipboard.
    LinkCopied,
    /// The player has a touch screen with a pad drawn on it, which presses the first pad's buttons.
    TouchPad,
    /// The player's data cannot be kept beyond this run.
    NoStorage,
    /// Something else went wrong, which the player should know.
    Warning(String),
    /// The window was closed.
    Quit,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}

/// Anything that can be held down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Control {
    Key(String),
    /// A button of a pad, counted from 0.
    Pad(usize, PadButton),
    Mouse(MouseButton),
}

/// What the player last pressed, which decides the buttons that hints name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Mouse,
    Pad,
}

impl Control {
    pub fn device(&self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Mouse(_) => Device::Mouse,
            Self::Pad(..) => Device::Pad,
        }
    }
}

impl Event {
    /// What went down or up, and whether it went down.
    pub(crate) fn edge(&self) -> Option<(Control, bool)> {
        match self {
            Self::KeyDown { key, .. } => Some((Control::Key(key.clone()), true)),
            Self::KeyUp(key) => Some((Control::Key(key.clone()), false)),
            Self::Mouse { button, down } => Some((Control::Mouse(*button), *down)),
            Self::Pad(PadEvent::Button { pad, button, down }) => {
                Some((Control::Pad(*pad, *button), *down))
            }
            _ => None,
        }
    }
}
