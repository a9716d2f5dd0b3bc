//! What the console itself can be told to do, and the keys that it keeps for that.

use cartwheel_core::Offers;
use cartwheel_core::pad::PadButton;

use crate::input::{Control, MouseButton};

/// A command to the console, from a key or a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Pause,
    /// Runs backwards while its key is held.
    Rewind,
    Rules,
    Controls,
    Screenshot,
    Overlay,
    Prompt,
    Restart,
    /// Shift and the key of [`Action::Restart`].
    Redo,
    Loop,
    SaveReplay,
    SaveGif,
    Slower,
    Faster,
    Fullscreen,
    Workshop,
    Resume,
    EarlierGames,
    Timeline,
    Scores,
    Medals,
    /// Starts again, in the daily game or out of it.
    Daily(bool),
    Settings,
    More,
    BackUp,
    Launcher,
    /// Asks for a file, which is then taken as if it had been dropped.
    OpenFile,
    Quit,
}

/// Each console key, its action, and what the controls screen calls that.
pub const KEYS: [(&str, Action, &str); 15] = [
    ("escape", Action::Pause, "Pause"),
    ("backspace", Action::Rewind, "Rewind"),
    ("tab", Action::Rules, "Rules"),
    ("f1", Action::Controls, "Controls"),
    ("f2", Action::Screenshot, "Screenshot"),
    ("f3", Action::Overlay, "Overlay"),
    ("f4", Action::Prompt, "Prompt"),
    ("f5", Action::Restart, "Restart"),
    ("f6", Action::Loop, "Loop"),
    ("f7", Action::SaveReplay, "Save replay"),
    ("f8", Action::SaveGif, "Save GIF"),
    ("f9", Action::Slower, "Slower"),
    ("f10", Action::Faster, "Faster"),
    ("f11", Action::Fullscreen, "Full screen"),
    ("f12", Action::Workshop, "Workshop"),
];

impl Action {
    /// The action of a press, if the console keeps that key or button for itself.
    pub fn of(control: &Control) -> Option<Self> {
        match control {
            Control::Key(key) if key == "p" => Some(Self::Pause),
            Control::Key(key) => KEYS.iter().find(|(name, ..)| name == key).map(|entry| entry.1),
            Control::Pad(_, PadButton::Start) | Control::Mouse(MouseButton::Middle) => {
                Some(Self::Pause)
            }
            Control::Pad(_, PadButton::Select) => Some(Self::Rewind),
            _ => None,
        }
    }

    /// Whether a game that offers these parts of the console has this action.
    pub fn is_among(self, offers: Offers) -> bool {
        match self {
            Self::Prompt | Self::Overlay | Self::Loop | Self::Redo | Self::Workshop => offers.tools,
            Self::Rules => offers.rules,
            Self::Rewind | Self::Timeline => offers.rewind,
            _ => true,
        }
    }

    /// The name of the action's key, if it has one.
    pub fn key(self) -> Option<&'static str> {
        KEYS.iter().find(|entry| entry.1 == self).map(|entry| entry.0)
    }
}
