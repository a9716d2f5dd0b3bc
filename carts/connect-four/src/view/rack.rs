//! The upright board and its discs, in cells of 24, 20 or 16 pixels.

use cartwheel_sdk::kit::BoardArea;
use cartwheel_sdk::prelude::*;

use super::NIGHT;
use crate::board::{Cell, Player, Shape};

/// Where the lowest row ends and the plinth begins.
pub const FLOOR: i32 = 184;
/// The room for the cells and the hover row.
const ROOM: (i32, i32) = (168, 180);
const PLINTH_HEIGHT: i32 = 12;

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
        let fits = |cell: &i32| shape.width * cell <= ROOM.0 && (shape.height + 1) * cell <= ROOM.1;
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

/// The cells of a `rack` sheet. Each kind of disc has a red cell and then a yellow one.
#[derive(Clone, Copy)]
pub enum Piece {
    Disc(Player),
    Lit(Player),
    Dimmed(Player),
    /// An outline, where a disc would land.
    Ghost(Player),
    Hole,
    /// A hole of the column under the cursor.
    LitHole,
    /// Round a disc of the winning line.
    Ring,
    /// On the latest disc.
    Pip,
}

/// Draws one board's parts.
pub struct Rack<'a> {
    console: &'a Console<'a>,
    sheet: ImageId,
    pub layout: Layout,
}

impl<'a> Rack<'a> {
    pub fn new(console: &'a Console<'a>, layout: Layout) -> Self {
        let Layout { cell, .. } = layout;
        let sheet =
            console.gfx.image_with(&format!("art/rack-{cell}.png"), ImageOptions::cell(cell, cell));
        Self { console, sheet, layout }
    }

    pub fn piece_at(&self, piece: Piece, x: i32, y: i32) {
        let index = match piece {
            Piece::Disc(player) => 1 + player as i32,
            Piece::Lit(player) => 3 + player as i32,
            Piece::Dimmed(player) => 5 + player as i32,
            Piece::Ghost(player) => 7 + player as i32,
            Piece::Hole => 9,
            Piece::LitHole => 10,
            Piece::Ring => 11,
            Piece::Pip => 12,
        };
        self.console.gfx.sprite(self.sheet, index, x, y);
    }

    /// Draws a piece `height` cells above `cell`.
    pub fn piece(&self, piece: Piece, cell: Cell, height: f32) {
        let (x, y) = self.layout.corner(cell);
        self.piece_at(piece, x, y - (height * self.layout.cell as f32) as i32);
    }

    /// The smoked pane behind the discs.
    pub fn back(&self) {
        let Layout { shape, cell, left } = self.layout;
        let top = self.layout.top();
        self.console.gfx.rect_fill(left, top, shape.width * cell, FLOOR - top, NIGHT);
    }

    /// The face that the discs fall behind, and the plinth that it stands on.
    pub fn front(&self, lit_column: Option<i32>) {
        let (gfx, Layout { shape, cell, left }) = (self.console.gfx, self.layout);
        for column in 0..shape.width {
            let hole = if lit_column == Some(column) { Piece::LitHole } else { Piece::Hole };
            (0..shape.height).for_each(|row| self.piece(hole, (column, row), 0.0));
        }
        let (top, width) = (self.layout.top(), shape.width * cell);
        let (light, blue, shade) = (color::BLUE + 1, color::BLUE, color::BLUE - 1);
        for (x, colors) in [(left - 3, [NIGHT, light, blue]), (left + width, [blue, shade, NIGHT])]
        {
            for (x, color) in (x..).zip(colors) {
                gfx.rect_fill(x, top - 1, 1, FLOOR - top + 1, color);
            }
        }
        gfx.rect_fill(left - 2, top - 2, width + 4, 1, NIGHT);
        gfx.rect_fill(left - 2, top - 1, width + 3, 1, light);

        gfx.rect_fill(left - 5, FLOOR, width + 10, PLINTH_HEIGHT, NIGHT);
        gfx.rect_fill(left - 4, FLOOR, width + 8, PLINTH_HEIGHT - 1, shade);
        gfx.rect_fill(left - 4, FLOOR, width + 8, 1, light);
    }
}
