//! Drawing text: each line becomes a strip of columns, which is stamped a row at a time.

use std::ops::Range;

use super::font::BLOCK;
use super::lanes::{self, LANES, Lanes};
use super::layout::scaled;
use super::write::{Drawing, Writer, indexes, length, overlap};
use super::{Align, BlitOptions, Canvas, Color, TextOptions, Typeface};

/// How many columns of a line are gathered before they are stamped.
const STRIP: usize = 256;
/// Below this scale a letter is smaller than a pixel, and text is not drawn.
const SMALLEST_SCALE: f32 = 1.0 / 16.0;
const AROUND: [(i64, i64); 9] =
    [(0, 0), (-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Up to eight rows of part of a line.
#[derive(Clone, Copy)]
struct Band {
    /// Where the line's top left is on the canvas.
    origin: (i64, i64),
    /// The band's first column and row within the line, in the font's pixels.
    column: i64,
    row: i64,
    height: i64,
    scale: f32,
}

impl Canvas {
    /// Draws text in a built-in font, with the top of its first row at `y`.
    pub fn text(&mut self, text: &str, x: i32, y: i32, color: Color, options: &TextOptions) {
        self.text_in(options.font.typeface(), text, x, y, color, options);
    }

    /// Draws text in `face`, whatever `options.font` is.
    pub fn text_in(
        &mut self,
        face: &Typeface,
        text: &str,
        x: i32,
        y: i32,
        color: Color,
        options: &TextOptions,
    ) {
        if !(options.scale >= SMALLEST_SCALE && options.scale.is_finite()) {
            return;
        }
        let (x, y) = self.place(x, y);
        if options.shadow.is_none() && options.outline.is_none() {
            self.text_pass(face, text, (x, y), self.ink(color), options);
        } else if self.blender.is_some() && !self.erases {
            self.text_through_layer(face, text, (x, y), color, options);
        } else {
            self.text_passes(face, text, (x, y), color, options);
        }
    }

    /// Draws the shadow, the outline and then the letters.
    fn text_passes(
        &mut self,
        face: &Typeface,
        text: &str,
        (x, y): (i64, i64),
        color: Color,
        options: &TextOptions,
    ) {
        let step = scaled(1, options.scale).max(1);
        let body = if options.outline.is_some() { &AROUND[..] } else { &AROUND[..1] };
        // Only the letters' own colour can be the one that erases.
        let erases = std::mem::take(&mut self.erases);
        for (color, shift) in [(options.shadow, step), (options.outline, 0)] {
            let Some(color) = color else { continue };
            for (dx, dy) in body {
                let at = (x + shift + dx * step, y + shift + dy * step);
                self.text_pass(face, text, at, self.ink(color), options);
            }
        }
        self.erases = erases;
        self.text_pass(face, text, (x, y), self.ink(color), options);
    }

    /// The passes overlap, and a pixel must be blended only once. So they are drawn aside first.
    fn text_through_layer(
        &mut self,
        face: &Typeface,
        text: &str,
        (x, y): (i64, i64),
        color: Color,
        options: &TextOptions,
    ) {
        let (width, height) = face.text_size(text, options);
        let margin = 2 * scaled(1, options.scale) + 3;
        let reach = i64::from(width) + margin;
        let columns = overlap(x - reach..x + reach, &self.pen.columns);
        let rows = overlap(y - margin..y + i64::from(height) + margin, &self.pen.rows);
        let mut layer = Canvas::new(length(&columns) as i32, length(&rows) as i32);
        layer.erase();
        layer.text_passes(face, text, (x - columns.start, y - rows.start), color, options);
        let at = (columns.start, rows.start);
        self.blit_part(&layer.image, layer.image.bounds(), at, &BlitOptions::default());
    }

    fn text_pass(
        &mut self,
        face: &Typeface,
        text: &str,
        (x, y): (i64, i64),
        ink: Color,
        options: &TextOptions,
    ) {
        let height = i64::from(face.height());
        let scale = options.scale;
        let rows = self.pen.rows.clone();
        for (index, line) in (0..).zip(face.lines(text, options)) {
            let top = y + scaled(index * height, scale);
            if top >= rows.end {
                break;
            }
            if top + scaled(height, scale) <= rows.start {
                continue;
            }
            let left = match options.align {
                Align::Left => x,
                Align::Center => x - scaled(face.width(line), scale) / 2,
                Align::Right => x - scaled(face.width(line), scale),
            };
            // Letters that end left of the clip are passed over.
            let mut column = 0;
            let clip = self.pen.columns.start;
            let line = line.trim_start_matches(|letter| {
                let end = column + i64::from(face.glyph(letter).width);
                let hidden = left + scaled(end, scale) <= clip;
                column = if hidden { end } else { column };
                hidden
            });
            for row in (0..height).step_by(8) {
                let height = (height - row).min(8);
                let band = Band { origin: (left, top), column, row, height, scale };
                self.text_band(face, line, band, ink);
            }
        }
    }

    fn text_band(&mut self, face: &Typeface, line: &str, mut band: Band, ink: Color) {
        let mut strip = [0; STRIP + BLOCK + LANES];
        let mut filled = 0;
        let index = (band.row / 8) as usize;
        // Most text is narrow ASCII, which has a loop of its own.
        let mut done = 0;
        for glyph in line.bytes().map_while(|byte| face.ascii.get(usize::from(byte))) {
            let start = glyph.start as usize + index * glyph.width as usize;
            if glyph.width as usize > BLOCK || filled >= STRIP - BLOCK {
                break;
            }
            strip[filled..filled + BLOCK].copy_from_slice(&face.columns[start..start + BLOCK]);
            filled += glyph.width as usize;
            done += 1;
        }
        for letter in line[done..].chars() {
            let glyph = face.glyph(letter);
            let mut width = glyph.width as usize;
            let mut start = glyph.start as usize + index * width;
            loop {
                // A whole block is one vector copy, and the next glyph overwrites the excess.
                strip[filled..filled + BLOCK].copy_from_slice(&face.columns[start..start + BLOCK]);
                filled += width.min(BLOCK);
                if filled >= STRIP {
                    self.stamp(&strip, filled, band, ink);
                    band.column += std::mem::take(&mut filled) as i64;
                    if band.origin.0 + scaled(band.column, band.scale) >= self.pen.columns.end {
                        return;
                    }
                }
                if width <= BLOCK {
                    break;
                }
                (start, width) = (start + BLOCK, width - BLOCK);
            }
        }
        self.stamp(&strip, filled, band, ink);
    }

    /// Draws the first `width` columns of a strip.
    fn stamp(&mut self, strip: &[u8], width: usize, band: Band, ink: Color) {
        if band.scale != 1.0 {
            return self.stamp_scaled(&strip[..width], band, ink);
        }
        let (left, top) = (band.origin.0 + band.column, band.origin.1 + band.row);
        let columns = overlap(left..left + width as i64, &self.pen.columns);
        let rows = overlap(top..top + band.height, &self.pen.rows);
        if !columns.is_empty() && !rows.is_empty() {
            let strip = &strip[(columns.start - left) as usize..];
            self.draw(Stamp { strip, first_bit: 1 << (rows.start - top), columns, rows, ink });
        }
    }

    /// Draws each run of ink as a rectangle.
    fn stamp_scaled(&mut self, strip: &[u8], band: Band, ink: Color) {
        let x = |column: usize| band.origin.0 + scaled(band.column + column as i64, band.scale);
        let y = |row: i64| band.origin.1 + scaled(band.row + row, band.scale);
        for row in 0..band.height {
            let mut column = 0;
            for run in strip.chunk_by(|a, b| (a ^ b) >> row & 1 == 0) {
                if run[0] >> row & 1 != 0 {
                    self.fill(x(column)..x(column + run.len()), y(row)..y(row + 1), ink);
                }
                column += run.len();
            }
        }
    }
}

/// The part of a strip that is inside the clip.
struct Stamp<'a> {
    strip: &'a [u8],
    /// The bit of each column that is for the first of the rows.
    first_bit: u8,
    columns: Range<i64>,
    rows: Range<i64>,
    ink: Color,
}

impl Drawing for Stamp<'_> {
    #[inline(always)]
    fn draw<const PLAIN: bool>(self, mut out: Writer<PLAIN>) {
        let left = self.columns.start as usize;
        let width = length(&self.columns);
        let inks = Lanes::splat(self.ink);
        let mut bit = Lanes::splat(self.first_bit);
        let whole = if PLAIN { width - width % LANES } else { 0 };
        for y in indexes(&self.rows) {
            if PLAIN {
                let row = out.row(left, y, whole).as_chunks_mut().0;
                for (under, &columns) in row.iter_mut().zip(self.strip.as_chunks().0) {
                    let inked = (Lanes::new(columns) & bit).simd_eq(bit);
                    *under = lanes::select(Lanes::new(*under), inks, inked).to_array();
                }
            }
            let mut done = whole;
            while done < width {
                let inked = (lanes::load(self.strip, done) & bit).simd_eq(bit);
                out.lanes(left + done, y, inks, inked & lanes::first(width - done));
                done += LANES;
            }
            bit += bit;
        }
    }
}
