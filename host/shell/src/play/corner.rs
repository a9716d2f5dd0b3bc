//! The pause button for a player who has only a mouse. It shows when the pointer is near the top
//! right corner, and takes clicks only once the pointer has rested on it, so that the cart can
//! still be clicked there.

use crate::ui::theme::*;
use crate::ui::{Area, Icon, Painter};

const BUTTON: Area = Area::new(241, 2, 13, 13);
const NEAR: i32 = 20;
/// Frames that the pointer rests on the button before it lights, and elsewhere before it goes.
const DWELL: u32 = 12;
const LINGER: u32 = 120;

#[derive(Default)]
pub struct Corner {
    on_button: bool,
    /// Frames that the pointer has been on the button.
    hovered: u32,
    /// Frames until the button goes.
    shown_for: u32,
}

impl Corner {
    pub fn point(&mut self, x: i32, y: i32) {
        self.on_button = BUTTON.holds(x, y);
        self.shown_for = if BUTTON.inset(-NEAR).holds(x, y) { LINGER } else { 0 };
    }

    pub fn tick(&mut self) {
        self.hovered = if self.on_button { self.hovered.saturating_add(1) } else { 0 };
        self.shown_for = self.shown_for.saturating_sub(1);
    }

    pub fn is_lit(&self) -> bool {
        self.on_button && self.hovered >= DWELL
    }

    pub fn draw(&self, painter: &mut Painter) {
        if self.shown_for > 0 || self.is_lit() {
            let (face, ink) = if self.is_lit() { (ACCENT, PANEL) } else { (SHADE, TEXT) };
            painter.round(BUTTON, face);
            painter.icon(Icon::Pause, BUTTON.x + 3, BUTTON.y + 3, ink);
        }
    }
}
