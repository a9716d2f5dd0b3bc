//! Drawing text: each line becomes a strip of columns, which is stamped a row at a time.

use super::font::BLOCK;
use super::layout::scaled;
use super::write::{blend, length, overlap};
use super::{Align, Canvas, Color, TextOptions, Typeface};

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
        let step = scaled(1, options.scale).max(1);
        let body = if options.outline.is_some() { &AROUND[..] } else { &AROUND[..1] };
        let passes = [
            (options.shadow, step, body),
            (options.outline, 0, body),
            (Some(color), 0, &AROUND[..1]),
        ];
        for (color, shift, offsets) in passes {
            let Some(ink) = color.map(|color| self.ink(color)) else { continue };
            for (dx, dy) in offsets {
                let at = (x + shift + dx * step, y + shift + dy * step);
                self.text_pass(face, text, at, ink, options);
            }
        }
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
        let rows = self.rows();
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
            let clip = self.columns().start;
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
        let mut strip = [0; STRIP + BLOCK];
        let mut filled = 0;
        let index = (band.row / 8) as usize;
        for letter in line.chars() {
            let glyph = face.glyph(letter);
            let mut width = glyph.width as usize;
            let mut start = glyph.start as usize + index * width;
            loop {
                // A whole block is one vector copy, and the next glyph overwrites the excess.
                strip[filled..filled + BLOCK].copy_from_slice(&face.columns[start..start + BLOCK]);
                filled += width.min(BLOCK);
                if filled >= STRIP {
                    self.stamp(&strip[..filled], band, ink);
                    band.column += std::mem::take(&mut filled) as i64;
                    if band.origin.0 + scaled(band.column, band.scale) >= self.columns().end {
                        return;
                    }
                }
                if width <= BLOCK {
                    break;
                }
                (start, width) = (start + BLOCK, width - BLOCK);
            }
        }
        self.stamp(&strip[..filled], band, ink);
    }

    fn stamp(&mut self, strip: &[u8], band: Band, ink: Color) {
        if band.scale != 1.0 || !self.is_plain() {
            return self.stamp_scaled(strip, band, ink);
        }
        let (left, top) = (band.origin.0 + band.column, band.origin.1 + band.row);
        let columns = overlap(left..left + strip.len() as i64, &self.columns());
        if columns.is_empty() {
            return;
        }
        let strip = &strip[(columns.start - left) as usize..][..length(&columns)];
        for y in overlap(top..top + band.height, &self.rows()) {
            let start = self.offset(columns.start, y);
            let bit = 1 << (y - top);
            for (pixel, column) in self.image.pixels[start..].iter_mut().zip(strip) {
                *pixel = blend(ink, *pixel, if column & bit == 0 { 0xFF } else { 0 });
            }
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
