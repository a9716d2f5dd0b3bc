//! The workshop's input, a frame at a time.

use std::collections::VecDeque;

use crate::input::Nav;

/// The mouse or a finger, in the workshop's own pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    pub at: (i32, i32),
    /// Where it was in the frame before.
    pub before: (i32, i32),
    /// Where its button last went down.
    pub start: (i32, i32),
    pub is_down: bool,
    /// Whether the button went down, or up, in this frame. It never does both.
    pub pressed: bool,
    pub released: bool,
    /// Whether that is the right or the middle button. A finger has neither.
    pub is_other_button: bool,
}

/// All of one frame's input.
#[derive(Default)]
pub struct FrameInput {
    pub pointer: Pointer,
    /// Notches of the wheel, upwards positive.
    pub wheel: i32,
    /// A key that was pressed with Ctrl or Cmd, such as `z` or `shift+z`.
    pub shortcut: Option<String>,
    /// Keys for a dialog.
    pub keys: Vec<Nav>,
    /// The pixel of the game that was clicked, for an editor that is picking.
    pub picked: Option<(i32, i32)>,
}

pub enum Input {
    Move(i32, i32),
    Button { is_down: bool, is_other: bool },
    Wheel(i32),
    Shortcut(String),
    Key(Nav),
    Pick(i32, i32),
}

#[derive(Default)]
pub struct Inputs {
    waiting: VecDeque<Input>,
    pointer: Pointer,
    /// Whether the workshop has the button that is held, as of the newest input.
    pub holds_button: bool,
}

impl Inputs {
    pub fn push(&mut self, input: Input) {
        if let Input::Button { is_down, .. } = input {
            self.holds_button = is_down;
        }
        self.waiting.push_back(input);
    }

    /// A frame ends at a press, a release or a shortcut, so that each is seen where it was made.
    pub fn next_frame(&mut self) -> FrameInput {
        let pointer = &mut self.pointer;
        pointer.before = pointer.at;
        pointer.pressed = false;
        pointer.released = false;
        let mut frame = FrameInput::default();
        while let Some(input) = self.waiting.pop_front() {
            match input {
                Input::Move(x, y) => pointer.at = (x, y),
                Input::Wheel(notches) => frame.wheel += notches,
                Input::Key(nav) => frame.keys.push(nav),
                Input::Pick(x, y) => frame.picked = Some((x, y)),
                Input::Shortcut(key) => {
                    frame.shortcut = Some(key);
                    break;
                }
                Input::Button { is_down, is_other } => {
                    if is_down {
                        pointer.start = pointer.at;
                        pointer.before = pointer.at;
                        pointer.is_other_button = is_other;
                    }
                    pointer.is_down = is_down;
                    pointer.pressed = is_down;
                    pointer.released = !is_down;
                    break;
                }
            }
        }
        FrameInput { pointer: *pointer, ..frame }
    }
}
