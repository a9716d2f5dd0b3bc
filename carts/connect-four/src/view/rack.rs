//! The upright board and its discs, in cells of 24, 20 or 16 pixels.

use cartwheel_sdk::prelude::*;

use super::NIGHT;
use crate::board::{Cell, Player};
use crate::layout::{FLOOR, Layout, PLINTH_HEIGHT};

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
        let gfx = self.console.gfx;
        let Layout { shape, cell, left } = self.layout;
        for column in 0..shape.width {
            let hole = if lit_column == Some(column) { Piece::LitHole } else { Piece::Hole };
            for row in 0..shape.height {
                self.piece(hole, (column, row), 0.0);
            }
        }
        let (top, width) = (self.layout.top(), shape.width * cell);
        let light = color::BLUE + 1;
        let blue = color::BLUE;
        let shade = color::BLUE - 1;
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
