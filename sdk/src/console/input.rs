//! `input`: buttons, sticks, keys, typed text and the mouse.

use super::{Link, or_raise};
use crate::calls::Call;
use crate::{Button, Input, PLAYERS, Side};

/// This frame's input. Buttons are the first player's, unless [`Controls::player`] or
/// [`Controls::anyone`] says otherwise.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub(super) link: Link<'a>,
    pub(super) input: &'a Input,
    /// The first and last of the players who are asked about.
    pub(super) players: (usize, usize),
}

impl<'a> Controls<'a> {
    /// Another player's buttons, counted from 1: `input.player(2).down(Button::Left)`.
    #[track_caller]
    pub fn player(&self, player: usize) -> Self {
        if !(1..=PLAYERS).contains(&player) {
            or_raise(
                "input.player",
                Err(format!("players count from 1 to {PLAYERS}, not {player}")),
            )
        }
        Self { players: (player, player), ..*self }
    }

    /// All the players' buttons together.
    pub fn anyone(&self) -> Self {
        Self { players: (1, PLAYERS), ..*self }
    }

    /// Whether the button is held.
    pub fn down(&self, button: Button) -> bool {
        self.any(Input::down, button)
    }

    /// Whether the button went down this frame.
    pub fn pressed(&self, button: Button) -> bool {
        self.any(Input::pressed, button)
    }

    /// Whether the button came up this frame.
    pub fn released(&self, button: Button) -> bool {
        self.any(Input::released, button)
    }

    /// True on the press, 16 frames later, and every 4 frames from then on.
    pub fn repeated(&self, button: Button) -> bool {
        self.any(Input::repeated, button)
    }

    /// How far the left stick leans right and down, each from -1 to 1. Keys and the D-pad give whole
    /// values.
    pub fn stick(&self) -> (f64, f64) {
        self.lean(Side::Left)
    }

    /// How far the right stick leans.
    pub fn right_stick(&self) -> (f64, f64) {
        self.lean(Side::Right)
    }

    /// Shakes the pad, with a strength from 0 to 1, in place of any shaking before.
    #[track_caller]
    pub fn rumble(&self, strength: f32, frames: u32) {
        for player in self.players.0..=self.players.1 {
            self.link.tell(Call::InputRumble(strength, frames, player));
        }
    }

    /// The key or pad button, for a hint on screen.
    #[track_caller]
    pub fn label(&self, button: Button) -> String {
        self.link.ask(Call::InputLabel(button, self.players.0))
    }

    /// Where the pointer is on the screen.
    pub fn mouse(&self) -> (i32, i32) {
        self.input.now().mouse
    }

    /// Notches that the wheel turned this frame, upwards positive.
    pub fn wheel(&self) -> i32 {
        self.input.now().wheel
    }

    /// Whether a key, such as `"a"` or `"left_shift"`, is held.
    #[track_caller]
    pub fn key_down(&self, name: &str) -> bool {
        self.link.tell(Call::InputKey(name.into()));
        self.input.key_down(name)
    }

    /// Whether a key went down this frame.
    #[track_caller]
    pub fn key_pressed(&self, name: &str) -> bool {
        self.link.tell(Call::InputKey(name.into()));
        self.input.key_pressed(name)
    }

    /// The text typed this frame.
    pub fn text(&self) -> &'a str {
        &self.input.now().text
    }

    fn lean(&self, side: Side) -> (f64, f64) {
        let mut leans =
            (self.players.0..=self.players.1).map(|player| self.input.stick(side, player));
        leans.find(|lean| *lean != (0.0, 0.0)).unwrap_or_default()
    }

    fn any(&self, ask: fn(&Input, Button, usize) -> bool, button: Button) -> bool {
        (self.players.0..=self.players.1).any(|player| ask(self.input, button, player))
    }
}
