//! Pixels, rectangles and lines.

use std::ops::Range;

use super::lanes::{self, LANES, Lanes};
use super::steps::{Dots, Point, Stepper, downwards};
use super::write::{Drawing, Writer, indexes, length, overlap};
use super::{Canvas, Color, LineOptions};

impl Canvas {
    /// Draws one pixel.
    #[inline(always)]
    pub fn pixel(&mut self, x: i32, y: i32, color: Color) {
        let (x, y) = self.place(x, y);
        if self.pen.columns.contains(&x) && self.pen.rows.contains(&y) {
            self.dot(x as usize, y as usize, self.ink(color));
        }
    }

    /// Draws one pixel inside the clip. The plain case is small enough to go into every caller.
    #[inline(always)]
    pub(super) fn dot(&mut self, x: usize, y: usize, ink: Color) {
        #[inline(never)]
        fn with_care(canvas: &mut Canvas, x: usize, y: usize, ink: Color) {
            canvas.writer::<false>().dot(x, y, ink);
        }
        if self.is_plain() {
            self.writer::<true>().dot(x, y, ink)
        } else {
            with_care(self, x, y, ink)
        }
    }

    /// Draws the border of a rectangle, inside its width and height.
    pub fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        if width <= 2 || height <= 2 {
            return self.rect_fill(x, y, width, height, color);
        }
        let (left, top) = self.place(x, y);
        let (right, bottom) = (left + i64::from(width), top + i64::from(height));
        self.draw(Border { columns: left..right, rows: top..bottom, ink: self.ink(color) });
    }

    /// Fills a rectangle.
    pub fn rect_fill(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        let (x, y) = self.place(x, y);
        self.fill(x..x + i64::from(width), y..y + i64::from(height), self.ink(color));
    }

    /// Fills the part of a placed rectangle that is inside the clip.
    pub(super) fn fill(&mut self, columns: Range<i64>, rows: Range<i64>, ink: Color) {
        let columns = overlap(columns, &self.pen.columns);
        let rows = overlap(rows, &self.pen.rows);
        if !columns.is_empty() {
            self.draw(Filled { columns, rows, ink });
        }
    }

    /// Draws a line, both ends included. Swapping the ends gives the same pixels.
    pub fn line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: Color) {
        let (top, bottom) = downwards(self.place(x0, y0), self.place(x1, y1));
        let ink = self.ink(color);
        if x0 == x1 || y0 == y1 {
            self.fill(top.0.min(bottom.0)..top.0.max(bottom.0) + 1, top.1..bottom.1 + 1, ink);
        } else {
            self.draw(Line { top, bottom, ink });
        }
    }

    /// Draws a line of any width, with square ends. One of 1 or less is a [`line`](Self::line).
    #[inline]
    pub fn line_with(&mut self, ends: [(i32, i32); 2], color: Color, options: &LineOptions) {
        let [(x0, y0), (x1, y1)] = ends;
        if options.width > 1.0 {
            self.wide_line(self.place(x0, y0), self.place(x1, y1), options.width, self.ink(color));
        } else if options.width > 0.0 {
            self.line(x0, y0, x1, y1, color);
        }
    }

    /// Fills the pixels whose centres are within half the width of the line, and no more than half a
    /// pixel past its ends. Of two sides that pass exactly through centres, only one counts.
    #[inline(never)]
    fn wide_line(&mut self, a: Point, b: Point, width: f32, ink: Color) {
        let (top, bottom) = downwards(a, b);
        let dx = bottom.0 - top.0;
        let dy = bottom.1 - top.1;
        let half = f64::from(width).min(1e12) / 2.0;
        if dx == 0 || dy == 0 {
            let across = |middle: i64| middle - half as i64..middle + half.ceil() as i64;
            return match dy {
                0 => self.fill(a.0.min(b.0)..a.0.max(b.0) + 1, across(a.1), ink),
                _ => self.fill(across(a.0), top.1..bottom.1 + 1, ink),
            };
        }
        let reach = half as i64 + 2;
        let rows = overlap(top.1 - reach..bottom.1 + reach, &self.pen.rows);
        let squared = i128::from(dx).pow(2) + i128::from(dy).pow(2);
        let length = (squared as f64).sqrt();

        // With (x, y) a pixel's offset from the top end, `x * a + y * b` is its distance from a side or
        // an end, times the length. This gives the first x in each row at which that reaches `limit`.
        let boundary = |a: i64, b: i64, limit: i128| {
            let passed = i128::from(rows.start - top.1) * i128::from(b);
            Stepper::new(limit - passed + i128::from(a - 1), -b, a)
        };
        let side = half * length;
        let mut left = boundary(dy, -dx, -(side as i128));
        let mut right = boundary(dy, -dx, side.ceil() as i128);
        let ends = if dx > 0 { 0..squared } else { -squared..0 };
        let past = length / 2.0;
        let mut first = boundary(dx.abs(), dy * dx.signum(), ends.start - past as i128);
        let mut last = boundary(dx.abs(), dy * dx.signum(), ends.end + past.ceil() as i128);
        for y in rows {
            let start = left.take().max(first.take());
            let end = right.take().min(last.take());
            self.fill(top.0 + start..top.0 + end, y..y + 1, ink);
        }
    }
}

/// A rectangle inside the clip.
struct Filled {
    columns: Range<i64>,
    rows: Range<i64>,
    ink: Color,
}

impl Drawing for Filled {
    #[inline(always)]
    fn draw<const PLAIN: bool>(self, mut out: Writer<PLAIN>) {
        let x = self.columns.start as usize;
        let width = length(&self.columns);
        if width == 1 {
            for y in indexes(&self.rows) {
                out.dot(x, y, self.ink);
            }
        } else if !PLAIN && out.has_only_pattern && width <= LANES {
            for y in indexes(&self.rows) {
                out.lanes(x, y, Lanes::splat(self.ink), lanes::first(width));
            }
        } else {
            for y in indexes(&self.rows) {
                out.run(x, y, width, self.ink);
            }
        }
    }
}

/// The border of a rectangle that has a middle.
struct Border {
    columns: Range<i64>,
    rows: Range<i64>,
    ink: Color,
}

impl Drawing for Border {
    #[inline(always)]
    fn draw<const PLAIN: bool>(self, mut out: Writer<PLAIN>) {
        let Self { columns, rows, ink } = self;
        for y in [rows.start, rows.end - 1] {
            if out.pen.rows.contains(&y) {
                out.span(columns.clone(), y, ink);
            }
        }
        let between = overlap(rows.start + 1..rows.end - 1, &out.pen.rows);
        for x in [columns.start, columns.end - 1] {
            if out.pen.columns.contains(&x) {
                for y in indexes(&between) {
                    out.dot(x as usize, y, ink);
                }
            }
        }
    }
}

struct Line {
    top: Point,
    bottom: Point,
    ink: Color,
}

impl Drawing for Line {
    #[inline(always)]
    fn draw<const PLAIN: bool>(self, mut out: Writer<PLAIN>) {
        Dots::new(self.top, self.bottom, out.pen).each(|x, y| out.dot(x, y, self.ink));
    }
}
