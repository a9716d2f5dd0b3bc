//! The writes that all drawing ends in: a pixel, a run and a rectangle.

use std::ops::Range;

use super::canvas::SOLID;
use super::{Canvas, Color};

impl Canvas {
    /// The index of a pixel that is on the canvas.
    #[inline]
    pub(super) fn offset(&self, x: i64, y: i64) -> usize {
        (y * i64::from(self.image.width) + x) as usize
    }

    /// Draws `ink` at a placed point, if the clip allows.
    #[inline]
    pub(super) fn plot(&mut self, x: i64, y: i64, ink: Color) {
        if self.pen.columns.contains(&x) && self.pen.rows.contains(&y) {
            self.put(x, y, ink);
        }
    }

    /// Draws `ink` at a point inside the clip, if the pattern allows.
    #[inline]
    pub(super) fn put(&mut self, x: i64, y: i64, ink: Color) {
        if self.pen.pattern == SOLID || self.pen.pattern << ((y & 3) * 4 + (x & 3)) >= 0x8000 {
            let at = self.offset(x, y);
            self.image.pixels[at] = ink;
            if let Some(mask) = self.image.mask.get_mut(at) {
                *mask = 0xFF;
            }
        }
    }

    /// Draws a run inside the clip, where `mask` is 0xFF and the pattern allows.
    #[inline(always)]
    pub(super) fn put_run<const N: usize>(
        &mut self,
        x: i64,
        y: i64,
        inks: [Color; N],
        mut mask: [u8; N],
    ) {
        if self.pen.pattern != SOLID {
            let drawn = self.pattern_from::<N>(x, y);
            mask = std::array::from_fn(|x| mask[x] & drawn[x]);
        }
        let at = self.offset(x, y);
        let under = &mut self.image.pixels[at..at + N];
        let run: [Color; N] = std::array::from_fn(|x| blend(under[x], inks[x], mask[x]));
        under.copy_from_slice(&run);
        if let Some(opaque) = self.image.mask.get_mut(at..at + N) {
            for (opaque, drawn) in opaque.iter_mut().zip(mask) {
                *opaque |= drawn;
            }
        }
    }

    /// 0xFF for each pixel from (x, y) rightwards that the pattern allows, and 0 for the rest.
    #[inline]
    fn pattern_from<const N: usize>(&self, x: i64, y: i64) -> [u8; N] {
        let bits = self.pen.pattern << ((y & 3) * 4);
        let four =
            [0, 1, 2, 3].map(|step| if bits << ((x + step) & 3) >= 0x8000 { 0xFF } else { 0 });
        std::array::from_fn(|x| four[x % 4])
    }

    /// Fills the part of a placed rectangle that is inside the clip.
    #[inline]
    pub(super) fn fill(&mut self, columns: Range<i64>, rows: Range<i64>, ink: Color) {
        let columns = overlap(columns, &self.pen.columns);
        let rows = overlap(rows, &self.pen.rows);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        if !self.is_plain() {
            return self.fill_patterned(columns, rows, ink);
        }
        let stride = self.image.width as usize;
        let width = length(&columns);
        let start = self.offset(columns.start, rows.start);
        let pixels = &mut self.image.pixels[..];
        for row in 0..length(&rows) {
            fill_run(&mut pixels[start + row * stride..][..width], ink);
        }
    }

    fn fill_patterned(&mut self, columns: Range<i64>, rows: Range<i64>, ink: Color) {
        for y in rows {
            let drawn = self.pattern_from::<16>(columns.start, y);
            let run = self.offset(columns.start, y)..self.offset(columns.end, y);
            for (plane, value) in [(&mut self.image.pixels, ink), (&mut self.image.mask, 0xFF)] {
                for chunk in plane.get_mut(run.clone()).unwrap_or_default().chunks_mut(16) {
                    for (pixel, drawn) in chunk.iter_mut().zip(drawn) {
                        *pixel = blend(*pixel, value, drawn);
                    }
                }
            }
        }
    }
}

/// The part of `range` that is within `bounds`. An empty result still lies within them.
#[inline]
pub(super) fn overlap(range: Range<i64>, bounds: &Range<i64>) -> Range<i64> {
    let start = range.start.max(bounds.start).min(bounds.end);
    start..range.end.min(bounds.end).max(start)
}

/// The length of a range that `overlap` gave.
#[inline]
pub(super) fn length(range: &Range<i64>) -> usize {
    (range.end - range.start) as usize
}

/// `over` where `mask` is 0xFF, and `under` where it is 0.
#[inline]
pub(super) fn blend(under: u8, over: u8, mask: u8) -> u8 {
    under & !mask | over & mask
}

/// Fills a run. A short one takes two overlapping stores, which is far cheaper than `memset`.
#[inline(always)]
pub(super) fn fill_run(run: &mut [Color], ink: Color) {
    #[inline(always)]
    fn ends<const N: usize>(run: &mut [Color], ink: Color) {
        let last = run.len() - N;
        run[..N].copy_from_slice(&[ink; N]);
        run[last..].copy_from_slice(&[ink; N]);
    }
    match run.len() {
        16..=32 => ends::<16>(run, ink),
        8..16 => ends::<8>(run, ink),
        4..8 => ends::<4>(run, ink),
        2..4 => ends::<2>(run, ink),
        1 => run[0] = ink,
        _ => run.fill(ink),
    }
}
