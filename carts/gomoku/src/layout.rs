//! Where the board lies on the screen. The mouse and the drawing both go by it.

use cartwheel_sdk::kit::BoardArea;

use crate::board::Point;

/// The top left of `art/board.png` on the screen.
pub const CORNER: (i32, i32) = (3, 3);
/// The side of its playing face, in pixels.
const FACE: i32 = 201;

/// A column's letter, from A at the left.
pub fn column_name(column: i32) -> char {
    char::from(b'A' + column as u8)
}

/// A point as players write it, such as H8. Rows count from 1 at the bottom.
pub fn point_name((column, row): Point, size: i32) -> String {
    format!("{}{}", column_name(column), size - row)
}

/// Where a board with so many lines lies. A cell is centred on each crossing.
pub fn area(size: i32) -> BoardArea {
    let cell = (FACE - 4) / size;
    let margin = (FACE - cell * size) / 2;
    BoardArea {
        x: CORNER.0 + margin,
        y: CORNER.1 + margin,
        cell: (cell, cell),
        columns: size,
        rows: size,
    }
}
