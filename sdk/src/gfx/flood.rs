//! Flood fill.

use std::ops::Range;

use super::lanes::{self, LANES, Lanes};
use super::write::indexes;
use super::{Canvas, Color};

impl Canvas {
    /// Fills the area of one colour that holds (x, y), joined by sides and bounded by the clip.
    pub fn flood(&mut self, x: i32, y: i32, color: Color) {
        let old = self.get(x, y);
        let (x, y) = self.place(x, y);
        if !self.pen.columns.contains(&x) || !self.pen.rows.contains(&y) {
            return;
        }
        let ink = self.ink(color);
        let area = Area {
            stride: self.image.width as usize,
            columns: indexes(&self.pen.columns),
            rows: indexes(&self.pen.rows),
        };
        let seed = (x as usize, y as usize);
        if let Some(old) = old.filter(|_| self.is_plain()) {
            return area.flood(&mut self.image.pixels, seed, old, ink, &mut |_, _| {});
        }

        // Here a filled pixel may keep its colour, so the search runs on a map of the matching pixels.
        let wanted = old.unwrap_or(0);
        let mut matches: Vec<u8> = self.pixels().iter().map(|&it| u8::from(it == wanted)).collect();
        for (matches, &opaque) in matches.iter_mut().zip(&self.image.mask) {
            *matches &= u8::from((opaque != 0) == old.is_some());
        }
        area.flood(&mut matches, seed, 1, 0, &mut |run, y| {
            self.fill(run.start as i64..run.end as i64, y as i64..y as i64 + 1, ink);
        });
    }
}

/// The part of a plane of bytes that may be filled.
struct Area {
    stride: usize,
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Area {
    /// Changes `old` to `new` outwards from the seed, and reports each run that it changes.
    fn flood(
        &self,
        plane: &mut [u8],
        seed: (usize, usize),
        old: u8,
        new: u8,
        report: &mut dyn FnMut(Range<usize>, usize),
    ) {
        let mut seeds = vec![seed];
        while let Some((x, y)) = seeds.pop() {
            let row = y * self.stride;
            if old == new || plane[row + x] != old {
                continue;
            }
            let left = run_start(plane, row + self.columns.start..row + x, old) - row;
            let right = find(plane, row + x..row + self.columns.end, old, false) - row;
            plane[row + left..row + right].fill(new);
            report(left..right, y);

            for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|y| self.rows.contains(y)) {
                let row = y * self.stride;
                let end = row + right;
                let mut start = find(plane, row + left..end, old, true);
                while start < end {
                    seeds.push((start - row, y));
                    let gap = find(plane, start..end, old, false);
                    start = find(plane, gap..end, old, true);
                }
            }
        }
    }
}

/// A bit for each of the sixteen bytes from `at` on that is `value`.
#[inline(always)]
fn matching(plane: &[u8], at: usize, value: u8) -> u16 {
    lanes::load(plane, at).simd_eq(Lanes::splat(value)).to_bitmask() as u16
}

/// The first place in `range` that is, or is not, `value`; or else its end.
#[inline(always)]
fn find(plane: &[u8], range: Range<usize>, value: u8, is_equal: bool) -> usize {
    let mut at = range.start;
    while at < range.end {
        let equal = matching(plane, at, value);
        let found = if is_equal { equal } else { !equal };
        if found != 0 {
            return (at + found.trailing_zeros() as usize).min(range.end);
        }
        at += LANES;
    }
    range.end
}

/// Where the run of `value` that reaches the end of `range` begins.
#[inline(always)]
fn run_start(plane: &[u8], range: Range<usize>, value: u8) -> usize {
    let mut at = range.end;
    while at > range.start {
        let others = !matching(plane, at.wrapping_sub(LANES), value);
        if others != 0 {
            return at.saturating_sub(others.leading_zeros() as usize).max(range.start);
        }
        at = at.saturating_sub(LANES);
    }
    range.start
}
