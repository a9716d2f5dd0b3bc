//! A cursor over the cells of a board, moved by keys, pad or mouse.

use serde::{Deserialize, Serialize};

use super::ui;
use crate::{Button, Console};

/// Where a board is on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardArea {
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// A cell's width and height in pixels.
    pub cell: (i32, i32),
    /// How many cells there are across.
    pub columns: i32,
    /// How many cells there are down. With 1, the cursor picks a column.
    pub rows: i32,
}

impl BoardArea {
    /// The column and row, from 0, of the cell that holds a pixel.
    pub fn cell_at(&self, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        let column = x.saturating_sub(self.x).checked_div_euclid(self.cell.0)?;
        let row = y.saturating_sub(self.y).checked_div_euclid(self.cell.1)?;
        ((0..self.columns).contains(&column) && (0..self.rows).contains(&row))
            .then_some((column, row))
    }

    /// The top left pixel of a cell.
    pub fn corner(&self, column: i32, row: i32) -> (i32, i32) {
        (self.x + column * self.cell.0, self.y + row * self.cell.1)
    }
}

/// What the players did with a [`Cursor`] in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CursorEvent {
    /// It went to another cell.
    Moved,
    /// Its cell was confirmed or clicked.
    Picked,
}

/// The chosen cell. Keep it in the cart's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    /// From 0 at the left.
    pub column: i32,
    /// From 0 at the top.
    pub row: i32,
    pointer: ui::Pointer,
}

impl Cursor {
    /// A cursor on a cell.
    pub fn at(column: i32, row: i32) -> Self {
        Self { column, row, ..Self::default() }
    }

    /// Reads one frame of every player's input. The cursor stops at the board's edges.
    pub fn update(&mut self, console: &Console, board: &BoardArea) -> Option<CursorEvent> {
        let input = console.input.anyone();
        let before = (self.column, self.row);
        let under = self.pointer.acted(console).and_then(|point| board.cell_at(point));
        let clicked = under.is_some() && input.pressed(Button::MouseLeft);
        let step = |less, more| i32::from(input.repeated(more)) - i32::from(input.repeated(less));
        let (column, row) = under.unwrap_or((
            self.column + step(Button::Left, Button::Right),
            self.row + step(Button::Up, Button::Down),
        ));
        self.column = column.min(board.columns - 1).max(0);
        self.row = row.min(board.rows - 1).max(0);
        if clicked || ui::confirmed(console) {
            return Some(CursorEvent::Picked);
        }
        ((self.column, self.row) != before).then_some(CursorEvent::Moved)
    }
}
