//! Images that are scaled or cut in nine. Each pixel takes the colour under its centre.

use std::ops::Range;

use super::blit::Samples;
use super::placement::{Placement, around};
use super::write::{length, overlap};
use super::{BlitOptions, Canvas, Color, Image, Rect};

/// The image's column or row for each of a run of the canvas's.
struct Texels {
    first: i64,
    texels: Vec<u32>,
}

impl Texels {
    /// Those of `places` that have a texel must be next to one another.
    fn new(places: Range<i64>, texel: impl Fn(i64) -> Option<i32>) -> Self {
        let mut found = Self { first: places.start, texels: Vec::with_capacity(length(&places)) };
        for place in places {
            match texel(place) {
                Some(texel) => found.texels.push(texel as u32),
                None if found.texels.is_empty() => found.first += 1,
                None => break,
            }
        }
        found
    }
}

impl Canvas {
    #[inline(never)]
    pub(super) fn blit_scaled(&mut self, image: &Image, at: &Placement, options: &BlitOptions) {
        let texels = |axis: usize, clip: &Range<i64>, first: i32, flip: bool| {
            let size = at.size(axis);
            let start = at.pivot[axis] - at.origin[axis];
            Texels::new(around(start, start + size * at.scale[axis], clip), |place| {
                let along =
                    (place as f64 + 0.5 - at.pivot[axis] + at.origin[axis]) / at.scale[axis];
                let texel = (along >= 0.0 && along < size).then_some(along as i32)?;
                Some(first + if flip { size as i32 - 1 - texel } else { texel })
            })
        };
        let columns = texels(0, &self.pen.columns, at.part.x, options.flip_x);
        let rows = texels(1, &self.pen.rows, at.part.y, options.flip_y);
        self.stretch(image, &columns, &rows, options.tint);
    }

    /// Draws cell 1 of an image as a panel of any size. Its corners, `border` pixels square, are
    /// copied. Its sides are stretched between them, and its middle fills the rest. It draws nothing
    /// if the border leaves the image no middle.
    pub fn nine_slice(&mut self, image: &Image, area: Rect, border: i32) {
        let Some(cell) = image.cell(1) else { return };
        let border = i64::from(border);
        if border < 0 || 2 * border >= cell.width.min(cell.height).into() {
            return;
        }
        let texels = |start: i64, size: i32, source: i32, clip: &Range<i64>| {
            let (size, source) = (i64::from(size), i64::from(source));
            Texels::new(overlap(start..start + size, clip), |place| {
                let before = place - start;
                let after = size - 1 - before;
                // In a panel too small for both corners, each has half of it.
                let texel = if before < border && before <= after {
                    before
                } else if after < border {
                    source - 1 - after
                } else {
                    let halves = 2 * (before - border) + 1;
                    border + halves * (source - 2 * border) / (2 * (size - 2 * border))
                };
                Some(texel as i32)
            })
        };
        let (x, y) = self.place(area.x, area.y);
        let columns = texels(x, area.width, cell.width, &self.pen.columns);
        let rows = texels(y, area.height, cell.height, &self.pen.rows);
        self.stretch(image, &columns, &rows, None);
    }

    /// Samples each row of the image once, however many rows of the canvas it covers.
    fn stretch(&mut self, image: &Image, columns: &Texels, rows: &Texels, tint: Option<Color>) {
        let width = columns.texels.len();
        let mut row = Samples::opaque(width);
        let mut y = rows.first;
        for same in rows.texels.chunk_by(|a, b| a == b) {
            let start = same[0] as usize * image.width as usize;
            let (colors, mask) = row.planes(0..width);
            for (sampled, plane) in [(colors, &image.pixels), (mask, &image.mask)] {
                let Some(source) = plane.get(start..).filter(|it| !it.is_empty()) else { continue };
                for (byte, &u) in sampled.iter_mut().zip(&columns.texels) {
                    *byte = source[u as usize];
                }
            }
            let below = y + same.len() as i64;
            self.draw_block(&row.block(
                columns.first..columns.first + width as i64,
                y..below,
                tint,
            ));
            y = below;
        }
    }
}
