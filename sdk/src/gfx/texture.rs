//! Lines and triangles that take their colours from an image or a map.

use std::ops::Range;

use super::blit::Samples;
use super::polygons::triangle_rows;
use super::steps::Dots;
use super::tileset::{ReadPixel, read_slowly};
use super::write::length;
use super::{Canvas, Color, Grid, Image, Rect, Tileset};

/// 1 in the fixed-point numbers that step across a texture.
const ONE: f64 = (1u64 << 32) as f64;
/// More than the error that such a number gathers along a line. With it added, a point that should
/// be exactly on a texel's left or top edge is never just short of it.
const NUDGE: i64 = 1 << 13;

/// A pixel of the canvas, and the point of a texture that shows there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Vertex {
    pub x: i32,
    pub y: i32,
    pub u: f64,
    pub v: f64,
}

impl From<(i32, i32, f64, f64)> for Vertex {
    #[inline]
    fn from((x, y, u, v): (i32, i32, f64, f64)) -> Self {
        Self { x, y, u, v }
    }
}

/// What a textured line or triangle shows.
pub struct Texture<'a> {
    /// The pixels that it has.
    pub area: Rect,
    /// Whether it repeats outside them. Otherwise it is transparent there.
    pub wraps: bool,
    /// Bottom first.
    pub layers: &'a [PlacedLayer<'a>],
}

/// A layer, and the pixel of the texture at which its own (0, 0) is.
pub type PlacedLayer<'a> = (TextureLayer<'a>, (i32, i32));

/// One layer of a [`Texture`].
pub enum TextureLayer<'a> {
    /// An image, and whether it repeats across and down.
    Image(&'a Image, [bool; 2]),
    /// Tiles in a rectangular layout, as they look so many milliseconds into the game.
    Tiles(&'a Grid, &'a Tileset, u64),
}

/// Evenly spaced points of a texture, in fixed-point numbers from the top left of its area.
#[derive(Clone, Copy)]
struct Walk {
    start: [i64; 2],
    step: [i64; 2],
    size: [i64; 2],
    wraps: bool,
}

impl Walk {
    /// Lays one layer over some samples. `read` gives the colour and mask at a pixel of the area.
    #[inline(never)]
    fn lay(
        self,
        colors: &mut [Color],
        mask: &mut [u8],
        read: impl Fn(usize, usize) -> (Color, u8),
    ) {
        let [mut u, mut v] = self.start;
        let mut done = 0;
        while done < colors.len() {
            if self.wraps {
                u = u.rem_euclid(self.size[0]);
                v = v.rem_euclid(self.size[1]);
            }
            // Each stretch is all inside the texture or all outside, so its points need no checks.
            let (is_inside, count) = self.stretch([u, v], colors.len() - done);
            if is_inside {
                let [mut u, mut v] = [u as u64, v as u64];
                for (color, opaque) in colors[done..done + count].iter_mut().zip(&mut mask[done..])
                {
                    let (over, drawn) = read((u >> 32) as usize, (v >> 32) as usize);
                    if drawn != 0 {
                        *color = over;
                        *opaque = drawn;
                    }
                    u = u.wrapping_add_signed(self.step[0]);
                    v = v.wrapping_add_signed(self.step[1]);
                }
            }
            u = u.wrapping_add(self.step[0].wrapping_mul(count as i64));
            v = v.wrapping_add(self.step[1].wrapping_mul(count as i64));
            done += count;
        }
    }

    /// Whether a point is inside the texture, and for how many points from it that is sure to be so.
    #[inline(always)]
    fn stretch(&self, point: [i64; 2], most: usize) -> (bool, usize) {
        if (0..2).any(|axis| point[axis] as u64 >= self.size[axis] as u64) {
            return (false, 1);
        }
        let mut count = most as u64;
        for (axis, step) in self.step.into_iter().enumerate() {
            let room = if step < 0 { point[axis] } else { self.size[axis] - 1 - point[axis] };
            count = count.min(
                (room as u64).checked_div(step.unsigned_abs()).map_or(count, |steps| steps + 1),
            );
        }
        (true, count as usize)
    }

    fn lay_slowly(self, colors: &mut [Color], mask: &mut [u8], read: ReadPixel) {
        self.lay(colors, mask, |u, v| read_slowly(read, u, v));
    }
}

impl Texture<'_> {
    fn is_drawable(&self, corners: &[Vertex]) -> bool {
        let is_finite = corners.iter().all(|corner| (corner.u + corner.v).is_finite());
        is_finite && self.area.width > 0 && self.area.height > 0
    }

    /// Reads evenly spaced points into some of the samples.
    fn sample(&self, [u, v]: [f64; 2], step: [f64; 2], samples: &mut Samples, range: Range<usize>) {
        let area = self.area;
        let start = [u - f64::from(area.x), v - f64::from(area.y)];
        let walk = Walk {
            start: start.map(|along| ((along * ONE) as i64).saturating_add(NUDGE)),
            step: step.map(|step| (step * ONE) as i64),
            size: [area.width, area.height].map(|size| i64::from(size) << 32),
            wraps: self.wraps,
        };
        let (colors, mask) = samples.planes(range);
        mask.fill(0);
        for (layer, at) in self.layers {
            let shift = [i64::from(area.x) - i64::from(at.0), i64::from(area.y) - i64::from(at.1)];
            // The quick loops are for a layer that covers the area, from its own top left.
            let covers = |own: Rect, side: i64| {
                shift == [own.x, own.y].map(|cells| i64::from(cells) * side)
                    && i64::from(own.width) * side >= area.width.into()
                    && i64::from(own.height) * side >= area.height.into()
            };
            let place = |u: usize, v: usize| [u as i64 + shift[0], v as i64 + shift[1]];
            match *layer {
                TextureLayer::Image(image, _) if covers(image.bounds(), 1) => {
                    let stride = image.width as usize;
                    walk.lay(colors, mask, |u, v| image.texel(v * stride + u));
                }
                TextureLayer::Image(image, repeats) => {
                    walk.lay_slowly(colors, mask, &|u, v| repeated(image, repeats, place(u, v)));
                }
                TextureLayer::Tiles(grid, tileset, time) => {
                    let reach = tileset.reach();
                    let exact = |u, v| tileset.topmost(grid, time, place(u, v), reach);
                    match tileset.layout.cell {
                        (8, 8) if reach == 0 && covers(grid.area(), 8) => {
                            walk.lay(colors, mask, tileset.square_sampler::<8>(grid, &exact));
                        }
                        (16, 16) if reach == 0 && covers(grid.area(), 16) => {
                            walk.lay(colors, mask, tileset.square_sampler::<16>(grid, &exact));
                        }
                        _ => walk.lay_slowly(colors, mask, &exact),
                    }
                }
            }
        }
    }
}

/// The colour at a point of an image that may repeat across and down.
fn repeated(image: &Image, repeats: [bool; 2], point: [i64; 2]) -> Option<Color> {
    let size = [image.width, image.height];
    let along = |axis: usize| match repeats[axis] {
        true => Some(point[axis].checked_rem_euclid(size[axis].into())? as i32),
        false => point[axis].try_into().ok(),
    };
    image.get(along(0)?, along(1)?)
}

impl Canvas {
    /// Draws the pixels of a [`line`](Self::line), with the texture's points spaced evenly along them.
    pub fn textured_line(&mut self, texture: &Texture, ends: [Vertex; 2]) {
        let [mut top, mut bottom] = ends;
        if (bottom.y, bottom.x) < (top.y, top.x) {
            std::mem::swap(&mut top, &mut bottom);
        }
        let (x, y) = self.place(top.x, top.y);
        let dots = Dots::new((x, y), self.place(bottom.x, bottom.y), &self.pen);
        let steps = dots.steps.clone();
        let count = length(&steps);
        if count == 0 || !texture.is_drawable(&ends) {
            return;
        }
        let step = [bottom.u - top.u, bottom.v - top.v].map(|way| way / dots.length.max(1) as f64);
        let start = [top.u + step[0] * steps.start as f64, top.v + step[1] * steps.start as f64];
        let mut samples = Samples::opaque(count);
        texture.sample(start, step, &mut samples, 0..count);

        if top.y == bottom.y {
            return self.draw_block(&samples.block(x + steps.start..x + steps.end, y..y + 1, None));
        }
        let (colors, mask) = samples.planes(0..count);
        let mut index = 0;
        dots.each(|x, y| {
            if mask[index] != 0 {
                self.dot(x, y, self.ink(colors[index]));
            }
            index += 1;
        });
    }

    /// Fills the pixels of a [`triangle_fill`](Self::triangle_fill), with the texture stretched evenly
    /// between its corners. One with no area draws nothing.
    pub fn textured_triangle(&mut self, texture: &Texture, corners: [Vertex; 3]) {
        let [a, b, c] = corners;
        let side =
            |to: Vertex| [f64::from(to.x) - f64::from(a.x), f64::from(to.y) - f64::from(a.y)];
        let (ab, ac) = (side(b), side(c));
        let area = ab[0] * ac[1] - ac[0] * ab[1];
        if area == 0.0 || !texture.is_drawable(&corners) {
            return;
        }
        // How u and v change from one pixel to the next, across and down.
        let changes = [(b.u - a.u, c.u - a.u), (b.v - a.v, c.v - a.v)];
        let across = changes.map(|(to_b, to_c)| (to_b * ac[1] - to_c * ab[1]) / area);
        let down = changes.map(|(to_b, to_c)| (to_c * ab[0] - to_b * ac[0]) / area);
        let least = [a.u.min(b.u).min(c.u), a.v.min(b.v).min(c.v)];
        let most = [a.u.max(b.u).max(c.u), a.v.max(b.v).max(c.v)];

        let placed = corners.map(|corner| self.place(corner.x, corner.y));
        let clip = [self.pen.columns.clone(), self.pen.rows.clone()];
        let mut samples = Samples::opaque(length(&clip[0]));
        triangle_rows(placed, &clip[0], &clip[1], |run, y| {
            let point = |index: usize| {
                let dx = (run.start + index as i64 - placed[0].0) as f64;
                let dy = (y - placed[0].1) as f64;
                [a.u + across[0] * dx + down[0] * dy, a.v + across[1] * dx + down[1] * dy]
            };
            // A pixel on an edge can have its centre outside the triangle. It must not show what lies
            // beyond the corners, such as the next picture of a sheet.
            let mut hold = |index: usize| {
                let point = point(index);
                let held = [0, 1].map(|axis| point[axis].clamp(least[axis], most[axis]));
                if held != point {
                    texture.sample(held, [0.0; 2], &mut samples, index..index + 1);
                }
                held != point
            };
            let mut inner = 0..length(&run);
            while !inner.is_empty() && hold(inner.start) {
                inner.start += 1;
            }
            while !inner.is_empty() && hold(inner.end - 1) {
                inner.end -= 1;
            }
            texture.sample(point(inner.start), across, &mut samples, inner);
            self.draw_block(&samples.block(run, y..y + 1, None));
        });
    }
}
