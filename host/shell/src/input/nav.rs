//! What a press means in the console's own screens.
//!
//! These keys are fixed, so that no remapping can lock a player out of the screen that undoes it.

use cartwheel_core::pad::PadButton;

use super::{Control, MouseButton};

/// Frames until a held direction repeats, and between repeats.
const REPEAT_DELAY: u32 = 20;
const REPEAT_EVERY: u32 = 4;

/// A command to a screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    /// A long step: -1 back or 1 on.
    Page(i32),
    Confirm,
    Back,
    /// The pointer moved.
    Point(i32, i32),
    Click(i32, i32),
    /// The pointer moved with its button held.
    Drag(i32, i32),
    /// The pointer's button was let go.
    Release,
    /// Backspace or Select, which take back a change where they do not rewind.
    Undo,
    /// Tab, which moves the keys between a docked panel and the game.
    Switch,
    /// Notches of the wheel, upwards positive.
    Wheel(i32),
    /// A character, for a screen that takes text.
    Type(char),
    /// Backspace, for a screen that takes text.
    Erase,
    /// Any key or pad button, for a screen that is waiting for one.
    Raw(Control),
}

impl Nav {
    /// The meaning of a press. While `typing`, letters and Space mean nothing but their text.
    pub fn of(control: &Control, (x, y): (i32, i32), typing: bool) -> Option<Self> {
        Some(match control {
            Control::Key(key) => match key.as_str() {
                "up" => Self::Up,
                "down" => Self::Down,
                "left" => Self::Left,
                "right" => Self::Right,
                "page_up" => Self::Page(-1),
                "page_down" => Self::Page(1),
                "enter" => Self::Confirm,
                "escape" => Self::Back,
                "backspace" if typing => Self::Erase,
                _ if typing => return None,
                "w" => Self::Up,
                "s" => Self::Down,
                "a" => Self::Left,
                "d" => Self::Right,
                "q" => Self::Page(-1),
                "e" => Self::Page(1),
                "z" | "space" => Self::Confirm,
                "x" | "p" => Self::Back,
                _ => return None,
            },
            Control::Pad(_, button) => match button {
                PadButton::Up => Self::Up,
                PadButton::Down => Self::Down,
                PadButton::Left => Self::Left,
                PadButton::Right => Self::Right,
                PadButton::L | PadButton::L2 => Self::Page(-1),
                PadButton::R | PadButton::R2 => Self::Page(1),
                PadButton::South => Self::Confirm,
                PadButton::East | PadButton::Start => Self::Back,
                PadButton::West if typing => Self::Erase,
                _ => return None,
            },
            Control::Mouse(MouseButton::Left) => Self::Click(x, y),
            Control::Mouse(_) => Self::Back,
        })
    }

    fn repeats(&self) -> bool {
        matches!(
            self,
            Self::Up | Self::Down | Self::Left | Self::Right | Self::Page(_) | Self::Erase
        )
    }
}

/// Repeats the last command while its key is held, the same for keys and pads.
#[derive(Default)]
pub struct Repeater(Option<(Control, Nav, u32)>);

impl Repeater {
    pub fn press(&mut self, control: &Control, nav: &Nav) {
        self.0 = nav.repeats().then(|| (control.clone(), nav.clone(), 0));
    }

    pub fn release(&mut self, control: &Control) {
        self.0.take_if(|(held, ..)| held == control);
    }

    /// The command to repeat in this frame.
    pub fn tick(&mut self) -> Option<Nav> {
        let (_, nav, frames) = self.0.as_mut()?;
        *frames += 1;
        (*frames >= REPEAT_DELAY && frames.is_multiple_of(REPEAT_EVERY)).then(|| nav.clone())
    }
}
