//! Rectangles of the screen.

use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

use crate::input::Nav;

/// A rectangle of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    /// Whether a command closes this panel: by going back, or by a click on its close button.
    pub fn is_closed_by(self, nav: &Nav) -> bool {
        match *nav {
            Nav::Click(x, y) => self.close_button().holds(x, y),
            _ => *nav == Nav::Back,
        }
    }

    pub const SCREEN: Self = Self::new(0, 0, WIDTH, HEIGHT);
    /// Where a panel docks.
    pub const SIDE: Self = Self::new(WIDTH, 0, crate::SIDE_WIDTH, HEIGHT);

    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn centred(width: i32, height: i32) -> Self {
        Self::new((WIDTH - width) / 2, (HEIGHT - height) / 2, width, height)
    }

    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Smaller by `by` on every side, or larger if that is negative.
    pub const fn inset(self, by: i32) -> Self {
        Self::new(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)
    }

    pub fn holds(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Where the close button of a panel this size is.
    pub const fn close_button(self) -> Self {
        Self::new(self.right() - 16, self.y + 2, 14, 14)
    }
}
