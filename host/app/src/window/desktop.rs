//! What the window needs from the system, beyond what macroquad does well there.

use std::sync::Arc;
use std::time::Duration;

use macroquad::miniquad::window::clipboard_get;

use super::input::KeyboardEvent;
use super::link::Link;

/// The desktop that the window is on. Sizes are of the window's inside, in pixels.
///
/// Only the window's thread calls these, apart from [`Desktop::wake_window`].
pub trait Desktop: Send + Sync {
    /// The largest window that fits: the screen, less its panels and the title bar.
    fn room(&self) -> Option<(u32, u32)>;

    /// By how much the player has asked for everything to be enlarged: 1.25 for 125%.
    fn density(&self) -> f32 {
        1.0
    }

    /// What to ask macroquad for, to open a window of this size.
    fn opening_size(&self, size: (u32, u32)) -> (u32, u32) {
        size
    }

    /// Takes charge of the window that macroquad has just made.
    fn adopt_window(self: Arc<Self>, link: Link);

    /// Makes the window run a frame, from any thread.
    fn wake_window(&self);

    /// How long a frame should wait for a picture. Where waking is dependable, it need not.
    fn picture_wait(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether the next frame should run without being woken.
    fn keeps_drawing(&self, _expects_picture: bool) -> bool {
        false
    }

    /// Gives the window a size.
    fn resize(&self, width: u32, height: u32);

    fn set_fullscreen(&self, on: bool);

    /// How many times a second the window's display is refreshed.
    fn refresh_rate(&self) -> Option<f64>;

    /// What the keyboard has done since the last call, if macroquad is not the one to ask.
    fn take_keyboard_events(&self) -> Option<Vec<KeyboardEvent>> {
        None
    }

    /// Whether the window is known to have the keyboard, whatever macroquad has just said.
    fn still_has_focus(&self) -> bool {
        false
    }

    /// Says whether keys are for typing, and so may go through an input method.
    fn set_typing(&self, _is_typing: bool) {}

    /// A turn of the wheel as macroquad gives it, in notches.
    fn notches(&self, turn: f32) -> f32 {
        turn
    }

    fn clipboard(&self) -> Option<String> {
        clipboard_get()
    }
}
