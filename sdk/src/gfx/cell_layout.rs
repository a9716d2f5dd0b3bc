//! Where the cells of a map are, and the order in which they are drawn. The rules are Tiled's.

use std::ops::Range;

use super::Rect;
use super::write::overlap;

/// The size and arrangement of a map's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellLayout {
    /// The width and height of the box around a cell, in pixels. Neither is less than 1.
    pub cell: (i32, i32),
    /// How the cells are arranged.
    pub orientation: Orientation,
}

/// How a map's cells are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Rows of rectangles.
    Orthogonal {
        /// In an oblique map, how far each row is moved right, and each column down.
        skew: (i32, i32),
        /// Whether a row is drawn from right to left.
        leftward: bool,
        /// Whether the rows are drawn from the bottom up.
        upward: bool,
    },
    /// Diamonds. Columns count down to the right, and rows down to the left.
    Isometric {
        /// How many rows the map has. The last one starts at the left edge.
        rows: i32,
    },
    /// Diamonds or hexagons, with every other row or column shifted by half a cell.
    Staggered {
        /// Whether columns are shifted down, rather than rows to the right.
        shifts_columns: bool,
        /// Whether the even ones are shifted, rather than the odd ones.
        shifts_even: bool,
        /// The length of a hexagon's straight sides. A diamond has none.
        side: Option<i32>,
    },
}

impl CellLayout {
    /// Rows of rectangles, drawn in reading order.
    pub fn orthogonal(width: i32, height: i32) -> Self {
        let orientation = Orientation::Orthogonal { skew: (0, 0), leftward: false, upward: false };
        Self { cell: (width.max(1), height.max(1)), orientation }
    }

    /// Whether the cells are rectangles in straight rows and columns.
    pub fn is_rectangular(&self) -> bool {
        matches!(self.orientation, Orientation::Orthogonal { skew: (0, 0), .. })
    }

    /// Whether the cells are hexagons.
    pub fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered { side: Some(_), .. })
    }

    /// The size of a cell's box. A staggered map rounds it down to even numbers.
    pub fn size(&self) -> (i64, i64) {
        let (width, height) = (i64::from(self.cell.0), i64::from(self.cell.1));
        match self.orientation {
            Orientation::Staggered { .. } => (width.max(2) & !1, height.max(2) & !1),
            _ => (width, height),
        }
    }

    /// In a staggered map, the distance from one column to the next, and from one row to the next.
    fn staggered_steps(&self, shifts_columns: bool, side: Option<i32>) -> (i64, i64) {
        let (width, height) = self.size();
        let side = i64::from(side.unwrap_or(0));
        if shifts_columns {
            ((width - side) / 2 + side, height)
        } else {
            (width, (height - side) / 2 + side)
        }
    }

    /// The top left of the box around a cell, in the map's pixels.
    #[inline]
    pub fn corner(&self, column: i64, row: i64) -> (i64, i64) {
        let (width, height) = self.size();
        match self.orientation {
            Orientation::Orthogonal { skew, .. } => (
                column * width + (row + 1) * i64::from(skew.0),
                row * height + column * i64::from(skew.1),
            ),
            Orientation::Isometric { rows } => (
                ((column - row) * width).div_euclid(2) + i64::from(rows) * width / 2 - width / 2,
                ((column + row) * height).div_euclid(2),
            ),
            Orientation::Staggered { shifts_columns, shifts_even, side } => {
                let (across, down) = self.staggered_steps(shifts_columns, side);
                let is_shifted = |index: i64| i64::from((index & 1 == 0) == shifts_even);
                if shifts_columns {
                    (column * across, row * down + is_shifted(column) * height / 2)
                } else {
                    (column * across + is_shifted(row) * width / 2, row * down)
                }
            }
        }
    }

    /// The column and row of the cell that holds a pixel, whether or not the map has that cell.
    pub fn cell_at(&self, x: i64, y: i64) -> (i64, i64) {
        let (width, height) = self.size();
        if let Orientation::Orthogonal { skew, .. } = self.orientation {
            return self.unskew(skew, x, y);
        }
        // Of the boxes that overlap here, it is the one whose middle is nearest.
        let mut nearest = (i64::MAX, (0, 0));
        let everywhere = i64::from(i32::MIN)..i64::from(i32::MAX);
        let window = [x - width..x + 1, y - height..y + 1];
        self.visit([everywhere.clone(), everywhere], window, &mut |column, row| {
            let (left, top) = self.corner(column, row);
            let across = (2 * (x - left) + 1 - width).abs();
            let down = (2 * (y - top) + 1 - height).abs();
            let distance = match self.is_hexagonal() {
                true => across * across + down * down,
                false => across * height + down * width,
            };
            nearest = nearest.min((distance, (column, row)));
            true
        });
        nearest.1
    }

    fn unskew(&self, skew: (i32, i32), x: i64, y: i64) -> (i64, i64) {
        let (width, height) = self.size();
        let (skew_x, skew_y) = (i64::from(skew.0), i64::from(skew.1));
        let area = width * height - skew_x * skew_y;
        let divide = |length: i64| (length * area.signum()).div_euclid(area.abs().max(1));
        (divide(x * height - y * skew_x), divide(y * width - x * skew_y))
    }

    /// Goes through the cells of `area` in drawing order, while `visit` gives true. It takes in all
    /// whose corners are within the ranges of `window`, and may add a few beside them.
    pub(super) fn visit_area(
        &self,
        area: Rect,
        window: [Range<i64>; 2],
        visit: &mut dyn FnMut(i64, i64) -> bool,
    ) {
        let range = |first: i32, count: i32| first.into()..i64::from(first) + i64::from(count);
        self.visit([range(area.x, area.width), range(area.y, area.height)], window, visit);
    }

    fn visit(
        &self,
        [columns, rows]: [Range<i64>; 2],
        [xs, ys]: [Range<i64>; 2],
        visit: &mut dyn FnMut(i64, i64) -> bool,
    ) -> Option<()> {
        let (width, height) = self.size();
        let mut visit = |column, row| visit(column, row).then_some(());
        match self.orientation {
            Orientation::Orthogonal { skew, leftward, upward } => {
                let (left, right) = (xs.start - i64::from(skew.0), xs.end - i64::from(skew.0));
                let mut corners =
                    [(left, ys.start), (right, ys.start), (left, ys.end), (right, ys.end)]
                        .map(|(x, y)| self.unskew(skew, x, y).1);
                corners.sort();
                for row in directed(overlap(corners[0]..corners[3] + 1, &rows), upward) {
                    let near = steps_within(&xs, self.corner(0, row).0, width);
                    for column in directed(overlap(near, &columns), leftward) {
                        visit(column, row)?;
                    }
                }
            }
            Orientation::Isometric { .. } => {
                // A line of diamonds across the screen has one sum of column and row. Along it, their
                // difference grows.
                let doubled = |range: &Range<i64>| 2 * range.start..2 * range.end;
                let differences = steps_within(&doubled(&xs), 2 * self.corner(0, 0).0, width);
                let all_sums = columns.start + rows.start..columns.end + rows.end;
                for sum in overlap(steps_within(&doubled(&ys), 0, height), &all_sums) {
                    let near = steps_within(&differences, -sum, 2);
                    let in_rows = sum - rows.end + 1..sum - rows.start + 1;
                    for column in overlap(near, &overlap(in_rows, &columns)) {
                        visit(column, sum - column)?;
                    }
                }
            }
            Orientation::Staggered { shifts_columns, shifts_even, side } => {
                let (across, down) = self.staggered_steps(shifts_columns, side);
                let near = steps_within(&(xs.start - width..xs.end), 0, across);
                let near = overlap(near, &columns);
                for row in overlap(steps_within(&(ys.start - height..ys.end), 0, down), &rows) {
                    // Shifted columns are lower on the screen, so they come after the others.
                    for is_lower in [false, true] {
                        for column in near.clone() {
                            if is_lower == (shifts_columns && (column & 1 == 0) == shifts_even) {
                                visit(column, row)?;
                            }
                        }
                    }
                }
            }
        }
        Some(())
    }
}

/// Every `n` for which `origin + n * step` is in `range`, and perhaps one more before them.
fn steps_within(range: &Range<i64>, origin: i64, step: i64) -> Range<i64> {
    (range.start - origin).div_euclid(step)..(range.end - 1 - origin).div_euclid(step) + 1
}

fn directed(range: Range<i64>, is_backward: bool) -> impl Iterator<Item = i64> {
    let sum = range.start + range.end - 1;
    range.map(move |index| if is_backward { sum - index } else { index })
}
