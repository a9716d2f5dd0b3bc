//! Triangles and polygons. A filled one includes its outline.

use std::ops::Range;

use super::steps::{Point, Side, downwards};
use super::write::{Drawing, Writer, length, overlap};
use super::{Canvas, Color};

impl Canvas {
    /// Draws the three lines between three corners.
    pub fn triangle(&mut self, corners: [(i32, i32); 3], color: Color) {
        self.polygon(&corners, color);
    }

    /// Fills a triangle, its three lines included.
    pub fn triangle_fill(&mut self, corners: [(i32, i32); 3], color: Color) {
        let corners = corners.map(|(x, y)| self.place(x, y));
        self.draw(Triangle { corners, ink: self.ink(color) });
    }

    /// Draws the line from each corner to the next, and from the last to the first.
    pub fn polygon(&mut self, corners: &[(i32, i32)], color: Color) {
        if self.blender.is_some() {
            // Lines share pixels, which must not be blended twice.
            return self.scan_polygon(corners, color, false);
        }
        let Some(mut from) = corners.last() else { return };
        for to in corners {
            self.line(from.0, from.1, to.0, to.1, color);
            from = to;
        }
    }

    /// Fills a polygon, its lines included. Where it overlaps itself an even number of times, it has
    /// a hole.
    pub fn polygon_fill(&mut self, corners: &[(i32, i32)], color: Color) {
        self.scan_polygon(corners, color, true);
    }

    /// Goes down the rows, and joins the runs of the edges that each one meets.
    fn scan_polygon(&mut self, corners: &[(i32, i32)], color: Color, fills: bool) {
        struct Edge {
            rows: Range<i64>,
            bottom: i64,
            sides: [Side; 2],
        }
        let mut edges = Vec::new();
        let mut rows = self.pen.rows.end..self.pen.rows.start;
        for (index, &(x, y)) in corners.iter().enumerate() {
            let next = corners[(index + 1) % corners.len()];
            let (top, bottom) = downwards(self.place(x, y), self.place(next.0, next.1));
            let shown = overlap(top.1..bottom.1 + 1, &self.pen.rows);
            if !shown.is_empty() {
                rows = rows.start.min(shown.start)..rows.end.max(shown.end);
                let sides =
                    [true, false].map(|is_left| Side::new(top, bottom, shown.start, is_left));
                edges.push(Edge { rows: shown, bottom: bottom.1, sides });
            }
        }

        let ink = self.ink(color);
        let columns = self.pen.columns.clone();
        let mut runs = Vec::new();
        for y in rows {
            runs.clear();
            for edge in edges.iter_mut().filter(|edge| edge.rows.contains(&y)) {
                let run = overlap(edge.sides[0].take_start()..edge.sides[1].take_end(), &columns);
                // Where two edges meet end to end, only the lower one counts as crossing the row.
                let crosses = fills && y < edge.bottom;
                // Packed like this, runs sort by their start at the speed of plain numbers.
                runs.push((run.start as u64) << 32 | (run.end as u64) << 1 | u64::from(crosses));
            }
            runs.sort_unstable();

            let mut joined = 0..0;
            let mut is_inside = false;
            for run in &runs {
                let start = (run >> 32) as i64;
                if !is_inside && start > joined.end {
                    self.fill(joined, y..y + 1, ink);
                    joined = start..start;
                }
                joined.end = joined.end.max(i64::from(*run as u32 >> 1));
                is_inside ^= run & 1 == 1;
            }
            self.fill(joined, y..y + 1, ink);
        }
    }
}

/// Calls `draw` with the columns of each row of a triangle, as far as they are inside the clip.
#[inline(always)]
pub(super) fn triangle_rows(
    [a, b, c]: [Point; 3],
    columns: &Range<i64>,
    rows: &Range<i64>,
    mut draw: impl FnMut(Range<i64>, i64),
) {
    // Corners in one row go from left to right, so that even a flat triangle has its middle between.
    let in_order = |a: Point, b: Point| if (a.1, a.0) <= (b.1, b.0) { (a, b) } else { (b, a) };
    let (a, b) = in_order(a, b);
    let (b, bottom) = in_order(b, c);
    let (top, middle) = in_order(a, b);
    let rows = overlap(top.1..bottom.1 + 1, rows);

    // The edge from top to bottom is one side. The other two edges bend round the other side.
    let cross = |a: Point, b: Point| i128::from(a.0 - top.0) * i128::from(b.1 - top.1);
    let bends_left = cross(middle, bottom) <= cross(bottom, middle);
    // Both of them have pixels in the middle corner's row. It goes to the one that reaches further out.
    let lower_goes_out = if bends_left { bottom.0 < middle.0 } else { bottom.0 > middle.0 };
    let bend = if lower_goes_out { middle.1 } else { middle.1 + 1 };

    let side = |from: Point, to: Point, y: i64, is_left: bool| {
        let mut side = Side::new(from, to, y, is_left);
        side.limit =
            if is_left { side.limit.max(columns.start) } else { side.limit.min(columns.end) };
        side
    };
    let mut long = side(top, bottom, rows.start, !bends_left);
    for (from, to, part) in [(top, middle, top.1..bend), (middle, bottom, bend..bottom.1 + 1)] {
        let part = overlap(part, &rows);
        let short = side(from, to, part.start, bends_left);
        let (mut left, mut right) = if bends_left { (short, long) } else { (long, short) };
        for y in part {
            let run = left.take_start()..right.take_end();
            if !run.is_empty() {
                draw(run, y);
            }
        }
        long = if bends_left { right } else { left };
    }
}

struct Triangle {
    corners: [Point; 3],
    ink: Color,
}

impl Drawing for Triangle {
    #[inline(always)]
    fn draw<const PLAIN: bool>(self, mut out: Writer<PLAIN>) {
        let pen = out.pen;
        triangle_rows(self.corners, &pen.columns, &pen.rows, |run, y| {
            out.run(run.start as usize, y as usize, length(&run), self.ink);
        });
    }
}
