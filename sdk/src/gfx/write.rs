//! The writes that all drawing ends in: a pixel, a run of one colour, and sixteen pixels of any.

use std::ops::Range;

use super::lanes::{self, LANES, Lanes};
use super::pen::SOLID;
use super::{Blender, Canvas, Color, Pen};

/// Something that draws itself. Its loop is compiled twice, for the two kinds of [`Writer`].
pub(super) trait Drawing {
    fn draw<const PLAIN: bool>(self, out: Writer<PLAIN>);
}

/// Writes to a canvas. It is `PLAIN` when a write is only a store: there is no pattern, no blend,
/// and no transparency to keep track of.
pub(super) struct Writer<'a, const PLAIN: bool> {
    pub pen: &'a Pen,
    pixels: &'a mut [Color],
    /// The canvas's mask, which is empty if it is all opaque.
    opaque: &'a mut [u8],
    stride: usize,
    /// What the mask becomes where a pixel is drawn: 0 when erasing, and otherwise 0xFF.
    opacity: u8,
    /// Whether just one thing keeps it from being plain.
    pub has_only_pattern: bool,
    has_only_mask: bool,
    blender: Option<&'a mut Blender>,
}

impl Canvas {
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.pen.pattern() == SOLID && self.image.mask.is_empty() && self.blender.is_none()
    }

    #[inline(always)]
    pub(super) fn draw(&mut self, drawing: impl Drawing) {
        if self.is_plain() {
            drawing.draw(self.writer::<true>());
        } else {
            drawing.draw(self.writer::<false>());
        }
    }

    #[inline(always)]
    pub(super) fn writer<const PLAIN: bool>(&mut self) -> Writer<'_, PLAIN> {
        let has_only_pattern = self.image.mask.is_empty() && self.blender.is_none();
        Writer {
            pen: &self.pen,
            pixels: &mut self.image.pixels,
            opaque: &mut self.image.mask,
            stride: self.image.width as usize,
            opacity: if self.erases { 0 } else { 0xFF },
            has_only_pattern,
            has_only_mask: self.pen.pattern() == SOLID && self.blender.is_none(),
            blender: self.blender.as_deref_mut().filter(|_| !self.erases),
        }
    }
}

impl<const PLAIN: bool> Writer<'_, PLAIN> {
    /// Draws one pixel inside the clip.
    #[inline(always)]
    pub fn dot(&mut self, x: usize, y: usize, ink: Color) {
        let at = y * self.stride + x;
        if PLAIN {
            self.pixels[at] = ink;
        } else if self.has_only_pattern {
            // A branch on the pattern would often be mispredicted, so this selects instead.
            self.pixels[at] ^= (self.pixels[at] ^ ink) & self.pen.allows(x, y);
        } else if self.has_only_mask {
            self.pixels[at] = ink & self.opacity;
            self.opaque[at] = self.opacity;
        } else if self.pen.allows(x, y) != 0 {
            let blender = self.blender.as_deref_mut();
            put(&mut self.pixels[at], self.opaque.get_mut(at), ink, self.opacity, blender);
        }
    }

    /// Draws the pixels from (x, y) rightwards that the mask has. They must be inside the clip.
    #[inline(always)]
    pub fn lanes(&mut self, x: usize, y: usize, mut inks: Lanes, mask: Lanes) {
        let at = y * self.stride + x;
        if PLAIN {
            return lanes::store(self.pixels, at, inks, mask);
        }
        let mask = mask & self.pen.pattern_at(x, y);
        if self.has_only_pattern {
            return lanes::store(self.pixels, at, inks, mask);
        }
        if let Some(blender) = &mut self.blender {
            if !(mask.simd_eq(lanes::ALL) | mask.simd_eq(Lanes::splat(0))).all() {
                return put_partly(self.pixels, self.opaque, at, [inks, mask], blender);
            }
            // A transparent pixel has nothing to blend with, and takes the colour as it is.
            let opaque = match self.opaque.is_empty() {
                true => lanes::ALL,
                false => lanes::load(self.opaque, at),
            };
            let under = lanes::load(self.pixels, at);
            inks = blender.blend_lanes(inks, under, mask & opaque);
        }
        if !self.opaque.is_empty() {
            // Transparent pixels are always colour 0.
            inks &= Lanes::splat(self.opacity);
            lanes::store(self.opaque, at, Lanes::splat(self.opacity), mask);
        }
        lanes::store(self.pixels, at, inks, mask);
    }

    /// Draws `length` pixels inside the clip.
    #[inline(always)]
    pub fn run(&mut self, x: usize, y: usize, length: usize, ink: Color) {
        if PLAIN {
            let at = y * self.stride + x;
            fill_run(&mut self.pixels[at..at + length], ink);
        } else {
            self.run_with_care(x, y, length, ink);
        }
    }

    #[inline(never)]
    fn run_with_care(&mut self, x: usize, y: usize, length: usize, ink: Color) {
        let at = y * self.stride + x;
        if self.has_only_mask {
            fill_run(&mut self.pixels[at..at + length], ink & self.opacity);
            fill_run(&mut self.opaque[at..at + length], self.opacity);
            return;
        }
        let inks = Lanes::splat(ink);
        let mut done = 0;
        if self.has_only_pattern {
            let pattern = self.pen.pattern_at(x, y);
            while done < length {
                lanes::store(self.pixels, at + done, inks, pattern & lanes::first(length - done));
                done += LANES;
            }
        }
        while done < length {
            self.lanes(x + done, y, inks, lanes::first(length - done));
            done += LANES;
        }
    }

    /// The sixteen pixels from (x, y) on in reading order, if there are so many, for a plain writer.
    #[inline(always)]
    pub fn sixteen(&mut self, x: usize, y: usize) -> Option<&mut [Color; LANES]> {
        debug_assert!(PLAIN);
        lanes::whole_mut(self.pixels, y * self.stride + x)
    }

    /// Some pixels inside the clip, for a plain writer to change at will.
    #[inline(always)]
    pub fn row(&mut self, x: usize, y: usize, length: usize) -> &mut [Color] {
        debug_assert!(PLAIN);
        &mut self.pixels[y * self.stride + x..][..length]
    }

    /// Draws as much of a run as the clip allows, in a row that is inside it.
    #[inline(always)]
    pub fn span(&mut self, columns: Range<i64>, y: i64, ink: Color) {
        let start = columns.start.max(self.pen.columns.start);
        let end = columns.end.min(self.pen.columns.end);
        if start < end {
            self.run(start as usize, y as usize, (end - start) as usize, ink);
        }
    }
}

/// Draws a pixel in any way. It is kept out of the loops, which then compile to much quicker code.
#[inline(never)]
fn put(
    pixel: &mut Color,
    opaque: Option<&mut u8>,
    ink: Color,
    opacity: u8,
    blender: Option<&mut Blender>,
) {
    *pixel = match blender {
        Some(blender) if opaque.as_deref() != Some(&0) => blender.blend(ink, *pixel),
        _ => ink & opacity,
    };
    if let Some(opaque) = opaque {
        *opaque = opacity;
    }
}

/// Blends sixteen pixels from `at` on, each with an alpha of its own.
#[inline(never)]
fn put_partly(
    pixels: &mut [Color],
    opaque: &mut [u8],
    at: usize,
    [inks, alphas]: [Lanes; 2],
    blender: &mut Blender,
) {
    for (at, (ink, alpha)) in (at..).zip(inks.to_array().into_iter().zip(alphas.to_array())) {
        match (opaque.get(at), alpha) {
            // A transparent pixel has nothing to blend with, and is either covered or not.
            (Some(0), ..0x80) | (_, 0) => {}
            (Some(0), _) => {
                pixels[at] = ink;
                opaque[at] = 0xFF;
            }
            (_, 0xFF) => pixels[at] = blender.blend(ink, pixels[at]),
            _ => pixels[at] = blender.blend_partly(ink, pixels[at], alpha),
        }
    }
}

/// The part of `range` that is within `bounds`. An empty result still lies within them.
#[inline(always)]
pub(super) fn overlap(range: Range<i64>, bounds: &Range<i64>) -> Range<i64> {
    let start = range.start.max(bounds.start).min(bounds.end);
    start..range.end.min(bounds.end).max(start)
}

/// The length of a range that `overlap` gave.
#[inline(always)]
pub(super) fn length(range: &Range<i64>) -> usize {
    (range.end - range.start) as usize
}

/// A range that is on the canvas, as indexes.
#[inline(always)]
pub(super) fn indexes(range: &Range<i64>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// Fills a run. A short one takes two overlapping stores, which is far cheaper than `memset`.
#[inline(always)]
fn fill_run(run: &mut [Color], ink: Color) {
    #[inline(always)]
    fn ends<const N: usize>(run: &mut [Color], ink: Color) {
        let last = run.len() - N;
        run[..N].copy_from_slice(&[ink; N]);
        run[last..].copy_from_slice(&[ink; N]);
    }
    let length = run.len();
    if length >= 16 {
        if length <= 32 {
            ends::<16>(run, ink);
        } else if length <= 64 {
            ends::<32>(run, ink);
        } else if length <= 128 {
            ends::<64>(run, ink);
        } else {
            run.fill(ink);
        }
    } else if length >= 8 {
        ends::<8>(run, ink);
    } else if length >= 4 {
        ends::<4>(run, ink);
    } else if length > 0 {
        run[0] = ink;
        run[length / 2] = ink;
        run[length - 1] = ink;
    }
}
