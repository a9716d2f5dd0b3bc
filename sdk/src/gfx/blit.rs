//! Drawing images: where one goes, and copying it sixteen pixels at a time if it is upright.

use std::ops::Range;

use super::lanes::{self, LANES, Lanes};
use super::placement::{self, Placement};
use super::write::{Drawing, Writer, indexes, length, overlap};
use super::{BlitOptions, Canvas, Color, Image, Rect};

impl Canvas {
    /// Draws a whole image with its top left at (x, y).
    #[inline]
    pub fn blit(&mut self, image: &Image, x: i32, y: i32, options: &BlitOptions) {
        self.blit_part(image, image.bounds(), self.place(x, y), options);
    }

    /// Draws cell `index` of a sheet, counted from 1. A cell that does not exist draws nothing.
    pub fn sprite(&mut self, image: &Image, index: i32, x: i32, y: i32, options: &BlitOptions) {
        if let Some(cell) = image.cell(index) {
            self.blit_part(image, cell, self.place(x, y), options);
        }
    }

    /// Draws `cell`, which lies inside `image`, at a placed point.
    pub(super) fn blit_part(
        &mut self,
        image: &Image,
        cell: Rect,
        at: (i64, i64),
        options: &BlitOptions,
    ) {
        let was_erasing = self.erases;
        if options.erase {
            self.set_erasing(true);
        }
        let is_resized = options.scale != 1.0 || options.scale_x != 1.0 || options.scale_y != 1.0;
        if !is_resized && options.angle == 0.0 {
            let is_whole = options.source.is_none() && options.origin.is_none();
            let (part, at) =
                if is_whole { (cell, at) } else { placement::upright(cell, at, options) };
            self.blit_upright(image, part, at, options);
        } else if let Some(placement) = Placement::new(cell, at, options) {
            if options.angle == 0.0 {
                self.blit_scaled(image, &placement, options);
            } else {
                self.blit_turned(image, &placement, options);
            }
        }
        self.erases = was_erasing;
    }

    #[inline(always)]
    fn blit_upright(&mut self, image: &Image, part: Rect, at: (i64, i64), options: &BlitOptions) {
        let (right, bottom) = (at.0 + i64::from(part.width), at.1 + i64::from(part.height));
        let columns = overlap(at.0..right, &self.pen.columns);
        let rows = overlap(at.1..bottom, &self.pen.rows);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let u = if options.flip_x { right - 1 - columns.start } else { columns.start - at.0 };
        let v = if options.flip_y { bottom - 1 - rows.start } else { rows.start - at.1 };
        let stride = image.width as usize;
        self.draw_block(&Block {
            pixels: &image.pixels,
            mask: &image.mask,
            first: (part.y as usize + v as usize) * stride + part.x as usize + u as usize,
            row_step: if options.flip_y { stride.wrapping_neg() } else { stride },
            flip_x: options.flip_x,
            tint: options.tint,
            columns,
            rows,
        });
    }

    pub(super) fn draw_block(&mut self, block: &Block) {
        self.draw(block);
    }
}

/// Pixels from an image, or from a row that was sampled from one, and the area that they cover.
pub(super) struct Block<'a> {
    pub pixels: &'a [Color],
    /// Empty if all are opaque.
    pub mask: &'a [u8],
    /// The index of the pixel for the top left, and what to add, wrapping, for each row below.
    pub first: usize,
    pub row_step: usize,
    pub flip_x: bool,
    pub tint: Option<Color>,
    /// Inside the clip.
    pub columns: Range<i64>,
    pub rows: Range<i64>,
}

impl Drawing for &Block<'_> {
    /// Each kind of block gets a loop of its own, so that the usual ones have few choices to make.
    #[inline(always)]
    fn draw<const PLAIN: bool>(self, out: Writer<PLAIN>) {
        if self.flip_x || self.tint.is_some() {
            self.strips::<PLAIN, true>(out);
        } else if PLAIN && length(&self.columns) >= 3 * LANES {
            self.wide_rows(out);
        } else if PLAIN {
            match (self.mask.is_empty(), out.pen.has_swaps()) {
                (true, false) => self.sprite_strips::<PLAIN, false, false>(out),
                (true, true) => self.sprite_strips::<PLAIN, false, true>(out),
                (false, false) => self.sprite_strips::<PLAIN, true, false>(out),
                (false, true) => self.sprite_strips::<PLAIN, true, true>(out),
            }
        } else {
            self.strips::<PLAIN, false>(out);
        }
    }
}

impl Block<'_> {
    /// The mask of sixteen pixels from an index on.
    #[inline(always)]
    fn mask_at(&self, at: usize) -> Lanes {
        if self.mask.is_empty() { lanes::ALL } else { lanes::load(self.mask, at) }
    }

    /// Goes down strips that are sixteen pixels wide, in bands short enough to stay in the cache.
    /// It looks at the flip and tint only if `OPTIONS`.
    #[inline(always)]
    fn strips<const PLAIN: bool, const OPTIONS: bool>(&self, mut out: Writer<PLAIN>) {
        const BAND: usize = 16;
        let pen = out.pen;
        let flip_x = OPTIONS && self.flip_x;
        let tint = self.tint.filter(|_| OPTIONS);
        let tint = tint.map(|tint| Lanes::splat(pen.swaps()[usize::from(tint)]));
        let left = self.columns.start as usize;
        let width = length(&self.columns);
        let Range { start: mut top, end: bottom } = indexes(&self.rows);
        let mut band = self.first;
        while top < bottom {
            let mut done = 0;
            while done < width {
                let inside = lanes::first(width - done);
                let mut at =
                    if flip_x { (band - done).wrapping_sub(LANES - 1) } else { band + done };
                for y in top..bottom.min(top + BAND) {
                    let mut inks = lanes::load(self.pixels, at);
                    let mut mask = self.mask_at(at);
                    if flip_x {
                        inks = lanes::reversed(inks);
                        mask = lanes::reversed(mask);
                    }
                    inks = pen.swapped(inks);
                    out.lanes(left + done, y, tint.unwrap_or(inks), mask & inside);
                    at = at.wrapping_add(self.row_step);
                }
                done += LANES;
            }
            top += BAND;
            band = band.wrapping_add(self.row_step.wrapping_mul(BAND));
        }
    }

    /// The same for most sprites: they are narrow, and have no flip or tint. The writer must be plain.
    #[inline(always)]
    fn sprite_strips<const PLAIN: bool, const MASKED: bool, const SWAPS: bool>(
        &self,
        mut out: Writer<PLAIN>,
    ) {
        let pen = out.pen;
        let inks = |colors: Lanes| if SWAPS { pen.swapped(colors) } else { colors };
        let width = length(&self.columns);
        let pixels = if MASKED { &self.pixels[..self.mask.len()] } else { self.pixels };
        let mut done = 0;
        while done < width {
            let x = self.columns.start as usize + done;
            let inside = lanes::first(width - done);
            let mut rows = indexes(&self.rows);
            let mut at = self.first + done;
            while !rows.is_empty()
                && let Some(over) = lanes::whole(pixels, at)
                && let Some(mask) =
                    if MASKED { lanes::whole(self.mask, at) } else { Some(lanes::ALL) }
                && let Some(under) = out.sixteen(x, rows.start)
            {
                *under = lanes::select(Lanes::new(*under), inks(over), mask & inside).to_array();
                at = at.wrapping_add(self.row_step);
                rows.start += 1;
            }
            // The last rows of an image or of the canvas may not have sixteen bytes to read.
            for y in rows {
                out.lanes(x, y, inks(lanes::load(pixels, at)), self.mask_at(at) & inside);
                at = at.wrapping_add(self.row_step);
            }
            done += LANES;
        }
    }

    /// Goes along each row, which checks its bounds only once. The writer must be plain.
    #[inline(always)]
    fn wide_rows<const PLAIN: bool>(&self, mut out: Writer<PLAIN>) {
        let pen = out.pen;
        let left = self.columns.start as usize;
        let width = length(&self.columns);
        let mut at = self.first;
        for y in indexes(&self.rows) {
            let colors = &self.pixels[at..at + width];
            let row = out.row(left, y, width);
            if self.mask.is_empty() && !pen.has_swaps() {
                row.copy_from_slice(colors);
            } else {
                let pairs = row.as_chunks_mut().0.iter_mut().zip(colors.as_chunks().0);
                if self.mask.is_empty() {
                    for (under, &over) in pairs {
                        *under = pen.swapped(Lanes::new(over)).to_array();
                    }
                } else {
                    for ((under, &over), &mask) in pairs.zip(self.mask[at..].as_chunks().0) {
                        let over = pen.swapped(Lanes::new(over));
                        *under =
                            lanes::select(Lanes::new(*under), over, Lanes::new(mask)).to_array();
                    }
                }
                let done = width - width % LANES;
                if done < width {
                    let inks = pen.swapped(lanes::load(self.pixels, at + done));
                    out.lanes(
                        left + done,
                        y,
                        inks,
                        self.mask_at(at + done) & lanes::first(width - done),
                    );
                }
            }
            at = at.wrapping_add(self.row_step);
        }
    }
}

/// Colours that have been sampled from an image, ready to be drawn.
pub(super) struct Samples {
    /// The colours and then their mask, each with sixteen spare bytes so that it reads quickly.
    bytes: Vec<u8>,
}

impl Samples {
    pub fn opaque(count: usize) -> Self {
        Self { bytes: vec![0xFF; 2 * (count + LANES)] }
    }

    pub fn transparent(count: usize) -> Self {
        Self { bytes: vec![0; 2 * (count + LANES)] }
    }

    /// Some of the colours, and their mask.
    #[inline(always)]
    pub fn planes(&mut self, range: Range<usize>) -> (&mut [Color], &mut [u8]) {
        let half = self.bytes.len() / 2;
        let (colors, mask) = self.bytes.split_at_mut(half);
        (&mut colors[range.clone()], &mut mask[range])
    }

    /// The first of them, drawn on each of these rows.
    #[inline(always)]
    pub fn block(&self, columns: Range<i64>, rows: Range<i64>, tint: Option<Color>) -> Block<'_> {
        let (pixels, mask) = self.bytes.split_at(self.bytes.len() / 2);
        Block { pixels, mask, first: 0, row_step: 0, flip_x: false, tint, columns, rows }
    }
}
