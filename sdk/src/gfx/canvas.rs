//! The canvas: an image, and the state that drawing on it obeys.

use std::ops::Range;

use super::write::overlap;
use super::{Color, HEIGHT, Image, Rect, WIDTH};

pub(super) const SOLID: u16 = 0xFFFF;
const BAYER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/// The state that drawing obeys: camera, clip, colour swaps and pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pen {
    camera: (i32, i32),
    /// The clip, always inside the image. It is wider than a coordinate so that sums cannot wrap.
    pub(super) columns: Range<i64>,
    pub(super) rows: Range<i64>,
    swaps: [Color; 256],
    swapped: bool,
    pub(super) pattern: u16,
}

impl Pen {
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
    pub fn swaps(&self) -> &[Color; 256] {
        &self.swaps
    }

    /// The 4×4 pattern.
    pub fn pattern(&self) -> u16 {
        self.pattern
    }
}

/// An image being drawn on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    pub(super) image: Image,
    pub(super) pen: Pen,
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

    /// What the canvas shows, in the coordinates that drawing calls take.
    pub fn view(&self) -> Rect {
        let (x, y) = self.pen.camera;
        Rect { x, y, width: self.image().width(), height: self.image().height() }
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

    /// The colours that are drawn when these are asked for.
    #[inline(always)]
    pub(super) fn inks<const N: usize>(&self, mut colors: [Color; N]) -> [Color; N] {
        if self.pen.swapped {
            for color in colors.iter_mut() {
                *color = self.ink(*color);
            }
        }
        colors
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
}
