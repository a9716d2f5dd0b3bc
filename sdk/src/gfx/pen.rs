//! The state that drawing obeys.

use std::array::from_fn;
use std::ops::Range;

use super::lanes::{self, LANES, Lanes};
use super::{Color, Rect};

pub(super) const SOLID: u16 = 0xFFFF;
/// With more swaps than this, looking each pixel up is quicker than trying each swap on sixteen.
const FEW_SWAPS: usize = 16;

/// The camera, clip, colour swaps and pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pen {
    pub(super) camera: (i32, i32),
    /// The clip, always inside the image. It is wider than a coordinate so that sums cannot wrap.
    pub(super) columns: Range<i64>,
    pub(super) rows: Range<i64>,
    swaps: [Color; 256],
    /// The same swaps in order, in every lane: a colour, and the bits in which its swap differs.
    swap_pairs: Vec<(Lanes, Lanes)>,
    pattern: u16,
    /// Each row of the pattern as a mask, repeated far enough to be read from any of its columns.
    pattern_rows: [[u8; LANES + 4]; 4],
}

impl Pen {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self {
            camera: (0, 0),
            columns: 0..width.into(),
            rows: 0..height.into(),
            swaps: from_fn(|index| index as Color),
            swap_pairs: Vec::new(),
            pattern: SOLID,
            pattern_rows: [[0xFF; LANES + 4]; 4],
        }
    }

    /// The point that is at the top left.
    pub fn camera(&self) -> (i32, i32) {
        self.camera
    }

    /// The part of the canvas that can be drawn on.
    pub fn clip(&self) -> Rect {
        let length = |range: &Range<i64>| (range.end - range.start).max(0) as i32;
        let (x, y) = (self.columns.start as i32, self.rows.start as i32);
        Rect { x, y, width: length(&self.columns), height: length(&self.rows) }
    }

    /// The colour that is drawn for each colour that is asked for.
    #[inline]
    pub fn swaps(&self) -> &[Color; 256] {
        &self.swaps
    }

    /// The 4×4 pattern.
    #[inline]
    pub fn pattern(&self) -> u16 {
        self.pattern
    }

    pub(super) fn swap(&mut self, from: Color, to: Color) {
        self.swaps[usize::from(from)] = to;
        self.swap_pairs.retain(|pair| pair.0.as_array()[0] != from);
        if from != to {
            let place = self.swap_pairs.partition_point(|pair| pair.0.as_array()[0] < from);
            self.swap_pairs.insert(place, (Lanes::splat(from), Lanes::splat(from ^ to)));
        }
    }

    pub(super) fn reset_swaps(&mut self) {
        for (from, _) in self.swap_pairs.drain(..) {
            let color = from.as_array()[0];
            self.swaps[usize::from(color)] = color;
        }
    }

    #[inline(always)]
    pub(super) fn has_swaps(&self) -> bool {
        !self.swap_pairs.is_empty()
    }

    /// The colours that are drawn when these are asked for.
    #[inline(always)]
    pub(super) fn swapped(&self, colors: Lanes) -> Lanes {
        if self.swap_pairs.len() > FEW_SWAPS {
            return self.looked_up(colors);
        }
        let mut inks = colors;
        for &(from, change) in &self.swap_pairs {
            inks ^= colors.simd_eq(from) & change;
        }
        inks
    }

    #[inline(never)]
    fn looked_up(&self, colors: Lanes) -> Lanes {
        Lanes::new(colors.to_array().map(|color| self.swaps[usize::from(color)]))
    }

    pub(super) fn set_pattern(&mut self, bits: u16) {
        self.pattern = bits;
        for (y, row) in self.pattern_rows.iter_mut().enumerate() {
            *row = from_fn(|x| if bits << (y * 4 + x % 4) >= 0x8000 { 0xFF } else { 0 });
        }
    }

    /// 0xFF if the pattern allows a pixel, and otherwise 0.
    #[inline(always)]
    pub(super) fn allows(&self, x: usize, y: usize) -> u8 {
        self.pattern_rows[y % 4][x % 4]
    }

    /// The mask of the pixels from (x, y) rightwards that the pattern allows.
    #[inline(always)]
    pub(super) fn pattern_at(&self, x: usize, y: usize) -> Lanes {
        lanes::load(&self.pattern_rows[y % 4], x % 4)
    }
}
