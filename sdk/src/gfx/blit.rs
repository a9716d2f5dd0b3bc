//! Drawing images: copied row by row where possible, else sampled for each pixel they cover.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use super::write::{blend, length, overlap};
use super::{BlitOptions, Canvas, Color, Image, Rect};

impl Canvas {
    /// Draws a whole image with its top left at (x, y).
    // In a page its callers are built for size, and a copy made there would lose its vector instructions.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    pub fn blit(&mut self, image: &Image, x: i32, y: i32, options: &BlitOptions) {
        self.blit_part(image, image.bounds(), self.place(x, y), options);
    }

    /// Draws cell `index` of a sheet, counted from 1. A cell that does not exist draws nothing.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn sprite(&mut self, image: &Image, index: i32, x: i32, y: i32, options: &BlitOptions) {
        if let Some(cell) = image.cell(index) {
            self.blit_part(image, cell, self.place(x, y), options);
        }
    }

    /// Draws `part`, which lies inside `image`, at a placed point.
    #[inline]
    pub(super) fn blit_part(
        &mut self,
        image: &Image,
        part: Rect,
        at: (i64, i64),
        options: &BlitOptions,
    ) {
        if options.scale != 1.0 || options.angle != 0.0 {
            self.blit_sampled(image, part, at, options);
        } else {
            self.blit_upright(image, part, at, options);
        }
    }

    #[inline]
    fn blit_upright(&mut self, image: &Image, part: Rect, at: (i64, i64), options: &BlitOptions) {
        let (right, bottom) = (at.0 + i64::from(part.width), at.1 + i64::from(part.height));
        let columns = overlap(at.0..right, &self.columns());
        let rows = overlap(at.1..bottom, &self.rows());
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let left = if options.flip_x { right - columns.end } else { columns.start - at.0 };
        let top = if options.flip_y { bottom - rows.end } else { rows.start - at.1 };
        let u = part.x as usize + left as usize;
        let v = part.y as usize + top as usize;
        let from = v * image.width as usize + u;
        if self.copies() && !options.flip_x && !options.flip_y && options.tint.is_none() {
            let to = self.offset(columns.start, rows.start);
            self.copy(image, from, to, length(&columns), length(&rows));
        } else {
            self.paint(image, from, columns, rows, options);
        }
    }

    /// Draws the block at index `from` of `image` over an area inside the clip, with whatever
    /// flips, tint, swaps and pattern are in force.
    #[inline(never)]
    fn paint(
        &mut self,
        image: &Image,
        from: usize,
        columns: Range<i64>,
        rows: Range<i64>,
        options: &BlitOptions,
    ) {
        match length(&columns) {
            16.. => self.paint_strips::<16>(image, from, columns, rows, options),
            8.. => self.paint_strips::<8>(image, from, columns, rows, options),
            4.. => self.paint_strips::<4>(image, from, columns, rows, options),
            _ => self.paint_strips::<1>(image, from, columns, rows, options),
        }
    }

    fn paint_strips<const N: usize>(
        &mut self,
        image: &Image,
        from: usize,
        columns: Range<i64>,
        rows: Range<i64>,
        options: &BlitOptions,
    ) {
        let width = length(&columns);
        let tint = options.tint.map(|tint| [self.ink(tint); N]);
        let read = |plane: &[u8], at: usize| {
            let mut run: [u8; N] = *plane.get(at..)?.first_chunk()?;
            if options.flip_x {
                run.reverse();
            }
            Some(run)
        };
        for strip in 0..width.div_ceil(N) {
            let left = (strip * N).min(width - N);
            let u = if options.flip_x { width - N - left } else { left };
            for y in rows.clone() {
                let v = if options.flip_y { rows.end - 1 - y } else { y - rows.start };
                let at = from + v as usize * image.width as usize + u;
                let mask = read(&image.mask, at).unwrap_or([0xFF; N]);
                if mask == [0; N] {
                    continue;
                }
                let inks = tint.or_else(|| Some(self.inks(read(&image.pixels, at)?)));
                self.put_run(columns.start + left as i64, y, inks.unwrap_or([0; N]), mask);
            }
        }
    }

    /// Copies a block's opaque pixels from index `from` of `image` to index `to` of the canvas.
    #[inline]
    fn copy(&mut self, image: &Image, from: usize, to: usize, width: usize, rows: usize) {
        match width {
            16.. => self.copy_strips::<16>(image, from, to, width, rows),
            8.. => self.copy_strips::<8>(image, from, to, width, rows),
            4.. => self.copy_strips::<4>(image, from, to, width, rows),
            _ => self.copy_strips::<1>(image, from, to, width, rows),
        }
    }

    /// Copies in strips `N` pixels wide, so that a row of one is a single vector operation. The
    /// last strip overlaps the one before it.
    #[inline(always)]
    pub(super) fn copy_strips<const N: usize>(
        &mut self,
        image: &Image,
        from: usize,
        to: usize,
        width: usize,
        rows: usize,
    ) {
        let from_stride = image.width as usize;
        let to_stride = self.image.width as usize;
        let pixels = &mut self.image.pixels[..];
        let source = &image.pixels[..];
        for strip in 0..width.div_ceil(N) {
            let left = (strip * N).min(width - N);
            let starts =
                (0..rows).map(|y| (from + left + y * from_stride, to + left + y * to_stride));
            if image.mask.is_empty() {
                for (from, to) in starts {
                    pixels[to..to + N].copy_from_slice(&source[from..from + N]);
                }
                continue;
            }
            let mask = &image.mask[..source.len()];
            for (from, to) in starts {
                let over = &source[from..from + N];
                let mask = &mask[from..from + N];
                let under = &mut pixels[to..to + N];
                let row: [Color; N] = std::array::from_fn(|x| blend(under[x], over[x], mask[x]));
                under.copy_from_slice(&row);
            }
        }
    }

    /// Gives each pixel the colour of the image under its centre.
    fn blit_sampled(&mut self, image: &Image, part: Rect, at: (i64, i64), options: &BlitOptions) {
        let scale = f64::from(options.scale);
        if !(scale > 0.0 && scale.is_finite() && options.angle.is_finite()) {
            return;
        }
        let (sin, cos) = sin_cos(options.angle.into());
        let (width, height) = (f64::from(part.width), f64::from(part.height));
        let half = (width * scale / 2.0, height * scale / 2.0);
        let centre = (at.0 as f64 + half.0, at.1 as f64 + half.1);
        let around =
            |centre: f64, reach: f64| (centre - reach - 1.0) as i64..(centre + reach + 2.0) as i64;
        let columns = around(centre.0, half.0 * cos.abs() + half.1 * sin.abs());
        let rows = around(centre.1, half.0 * sin.abs() + half.1 * cos.abs());
        let columns = overlap(columns, &self.columns());
        let rows = overlap(rows, &self.rows());
        let texel = |along: f64, size: i32, flip: bool| {
            let along = along / scale;
            let inside = along >= 0.0 && along < f64::from(size);
            inside.then(|| if flip { size - 1 - along as i32 } else { along as i32 })
        };

        if options.angle == 0.0 {
            let across = |x| texel((x - at.0) as f64 + 0.5, part.width, options.flip_x);
            let columns: Vec<_> = columns.filter_map(|x| Some((x, part.x + across(x)?))).collect();
            for y in rows {
                if let Some(v) = texel((y - at.1) as f64 + 0.5, part.height, options.flip_y) {
                    for &(x, u) in &columns {
                        self.put_texel(x, y, image.get(u, part.y + v), options);
                    }
                }
            }
            return;
        }
        for y in rows {
            for x in columns.clone() {
                let (dx, dy) = (x as f64 + 0.5 - centre.0, y as f64 + 0.5 - centre.1);
                let u = texel(dx * cos + dy * sin + half.0, part.width, options.flip_x);
                let v = texel(dy * cos - dx * sin + half.1, part.height, options.flip_y);
                if let (Some(u), Some(v)) = (u, v) {
                    self.put_texel(x, y, image.get(part.x + u, part.y + v), options);
                }
            }
        }
    }

    #[inline(always)]
    fn put_texel(&mut self, x: i64, y: i64, texel: Option<Color>, options: &BlitOptions) {
        if let Some(color) = texel {
            self.put(x, y, self.ink(options.tint.unwrap_or(color)));
        }
    }
}

/// Sine and cosine from arithmetic alone, since the platform's differ between systems and a replay
/// must not. Quarter turns are exact.
fn sin_cos(angle: f64) -> (f64, f64) {
    let quarters = (angle % (4.0 * FRAC_PI_2)) / FRAC_PI_2;
    let rest = (quarters - quarters.round()) * FRAC_PI_2;
    let rest = if rest.abs() < 1e-5 { 0.0 } else { rest };
    let series = |first: f64| {
        (0..8).rev().fold(1.0, |sum, term| {
            let n = first + 2.0 * f64::from(term);
            1.0 - sum * rest * rest / (n * (n + 1.0))
        })
    };
    let (sin, cos) = (rest * series(2.0), series(1.0));
    match (quarters.round() as i32).rem_euclid(4) {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}
