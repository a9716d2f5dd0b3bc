//! A button on the screen, which can be clicked and which shows the key that presses it too.

use super::ui::{self, Style};
use crate::gfx::{ImageId, TextOptions};
use crate::{Button, Console};

/// A button that stands outside any menu. It has no state, so it is usually a constant.
///
/// If it has room for two rows, its key is above its label. Otherwise they are side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut<'a> {
    /// The button that presses it.
    pub button: Button,
    /// In English. It is translated as it is drawn.
    pub label: &'a str,
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// In pixels.
    pub width: i32,
    /// In pixels.
    pub height: i32,
}

impl Shortcut<'_> {
    /// Whether anyone pressed its button, or clicked it, in this frame.
    pub fn pressed(&self, console: &Console) -> bool {
        let clicked = console.input.pressed(Button::MouseLeft) && self.is_pointed_at(console);
        clicked || console.input.anyone().pressed(self.button)
    }

    /// Whether the mouse is over it.
    pub fn is_pointed_at(&self, console: &Console) -> bool {
        let (x, y) = console.input.mouse();
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    /// Draws it as a panel, which lights up under the mouse.
    pub fn draw(&self, console: &Console, style: &Style) {
        self.draw_parts(console, style, None);
    }

    /// The same, with a sprite of 16 by 16 pixels before the key.
    pub fn draw_with_icon(&self, console: &Console, style: &Style, sheet: ImageId, index: i32) {
        self.draw_parts(console, style, Some((sheet, index)));
    }

    fn draw_parts(&self, console: &Console, style: &Style, icon: Option<(ImageId, i32)>) {
        let Console { gfx, input, sys, .. } = console;
        let is_lit = self.is_pointed_at(console);
        let border = if is_lit { style.accent } else { style.border };
        let ink = if is_lit { style.accent } else { style.text };
        ui::panel(console, self.x, self.y, self.width, self.height, &Style { border, ..*style });

        let key = input.label(self.button);
        let label = sys.translate(self.label);
        let has_two_rows = self.height >= 2 * ui::ROW + 4;
        let icon_width = if icon.is_some() { 19 } else { 0 };
        let label_width = if has_two_rows { 0 } else { gfx.text_size(&label).0 + 3 };
        let first_row_width = icon_width + gfx.text_size(&key).0 + 6 + label_width;
        let first_row_height = if has_two_rows { self.height - ui::ROW - 1 } else { self.height };
        let left = self.x + (self.width - first_row_width) / 2;
        let top = self.y + (first_row_height - ui::ROW + 1) / 2;

        if let Some((sheet, index)) = icon {
            gfx.sprite(sheet, index, left, top - 2);
        }
        let key_width = ui::key(console, &key, left + icon_width, top, style);
        if has_two_rows {
            let y = self.y + self.height - ui::ROW - 2;
            gfx.text_with(label, self.x + self.width / 2, y, ink, TextOptions::CENTER);
        } else {
            gfx.text(label, left + icon_width + key_width + 3, top, ink);
        }
    }
}
