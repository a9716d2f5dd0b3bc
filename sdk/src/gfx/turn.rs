//! Images that are turned. Each pixel takes the colour under its centre.

use std::f64::consts::FRAC_PI_2;

use super::blit::{Block, Samples};
use super::placement::{Placement, around};
use super::write::length;
use super::{BlitOptions, Canvas, Color, Image};

/// 1 in the fixed-point numbers that step across the image.
const ONE: f64 = (1u64 << 32) as f64;
/// More than the error that such a number gathers in one row. Nearer than this to a texel's edge,
/// it may be on the wrong side.
const DOUBT: u32 = 1 << 16;
/// How far outside the image a row's pixels are still tried, in texels. It is less than the doubt.
const MARGIN: f64 = 4e-6;

/// A part of an image, turned.
struct Turned<'a> {
    image: &'a Image,
    at: &'a Placement,
    flips: [bool; 2],
    sin: f64,
    cos: f64,
}

impl Turned<'_> {
    /// The colour and mask under a pixel's centre. This is the rule, and stepping is a quick way to
    /// the same answer.
    #[cold]
    fn under(&self, x: i64, y: i64) -> (Color, u8) {
        let Self { at, sin, cos, .. } = *self;
        let dx = x as f64 + 0.5 - at.pivot[0];
        let dy = y as f64 + 0.5 - at.pivot[1];
        let texel = |axis: usize, turned: f64| {
            let along = (turned + at.origin[axis]) / at.scale[axis];
            let texel = (along >= 0.0 && along < at.size(axis)).then_some(along as i32)?;
            Some(if self.flips[axis] { at.size(axis) as i32 - 1 - texel } else { texel })
        };
        match (texel(0, dx * cos + dy * sin), texel(1, dy * cos - dx * sin)) {
            (Some(u), Some(v)) => {
                self.image.texel(((at.part.y + v) * self.image.width + at.part.x + u) as usize)
            }
            _ => (0, 0),
        }
    }

    /// Samples the pixels from (x, y) rightwards, all of which are over the part, or in doubt.
    #[inline(always)]
    fn sample_row(
        &self,
        (x, y): (i64, i64),
        start: [i64; 2],
        step: [i64; 2],
        planes: (&mut [Color], &mut [u8]),
    ) {
        let pixels = &self.image.pixels[..];
        let stride = i64::from(self.image.width);
        // An opaque image has no mask, so its colours are read in place of one, and then covered.
        let (mask, cover) = match self.image.mask.get(..pixels.len()) {
            Some(mask) => (mask, 0),
            None => (pixels, 0xFF),
        };
        let (colors, opaque) = planes;
        let [mut u, mut v] = start.map(|along| along.wrapping_add(DOUBT.into()));
        let mut index = 0;
        while index < colors.len().min(opaque.len()) {
            let at = ((v >> 32) * stride + (u >> 32)) as usize;
            (colors[index], opaque[index]) =
                if u as u32 >= 2 * DOUBT && v as u32 >= 2 * DOUBT && at < pixels.len() {
                    (pixels[at], mask[at] | cover)
                } else {
                    self.under(x + index as i64, y)
                };
            u = u.wrapping_add(step[0]);
            v = v.wrapping_add(step[1]);
            index += 1;
        }
    }
}

impl Canvas {
    #[inline(never)]
    pub(super) fn blit_turned(&mut self, image: &Image, at: &Placement, options: &BlitOptions) {
        let (sin, cos) = sin_cos(options.angle.into());
        let turned = Turned { image, at, flips: [options.flip_x, options.flip_y], sin, cos };
        let Placement { part, scale, pivot, origin } = *at;

        // The box around it.
        let half = [0, 1].map(|axis| at.size(axis) * scale[axis] / 2.0);
        let centre = [half[0] - origin[0], half[1] - origin[1]];
        let x = pivot[0] + centre[0] * cos - centre[1] * sin;
        let y = pivot[1] + centre[0] * sin + centre[1] * cos;
        let reach_x = half[0] * cos.abs() + half[1] * sin.abs();
        let reach_y = half[0] * sin.abs() + half[1] * cos.abs();
        let columns = around(x - reach_x, x + reach_x, &self.pen.columns);
        let rows = around(y - reach_y, y + reach_y, &self.pen.rows);
        let width = length(&columns);
        if width == 0 || rows.is_empty() {
            return;
        }

        // For u and then v: the point of the part under the box's first pixel, and how that moves
        // with each pixel across and down.
        let rate = [0, 1].map(|axis| if turned.flips[axis] { -1.0 } else { 1.0 } / scale[axis]);
        let across = [cos * rate[0], -sin * rate[1]];
        let down = [sin * rate[0], cos * rate[1]];
        let first = [0, 1].map(|axis| {
            let dx = columns.start as f64 + 0.5 - pivot[0];
            let dy = rows.start as f64 + 0.5 - pivot[1];
            let edge = if turned.flips[axis] { at.size(axis) } else { 0.0 };
            edge + origin[axis] * rate[axis] + dx * across[axis] + dy * down[axis]
        });
        let pixels_a_texel = across.map(f64::recip);
        // The edges of the part, in the order in which a row meets them.
        let edges = [0, 1].map(|axis| match across[axis].is_sign_positive() {
            true => (-MARGIN, at.size(axis) + MARGIN),
            false => (at.size(axis) + MARGIN, -MARGIN),
        });
        let step = across.map(|step| (step * ONE) as i64);
        let corner = [part.x, part.y].map(f64::from);

        let mut samples = Samples::transparent(width * length(&rows));
        for (row, y) in rows.clone().enumerate() {
            let start = [0, 1].map(|axis| first[axis] + down[axis] * row as f64);
            // How many pixels along the row it enters the part, and leaves it.
            let mut enters = 0.0;
            let mut leaves = width as f64;
            for axis in 0..2 {
                let at_edge = |edge: f64| (edge - start[axis]) * pixels_a_texel[axis];
                let (first, last) = (at_edge(edges[axis].0), at_edge(edges[axis].1));
                enters = if first > enters { first } else { enters };
                leaves = if last < leaves { last } else { leaves };
            }
            if enters >= leaves {
                continue;
            }
            let run = nearest(enters + 0.5)..nearest(leaves + 0.5).min(width as i64);
            let start = [0, 1].map(|axis| {
                nearest((corner[axis] + start[axis] + across[axis] * run.start as f64) * ONE)
            });
            let planes =
                samples.planes(row * width + run.start as usize..row * width + run.end as usize);
            turned.sample_row((columns.start + run.start, y), start, step, planes);
        }
        self.draw_block(&Block { row_step: width, ..samples.block(columns, rows, options.tint) });
    }
}

/// Rounds a number of less than 2^51, in far fewer instructions than a cast that checks its range.
#[inline(always)]
fn nearest(number: f64) -> i64 {
    // A sum of this size has no bits left for a fraction.
    const SHIFT: f64 = (3u64 << 51) as f64;
    (number + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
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
