//! The canvas: an image, the state that drawing obeys, and the writes that all drawing ends in.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Color, HEIGHT, Image, WIDTH};

const SOLID: u16 = 0xFFFF;
const BAYER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/// The state that drawing obeys: camera, clip, colour swaps and pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pen {
    camera: (i32, i32),
    /// The clip, always inside the image. It is wider than a coordinate so that sums cannot wrap.
    columns: Range<i64>,
    rows: Range<i64>,
    #[serde(serialize_with = "write_swaps", deserialize_with = "read_swaps")]
    swaps: [Color; 256],
    swapped: bool,
    pattern: u16,
}

fn write_swaps<S: Serializer>(swaps: &[Color; 256], serializer: S) -> Result<S::Ok, S::Error> {
    swaps[..].serialize(serializer)
}

fn read_swaps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Color; 256], D::Error> {
    let swaps = Vec::deserialize(deserializer)?;
    swaps.try_into().map_err(|_| de::Error::custom("there must be 256 swaps"))
}

/// An image being drawn on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    pub(super) image: Image,
    pen: Pen,
}

impl Default for Canvas {
    /// A black canvas of the screen's size.
    fn default() -> Self {
        Self::new(WIDTH, HEIGHT)
    }
}

impl Canvas {
    /// An opaque canvas of colour 0.
    pub fn new(width: i32, height: i32) -> Self {
        let pixels = vec![0; width.max(0) as usize * height.max(0) as usize];
        Self::from_image(Image::from_pixels(width, pixels))
    }

    /// A canvas that draws on `image`. What is drawn becomes opaque.
    pub fn from_image(image: Image) -> Self {
        let pen = Pen {
            camera: (0, 0),
            columns: 0..image.width.into(),
            rows: 0..image.height.into(),
            swaps: std::array::from_fn(|index| index as Color),
            swapped: false,
            pattern: SOLID,
        };
        Self { image, pen }
    }

    /// What has been drawn.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// What has been drawn, without the canvas.
    pub fn into_image(self) -> Image {
        self.image
    }

    /// Every pixel in reading order.
    pub fn pixels(&self) -> &[Color] {
        &self.image.pixels
    }

    /// The camera, clip, swaps and pattern.
    pub fn pen(&self) -> &Pen {
        &self.pen
    }

    /// Takes the camera, clip, swaps and pattern of `pen`.
    pub fn set_pen(&mut self, pen: &Pen) {
        self.pen = pen.clone();
        self.set_clip(pen.columns.clone(), pen.rows.clone());
    }

    /// Takes only the swaps and pattern of `pen`.
    pub fn set_brush(&mut self, pen: &Pen) {
        let Pen { swaps, swapped, pattern, .. } = *pen;
        self.pen = Pen { swaps, swapped, pattern, ..self.pen.clone() };
    }

    /// Puts the point (x, y) at the top left. (0, 0) resets it.
    pub fn camera(&mut self, x: i32, y: i32) {
        self.pen.camera = (x, y);
    }

    /// Confines drawing to a rectangle of the canvas, whatever the camera.
    pub fn clip(&mut self, x: i32, y: i32, width: i32, height: i32) {
        let (x, y) = (i64::from(x), i64::from(y));
        self.set_clip(x..x + i64::from(width), y..y + i64::from(height));
    }

    /// Allows drawing everywhere.
    pub fn reset_clip(&mut self) {
        self.set_clip(0..i64::MAX, 0..i64::MAX);
    }

    fn set_clip(&mut self, columns: Range<i64>, rows: Range<i64>) {
        self.pen.columns = overlap(columns, &(0..self.image.width.into()));
        self.pen.rows = overlap(rows, &(0..self.image.height.into()));
    }

    /// From now on, draws `to` wherever `from` is asked for, in images too.
    pub fn swap(&mut self, from: Color, to: Color) {
        self.pen.swaps[usize::from(from)] = to;
        self.pen.swapped |= from != to;
    }

    /// Ends every swap.
    pub fn reset_swaps(&mut self) {
        self.pen.swaps = std::array::from_fn(|index| index as Color);
        self.pen.swapped = false;
    }

    /// Draws only where a 4×4 pattern, fixed to the canvas, has a 1. The highest bit is its top
    /// left, and 0xFFFF resets it.
    pub fn pattern(&mut self, bits: u16) {
        self.pen.pattern = bits;
    }

    /// Draws only this share of the pixels, in an ordered pattern. 1 resets it.
    pub fn dither(&mut self, share: f32) {
        let level = (share * 16.0).round() as u8;
        self.pattern(BAYER.iter().fold(0, |bits, &rank| bits << 1 | u16::from(rank < level)));
    }

    /// Fills the whole canvas, whatever the clip, swaps and pattern.
    pub fn clear(&mut self, color: Color) {
        self.image.pixels.fill(color);
        self.image.mask.clear();
    }

    /// Makes the whole canvas transparent.
    pub fn erase(&mut self) {
        self.clear(0);
        self.image.mask.resize(self.image.pixels.len(), 0);
    }

    /// Draws one pixel.
    #[inline]
    pub fn pixel(&mut self, x: i32, y: i32, color: Color) {
        let (x, y) = self.place(x, y);
        self.plot(x, y, self.ink(color));
    }

    /// The colour where `pixel` would draw, or `None` if it is transparent or off the canvas.
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        let (x, y) = self.place(x, y);
        self.image.get(x.try_into().ok()?, y.try_into().ok()?)
    }

    /// Where the camera puts a point.
    #[inline]
    pub(super) fn place(&self, x: i32, y: i32) -> (i64, i64) {
        let (left, top) = self.pen.camera;
        (i64::from(x) - i64::from(left), i64::from(y) - i64::from(top))
    }

    /// The colour that is drawn when `color` is asked for.
    #[inline]
    pub(super) fn ink(&self, color: Color) -> Color {
        self.pen.swaps[usize::from(color)]
    }

    /// The columns inside the clip.
    #[inline]
    pub(super) fn columns(&self) -> Range<i64> {
        self.pen.columns.clone()
    }

    /// The rows inside the clip.
    #[inline]
    pub(super) fn rows(&self) -> Range<i64> {
        self.pen.rows.clone()
    }

    /// Whether drawing a pixel is only a store: there is no pattern, and no mask to keep.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.pen.pattern == SOLID && self.image.mask.is_empty()
    }

    /// Whether an image's pixels can be copied as they are.
    #[inline]
    pub(super) fn copies(&self) -> bool {
        self.is_plain() && !self.pen.swapped
    }

    /// The index of a pixel that is on the canvas.
    #[inline]
    pub(super) fn offset(&self, x: i64, y: i64) -> usize {
        (y * i64::from(self.image.width) + x) as usize
    }

    /// Draws `ink` at a placed point, if the clip allows.
    #[inline]
    pub(super) fn plot(&mut self, x: i64, y: i64, ink: Color) {
        if self.pen.columns.contains(&x) && self.pen.rows.contains(&y) {
            self.put(x, y, ink);
        }
    }

    /// Draws `ink` at a point inside the clip, if the pattern allows.
    #[inline]
    pub(super) fn put(&mut self, x: i64, y: i64, ink: Color) {
        if self.pen.pattern == SOLID || self.pen.pattern << ((y & 3) * 4 + (x & 3)) >= 0x8000 {
            let at = self.offset(x, y);
            self.image.pixels[at] = ink;
            if let Some(mask) = self.image.mask.get_mut(at) {
                *mask = 0xFF;
            }
        }
    }

    /// Fills the part of a placed rectangle that is inside the clip.
    #[inline]
    pub(super) fn fill(&mut self, columns: Range<i64>, rows: Range<i64>, ink: Color) {
        let (columns, rows) = (overlap(columns, &self.pen.columns), overlap(rows, &self.pen.rows));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        if !self.is_plain() {
            return self.fill_patterned(columns, rows, ink);
        }
        let (stride, width) = (self.image.width as usize, length(&columns));
        let start = self.offset(columns.start, rows.start);
        for row in 0..length(&rows) {
            fill_run(&mut self.image.pixels[start + row * stride..][..width], ink);
        }
    }

    fn fill_patterned(&mut self, columns: Range<i64>, rows: Range<i64>, ink: Color) {
        for y in rows {
            let bits = self.pen.pattern << ((y & 3) * 4);
            let drawn: [u8; 16] = std::array::from_fn(|x| {
                if bits << ((columns.start + x as i64) & 3) >= 0x8000 { 0xFF } else { 0 }
            });
            let run = self.offset(columns.start, y)..self.offset(columns.end, y);
            for (plane, value) in [(&mut self.image.pixels, ink), (&mut self.image.mask, 0xFF)] {
                for chunk in plane.get_mut(run.clone()).unwrap_or_default().chunks_mut(16) {
                    for (pixel, drawn) in chunk.iter_mut().zip(drawn) {
                        *pixel = blend(*pixel, value, drawn);
                    }
                }
            }
        }
    }
}

/// The part of `range` that is within `bounds`. An empty result still lies within them.
#[inline]
pub(super) fn overlap(range: Range<i64>, bounds: &Range<i64>) -> Range<i64> {
    let start = range.start.max(bounds.start).min(bounds.end);
    start..range.end.min(bounds.end).max(start)
}

/// The length of a range that `overlap` gave.
#[inline]
pub(super) fn length(range: &Range<i64>) -> usize {
    (range.end - range.start) as usize
}

/// `over` where `mask` is 0xFF, and `under` where it is 0.
#[inline]
pub(super) fn blend(under: u8, over: u8, mask: u8) -> u8 {
    under & !mask | over & mask
}

/// Fills a run. A short one takes two overlapping stores, which is far cheaper than `memset`.
#[inline(always)]
pub(super) fn fill_run(run: &mut [Color], ink: Color) {
    #[inline(always)]
    fn ends<const N: usize>(run: &mut [Color], ink: Color) {
        let last = run.len() - N;
        run[..N].copy_from_slice(&[ink; N]);
        run[last..].copy_from_slice(&[ink; N]);
    }
    match run.len() {
        16..=32 => ends::<16>(run, ink),
        8..16 => ends::<8>(run, ink),
        4..8 => ends::<4>(run, ink),
        2..4 => ends::<2>(run, ink),
        1 => run[0] = ink,
        _ => run.fill(ink),
    }
}
