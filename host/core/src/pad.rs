//! Gamepads, as every front end reports them.

use cartwheel_sdk::{Side, Stick};

/// How many pads are in play at once. Another waits for a free place.
pub const MAX_PADS: usize = 4;

/// A button by its place on the pad. The left stick and the D-pad both give the directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PadButton {
    /// A direction.
    Up,
    /// A direction.
    Down,
    /// A direction.
    Left,
    /// A direction.
    Right,
    /// The bottom face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// The left shoulder.
    L,
    /// The right shoulder.
    R,
    /// Start, Menu, Options or +.
    Start,
    /// Select, View, Share or -.
    Select,
    /// The left trigger.
    L2,
    /// The right trigger.
    R2,
    /// A click of the left stick.
    L3,
    /// A click of the right stick.
    R3,
    /// A fifth face button.
    C,
    /// A sixth face button.
    Z,
}

impl PadButton {
    /// Every button.
    pub const ALL: [Self; 18] = {
        use PadButton::*;
        [Up, Down, Left, Right, South, East, West, North, L, R, Start, Select, L2, R2, L3, R3, C, Z]
    };

    /// The name kept in settings.
    pub fn name(self) -> &'static str {
        [
            "up", "down", "left", "right", "south", "east", "west", "north", "l", "r", "start",
            "select", "l2", "r2", "l3", "r3", "c", "z",
        ][self as usize]
    }

    /// The button with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|button| button.name() == name)
    }
}

/// Something that happened to a pad. Pads are numbered from 0, and keep their number while plugged in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PadEvent {
    /// A pad took the lowest free number.
    Connected {
        /// Its number.
        pad: usize,
        /// What it calls itself.
        name: String,
    },
    /// A pad went. Its buttons and sticks have already been released.
    Disconnected {
        /// The number that it had.
        pad: usize,
    },
    /// A button was pressed or released.
    Button {
        /// The pad's number.
        pad: usize,
        /// Which button.
        button: PadButton,
        /// True for a press.
        down: bool,
    },
    /// A stick moved.
    Stick {
        /// The pad's number.
        pad: usize,
        /// Which stick.
        side: Side,
        /// Where it is now.
        stick: Stick,
    },
}

/// A cart's wish for a pad to shake.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rumble {
    /// From 0 to 1.
    pub strength: f32,
    /// For how long.
    pub frames: u32,
}
