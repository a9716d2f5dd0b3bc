//! Circles and ellipses.

use std::ops::Range;

use super::steps::Point;
use super::write::{Drawing, Writer, length, overlap};
use super::{Canvas, Color};

/// Below this many pixels in its box, an oval's square roots are exact in `f64`.
const SMALL_AREA: f64 = (1 << 22) as f64;

impl Canvas {
    /// Draws the border of the circle that `circle_fill` fills.
    pub fn circle(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        self.outline(Oval::circle(self.place(x, y), radius), color);
    }

    /// Fills a circle that is `2 * radius + 1` pixels across.
    pub fn circle_fill(&mut self, x: i32, y: i32, radius: i32, color: Color) {
        self.solid(Oval::circle(self.place(x, y), radius), color);
    }

    /// Draws the border of the ellipse that `ellipse_fill` fills.
    pub fn ellipse(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        self.outline(Oval::new(self.place(x, y), width.into(), height.into()), color);
    }

    /// Fills the ellipse that touches each side of a rectangle.
    pub fn ellipse_fill(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        self.solid(Oval::new(self.place(x, y), width.into(), height.into()), color);
    }

    fn solid(&mut self, oval: Option<Oval>, color: Color) {
        if let Some(oval) = oval {
            self.draw(Solid(oval, self.ink(color)));
        }
    }

    fn outline(&mut self, oval: Option<Oval>, color: Color) {
        if let Some(oval) = oval {
            self.draw(Outline(oval, self.ink(color)));
        }
    }
}

/// An ellipse in a box. With (u, v) twice a pixel's offset from the centre, the pixel is inside
/// when u²h² + v²w² < w²h² - wh, or when it lies on an axis, so a thin one still spans its box.
///
/// Its halves mirror each other, so rows are counted by their *depth* from the top or the bottom.
struct Oval {
    corner: Point,
    width: i64,
    height: i64,
    /// For a small one: its greatest u at some v is `sqrt(room - narrowing * v²) * scale`.
    is_small: bool,
    room: f64,
    narrowing: f64,
    scale: f64,
}

impl Oval {
    #[inline(always)]
    fn new(corner: Point, width: i64, height: i64) -> Option<Self> {
        let (w, h) = (width as f64, height as f64);
        (width > 0 && height > 0).then_some(Self {
            corner,
            width,
            height,
            is_small: w * h < SMALL_AREA,
            // Half a unit keeps the root clear of every multiple of h, so rounding cannot cross one.
            room: w * w * h * h - w * h - 0.5,
            narrowing: w * w,
            scale: 1.0 / h,
        })
    }

    fn circle((x, y): Point, radius: i32) -> Option<Self> {
        let r = i64::from(radius);
        Self::new((x - r, y - r), 2 * r + 1, 2 * r + 1)
    }

    /// The depths at which either half is inside the clip.
    #[inline(always)]
    fn depths(&self, clip: &Range<i64>) -> Range<i64> {
        let shown =
            overlap(clip.start - self.corner.1..clip.end - self.corner.1, &(0..self.height));
        let start = shown.start.min(self.height - shown.end);
        let end = shown.end.min(self.height - shown.start).min((self.height + 1) / 2);
        if shown.is_empty() { 0..0 } else { start..end }
    }

    /// The two rows at a depth. If only one is inside the clip, or it is the middle, both are that one.
    #[inline(always)]
    fn rows_at(&self, depth: i64, clip: &Range<i64>) -> [usize; 2] {
        let upper = self.corner.1 + depth;
        let lower = self.corner.1 + self.height - 1 - depth;
        let first = if upper >= clip.start { upper } else { lower };
        [first as usize, if lower < clip.end { lower } else { upper } as usize]
    }

    /// How many pixels of the box lie outside the oval, at each end of a row.
    #[inline(always)]
    fn inset(&self, depth: i64) -> i64 {
        let (w, h) = (self.width, self.height);
        let v = h - 1 - 2 * depth;
        // The greatest u that is inside.
        let reach = if v <= 1 {
            w
        } else if self.is_small {
            ((self.room - self.narrowing * (v * v) as f64).sqrt() * self.scale) as i32 as i64
        } else {
            large_reach(w as u128, h as u128, v as u128)
        };
        ((w - reach) >> 1).min((w - 1) >> 1)
    }
}

#[cold]
fn large_reach(w: u128, h: u128, v: u128) -> i64 {
    let room = (w * w * (h * h - v * v)).saturating_sub(w * h + 1) / (h * h);
    (room as u64).isqrt() as i64
}

struct Solid(Oval, Color);

impl Drawing for Solid {
    #[inline(always)]
    fn draw<const PLAIN: bool>(self, mut out: Writer<PLAIN>) {
        let Self(oval, ink) = self;
        let (columns, rows) = (out.pen.columns.clone(), out.pen.rows.clone());
        let left = oval.corner.0;
        for depth in oval.depths(&rows) {
            let inset = oval.inset(depth);
            let run = overlap(left + inset..left + oval.width - inset, &columns);
            fill_both(&mut out, run, oval.rows_at(depth, &rows), ink);
        }
    }
}

/// Draws a run that is inside the clip on both rows.
#[inline(always)]
fn fill_both<const PLAIN: bool>(
    out: &mut Writer<PLAIN>,
    run: Range<i64>,
    [first, second]: [usize; 2],
    ink: Color,
) {
    out.run(run.start as usize, first, length(&run), ink);
    // A plain writer may as well draw a row twice, and save the branch.
    if PLAIN || second != first {
        out.run(run.start as usize, second, length(&run), ink);
    }
}

/// The pixels of an oval that have a side outside it.
struct Outline(Oval, Color);

impl Drawing for Outline {
    #[inline(always)]
    fn draw<const PLAIN: bool>(self, mut out: Writer<PLAIN>) {
        let Self(oval, ink) = self;
        let (columns, rows) = (out.pen.columns.clone(), out.pen.rows.clone());
        let left = oval.corner.0;
        let right = left + oval.width;
        let depths = oval.depths(&rows);
        // The row that is one nearer the top or bottom covers this row's middle.
        let mut outer = if depths.start == 0 { oval.width } else { oval.inset(depths.start - 1) };
        for depth in depths {
            let inset = oval.inset(depth);
            let inner = outer.max(inset + 1);
            let rows = oval.rows_at(depth, &rows);
            let mut dots = |x: i64| {
                if columns.contains(&x) {
                    out.dot(x as usize, rows[0], ink);
                    if PLAIN || rows[1] != rows[0] {
                        out.dot(x as usize, rows[1], ink);
                    }
                }
            };
            if inner == inset + 1 && 2 * inner < oval.width {
                // Most rows have one pixel at each end.
                dots(left + inset);
                dots(right - inner);
            } else {
                let middle = (left + inner).min(right - inset);
                fill_both(&mut out, overlap(left + inset..middle, &columns), rows, ink);
                let run = (right - inner).max(middle)..right - inset;
                fill_both(&mut out, overlap(run, &columns), rows, ink);
            }
            outer = inset;
        }
    }
}
