//! Where a board lies on the screen. The mouse and the drawing both go by it.

use cartwheel_sdk::kit::BoardArea;
use cartwheel_sdk::prelude::*;

use crate::board::{Cell, Shape};

/// Where the lowest row ends and the plinth begins.
pub const FLOOR: i32 = 184;
/// The room for the cells and the hover row.
const ROOM: (i32, i32) = (168, 180);
const REVIEW_ROOM: (i32, i32) = (160, 144);
pub const PLINTH_HEIGHT: i32 = 12;

/// Where a board is on the screen.
#[derive(Clone, Copy)]
pub struct Layout {
    pub shape: Shape,
    /// A cell's side.
    pub cell: i32,
    pub left: i32,
}

impl Layout {
    /// In the middle, with the largest cells that fit.
    pub fn of(shape: Shape) -> Self {
        Self::within(shape, ROOM)
    }

    /// Smaller, to leave room for the graph.
    pub fn for_review(shape: Shape) -> Self {
        Self::within(shape, REVIEW_ROOM)
    }

    fn within(shape: Shape, room: (i32, i32)) -> Self {
        let fits = |cell: &i32| shape.width * cell <= room.0 && (shape.height + 1) * cell <= room.1;
        let cell = [24, 20].into_iter().find(fits).unwrap_or(16);
        Self { shape, cell, left: (WIDTH - shape.width * cell) / 2 }
    }

    /// Where the mouse picks a column: anywhere from the sky to the plinth.
    pub fn columns(self) -> BoardArea {
        let cell = (self.cell, FLOOR + PLINTH_HEIGHT);
        BoardArea { x: self.left, y: 0, cell, columns: self.shape.width, rows: 1 }
    }

    pub fn top(self) -> i32 {
        FLOOR - self.shape.height * self.cell
    }

    /// A cell's top left pixel.
    pub fn corner(self, (column, row): Cell) -> (i32, i32) {
        (self.left + column * self.cell, FLOOR - (row + 1) * self.cell)
    }
}
