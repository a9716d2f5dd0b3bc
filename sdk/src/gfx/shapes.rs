//! Lines, rectangles, circles, ellipses, triangles and flood fill.

use std::ops::Range;

use super::write::{fill_run, overlap};
use super::{Canvas, Color};

type Point = (i64, i64);

impl Canvas {
    /// Draws a line, both ends included. Swapping the ends gives the same pixels.
    pub fn line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: Color) {
        let from = self.place(x0, y0);
        let to = self.place(x1, y1);
        let ink = self.ink(color);
        let edge = Edge::new(from, to);
        for y in overlap(edge.rows(), &self.rows()) {
            self.fill(edge.run(y), y..y + 1, ink);
        }
    }

    /// Draws the border of a rectangle, inside its width and height.
    pub fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        if width <= 0 || height <= 0 {
            return;
        }
        let (left, top) = self.place(x, y);
        let ink = self.ink(color);
        let (right, bottom) = (left + i64::from(width), top + i64::from(height));
        self.fill(left..right, top..top + 1, ink);
        self.fill(left..right, bottom - 1..bottom, ink);
        self.fill(left..left + 1, top..bottom, ink);
        self.fill(right - 1..right, top..bottom, ink);
    }

    /// Fills a rectangle.
    // See `blit`.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    pub fn rect_fill(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        let (x, y) = self.place(x, y);
        self.fill(x..x + i64::from(width), y..y + i64::from(height), self.ink(color));
    }

    /// Draws the border of the circle that `circle_fill` fills.
    pub fn circle(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        self.outline(Oval::circle(self.place(x, y), radius), color);
    }

    /// Fills a circle that is `2 * radius + 1` pixels across.
    pub fn circle_fill(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        let (x, y) = self.place(x, y);
        let r = i64::from(radius);
        let holds = |range: Range<i64>, at: i64| range.start <= at - r && at + r < range.end;
        if r < 1 || !self.is_plain() || !holds(self.columns(), x) || !holds(self.rows(), y) {
            return self.solid(Oval::circle((x, y), radius), color);
        }
        let centre = self.offset(x, y);
        let ink = self.ink(color);
        let r = r as usize;
        let stride = self.image.width as usize;
        let pixels = &mut self.image.pixels[..];
        let mut reach = r;
        for dy in 0..=r {
            while reach * reach + dy * dy >= r * r + r {
                reach -= 1;
            }
            let (left, width) = (centre - reach, 2 * reach + 1);
            fill_run(&mut pixels[left - dy * stride..][..width], ink);
            fill_run(&mut pixels[left + dy * stride..][..width], ink);
        }
    }

    /// Draws the border of the ellipse that `ellipse_fill` fills.
    pub fn ellipse(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        self.outline(Oval::new(self.place(x, y), width, height), color);
    }

    /// Fills the ellipse that touches each side of a rectangle.
    pub fn ellipse_fill(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        self.solid(Oval::new(self.place(x, y), width, height), color);
    }

    /// Draws the three lines between three corners.
    pub fn triangle(&mut self, corners: [(i32, i32); 3], color: Color) {
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            self.line(corners[from].0, corners[from].1, corners[to].0, corners[to].1, color);
        }
    }

    /// Fills a triangle, its three lines included.
    pub fn triangle_fill(&mut self, corners: [(i32, i32); 3], color: Color) {
        let [a, b, c] = corners.map(|(x, y)| self.place(x, y));
        let ink = self.ink(color);
        let edges = [Edge::new(a, b), Edge::new(b, c), Edge::new(c, a)];
        let rows = a.1.min(b.1).min(c.1)..a.1.max(b.1).max(c.1) + 1;
        for y in overlap(rows, &self.rows()) {
            let runs = edges.iter().filter(|edge| edge.rows().contains(&y)).map(|edge| edge.run(y));
            if let Some(run) = runs.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) {
                self.fill(run, y..y + 1, ink);
            }
        }
    }

    /// Fills the area of one colour that holds (x, y), joined by sides and bounded by the clip.
    pub fn flood(&mut self, x: i32, y: i32, color: Color) {
        let old = self.get(x, y);
        let ink = self.ink(color);
        let (columns, rows) = (self.columns(), self.rows());
        // A pattern leaves pixels of the old colour behind, so colour cannot mark what is done.
        let mut done = vec![false; self.image.pixels.len()];
        let mut seeds = vec![self.place(x, y)];
        while let Some((x, y)) = seeds.pop() {
            let open = |x: i64, y: i64| {
                columns.contains(&x)
                    && rows.contains(&y)
                    && !done[self.offset(x, y)]
                    && self.image.get(x as i32, y as i32) == old
            };
            if !open(x, y) {
                continue;
            }
            let left = x - (1..).take_while(|step| open(x - step, y)).count() as i64;
            let right = x + (0..).take_while(|step| open(x + step, y)).count() as i64;
            for y in [y - 1, y + 1] {
                let starts = |&x: &i64| open(x, y) && (x == left || !open(x - 1, y));
                seeds.extend((left..right).filter(starts).map(|x| (x, y)));
            }
            done[self.offset(left, y)..self.offset(right, y)].fill(true);
            self.fill(left..right, y..y + 1, ink);
        }
    }

    fn solid(&mut self, oval: Oval, color: Color) {
        for y in overlap(oval.rows(), &self.rows()) {
            self.fill(oval.run(y), y..y + 1, self.ink(color));
        }
    }

    /// Draws the pixels of `oval` that have a side outside it.
    fn outline(&mut self, oval: Oval, color: Color) {
        let rows = overlap(oval.rows(), &self.rows());
        let ink = self.ink(color);
        let mut above = oval.run(rows.start - 1);
        let mut run = oval.run(rows.start);
        for y in rows {
            let below = oval.run(y + 1);
            let inner = overlap(overlap(run.start + 1..run.end - 1, &above), &below);
            if inner.is_empty() {
                self.fill(run.clone(), y..y + 1, ink);
            } else {
                self.fill(run.start..inner.start, y..y + 1, ink);
                self.fill(inner.end..run.end, y..y + 1, ink);
            }
            above = run;
            run = below;
        }
    }
}

/// A line as one run of pixels a row. Each step along its longer axis takes the nearest pixel, and
/// a tie goes to the one further from the top end.
struct Edge {
    top: Point,
    dx: i64,
    dy: i64,
}

impl Edge {
    fn new(a: Point, b: Point) -> Self {
        let (top, bottom) = if a.1 <= b.1 { (a, b) } else { (b, a) };
        Self { top, dx: bottom.0 - top.0, dy: bottom.1 - top.1 }
    }

    fn rows(&self) -> Range<i64> {
        self.top.1..self.top.1 + self.dy + 1
    }

    fn run(&self, y: i64) -> Range<i64> {
        let across = self.dx.unsigned_abs();
        let down = self.dy as u64;
        let row = (y - self.top.1) as u64;
        // Each factor is below 2^33, so only their product needs the wide type.
        let ratio = |halves: u64, extra: u64| {
            let top = u128::from(halves) * u128::from(across) + u128::from(extra);
            u64::try_from(top)
                .map_or_else(|_| (top / u128::from(2 * down)) as u64, |n| n / (2 * down))
        };
        let (first, end) = if down == 0 {
            (0, across + 1)
        } else if across <= down {
            let step = ratio(2 * row, down);
            (step, step + 1)
        } else {
            let first = if row == 0 { 0 } else { ratio(2 * row - 1, 2 * down - 1) };
            (first, ratio(2 * row + 1, 2 * down - 1).min(across + 1))
        };
        let x = self.top.0;
        let first = first as i64;
        let end = end as i64;
        if self.dx >= 0 { x + first..x + end } else { x + 1 - end..x + 1 - first }
    }
}

/// An ellipse in a box. With (u, v) twice a pixel's offset from the centre, the pixel is inside
/// when u²h² + v²w² < w²h² - wh, or when it lies on an axis, so a thin one still spans its box.
#[derive(Clone, Copy)]
struct Oval {
    corner: Point,
    width: i64,
    height: i64,
}

impl Oval {
    fn new(corner: Point, width: i32, height: i32) -> Self {
        Self { corner, width: width.into(), height: if width > 0 { height.into() } else { 0 } }
    }

    fn circle((x, y): Point, radius: i32) -> Self {
        let r = i64::from(radius);
        Self { corner: (x - r, y - r), width: 2 * r + 1, height: 2 * r + 1 }
    }

    fn rows(&self) -> Range<i64> {
        self.corner.1..self.corner.1 + self.height
    }

    fn run(&self, y: i64) -> Range<i64> {
        if !self.rows().contains(&y) {
            return 0..0;
        }
        let v = (2 * (y - self.corner.1) + 1 - self.height).unsigned_abs();
        let (w, h) = (self.width as u128, self.height as u128);
        let room = (w * w * (h * h - u128::from(v * v))).saturating_sub(w * h + 1) / (h * h);
        let reach = if v <= 1 { self.width } else { (room as u64).isqrt() as i64 };
        let inset = ((self.width - reach) / 2).min((self.width - 1) / 2);
        self.corner.0 + inset..self.corner.0 + self.width - inset
    }
}
