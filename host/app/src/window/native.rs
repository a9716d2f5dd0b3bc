//! The desktop on Windows and macOS, where macroquad needs none of the help that it does on X11.

use super::layout::Layout;
use super::link::Link;

/// The desktop that the window is on. `x11/mod.rs` documents the methods.
pub struct Desktop;

impl Desktop {
    pub fn connect() -> Result<Self, String> {
        Ok(Self)
    }

    pub fn room(&self) -> Option<(u32, u32)> {
        None
    }

    pub fn make_way(&self, _width: i32) -> Option<()> {
        None
    }

    pub fn adopt_window(&self, _link: Link) {}

    pub fn can_wake_window(&self) -> bool {
        false
    }

    pub fn wake_window(&self) {}

    pub fn set_fullscreen(&self, _on: bool) -> Option<()> {
        None
    }

    pub fn layout_changed(&self) -> bool {
        false
    }

    pub fn layout(&self) -> Option<Layout> {
        None
    }

    pub fn is_held(&self, _code: u8) -> bool {
        false
    }
}
