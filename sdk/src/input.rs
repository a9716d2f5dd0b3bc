//! What the players do in one frame, and what a cart can ask about it.

use serde::{Deserialize, Serialize};

/// How many players the console takes.
pub const PLAYERS: usize = 4;

/// A held button repeats after this many frames,
const REPEAT_DELAY: u32 = 16;
/// and then this often.
const REPEAT_EVERY: u32 = 4;

/// A button of the console. On a pad, `A`, `B`, `X` and `Y` are south, east, west and north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    L,
    R,
    MouseLeft,
    MouseRight,
}

impl Button {
    /// Every button, the mouse's last.
    pub const ALL: [Self; 12] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, X, Y, L, R, MouseLeft, MouseRight]
    };

    /// The names of [`Button::ALL`], as Lua and `cart.toml` spell them.
    pub const NAMES: [&str; 12] =
        ["up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "mouse_left", "mouse_right"];

    /// The button's name in Lua and `cart.toml`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The button with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|index| Self::ALL[index])
    }

    /// The button's bit in [`InputFrame::buttons`].
    pub fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// One of a pad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// Each side, with its name in Lua.
    pub const NAMED: [(&str, Self); 2] = [("left", Self::Left), ("right", Self::Right)];
}

/// How far a stick leans right and down, in hundredths. Whole numbers make a replay exact and small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stick(pub i8, pub i8);

impl Stick {
    /// A stick at rest is never quite in the centre, so a lean of less than this counts as none.
    const DEAD_ZONE: f32 = 0.15;

    /// What a cart is told of a lean from -1 to 1. Outside the dead zone it grows from 0, with no
    /// jump, and from twice that far out it is as given.
    pub fn leaning(x: f32, y: f32) -> Self {
        let distance = (x * x + y * y).sqrt();
        let share = (2.0 * (distance - Self::DEAD_ZONE) / distance).clamp(0.0, 1.0);
        let hundredths = |lean: f32| ((lean * share).clamp(-1.0, 1.0) * 100.0).round() as i8;
        Self(hundredths(x), hundredths(y))
    }
}

/// Everything that the players give one frame. Presses are found by comparing two frames, so a
/// front end shows a quick tap as down for one frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InputFrame {
    /// Each player's held buttons. The mouse's buttons are the first player's.
    pub buttons: [u16; PLAYERS],
    /// Each player's left and right sticks.
    pub sticks: [[Stick; 2]; PLAYERS],
    /// The pointer, in screen pixels.
    pub mouse: (i32, i32),
    /// Notches that the wheel turned, upwards positive.
    pub wheel: i32,
    /// The names of the held keys.
    pub keys: Vec<String>,
    /// The text typed.
    pub text: String,
    /// The cart's pause-menu item that was picked, from 1.
    pub menu_choice: Option<usize>,
    /// The name of a picture that was dropped on the window.
    pub dropped_picture: Option<String>,
}

impl InputFrame {
    /// Holds or releases a button. Players count from 1; others are ignored.
    pub fn set(&mut self, button: Button, player: usize, down: bool) {
        if let Some(held) = self.buttons.get_mut(player.wrapping_sub(1)) {
            *held = if down { *held | button.bit() } else { *held & !button.bit() };
        }
    }

    /// Whether a player, counted from 1, holds a button.
    pub fn down(&self, button: Button, player: usize) -> bool {
        self.buttons.get(player.wrapping_sub(1)).is_some_and(|held| held & button.bit() != 0)
    }

    /// The next frame if nobody moves: the same things held, and nothing new.
    pub fn held(&self) -> Self {
        Self {
            buttons: self.buttons,
            sticks: self.sticks,
            mouse: self.mouse,
            keys: self.keys.clone(),
            ..Self::default()
        }
    }
}

/// This frame's input, and as much of the past as presses and repeats need. Players count from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// This frame's input.
    pub now: InputFrame,
    /// The last frame's.
    pub before: InputFrame,
    /// For how many frames each button has been down, this one included.
    pub held_for: [[u32; Button::ALL.len()]; PLAYERS],
}

impl Input {
    /// Moves on to the next frame.
    pub fn advance(&mut self, frame: &InputFrame) {
        self.before = std::mem::replace(&mut self.now, frame.clone());
        for (counts, held) in self.held_for.iter_mut().zip(frame.buttons) {
            for (count, button) in counts.iter_mut().zip(Button::ALL) {
                *count = if held & button.bit() == 0 { 0 } else { count.saturating_add(1) };
            }
        }
    }

    /// This frame's input, whole: the mouse, the typed text and the rest.
    pub fn now(&self) -> &InputFrame {
        &self.now
    }

    /// Whether the button is held.
    pub fn down(&self, button: Button, player: usize) -> bool {
        self.now.down(button, player)
    }

    /// Whether the button went down this frame.
    pub fn pressed(&self, button: Button, player: usize) -> bool {
        self.now.down(button, player) && !self.before.down(button, player)
    }

    /// Whether the button came up this frame.
    pub fn released(&self, button: Button, player: usize) -> bool {
        !self.now.down(button, player) && self.before.down(button, player)
    }

    /// True on the press, 16 frames later, and every 4 frames from then on.
    pub fn repeated(&self, button: Button, player: usize) -> bool {
        let Some(counts) = self.held_for.get(player.wrapping_sub(1)) else { return false };
        counts[button as usize].checked_sub(1).is_some_and(|since| {
            since == 0
                || since >= REPEAT_DELAY && (since - REPEAT_DELAY).is_multiple_of(REPEAT_EVERY)
        })
    }

    /// How far a stick leans right and down, from -1 to 1. While the left one is at rest, the
    /// direction buttons stand in for it.
    pub fn stick(&self, side: Side, player: usize) -> (f64, f64) {
        let sticks = self.now.sticks.get(player.wrapping_sub(1)).copied().unwrap_or_default();
        let held = |button| f64::from(u8::from(self.down(button, player)));
        match sticks[side as usize] {
            Stick(0, 0) if side == Side::Left => {
                (held(Button::Right) - held(Button::Left), held(Button::Down) - held(Button::Up))
            }
            Stick(x, y) => (f64::from(x) / 100.0, f64::from(y) / 100.0),
        }
    }

    /// Whether the key is held.
    pub fn key_down(&self, name: &str) -> bool {
        self.now.keys.iter().any(|key| key == name)
    }

    /// Whether the key went down this frame.
    pub fn key_pressed(&self, name: &str) -> bool {
        self.key_down(name) && !self.before.keys.iter().any(|key| key == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_button_is_pressed_once_and_repeats_after_a_delay() {
        let mut input = Input::default();
        let mut frame = InputFrame::default();
        frame.set(Button::Left, 2, true);
        let mut presses = vec![];
        let mut repeats = vec![];
        for number in 0..25 {
            input.advance(&frame);
            presses.extend(input.pressed(Button::Left, 2).then_some(number));
            repeats.extend(input.repeated(Button::Left, 2).then_some(number));
            assert!(!input.down(Button::Left, 1));
        }
        assert_eq!((presses, repeats), (vec![0], vec![0, 16, 20, 24]));
        input.advance(&InputFrame::default());
        assert!(input.released(Button::Left, 2));
    }
}
