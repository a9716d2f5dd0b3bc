//! The canvas: an image, and the state that drawing on it obeys.

use std::ops::Range;

use super::write::{indexes, overlap};
use super::{Blender, Color, HEIGHT, Image, Pen, Rect, WIDTH};

const BAYER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/// An image being drawn on.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    pub(super) image: Image,
    pub(super) pen: Pen,
    pub(super) blender: Option<Box<Blender>>,
    /// While this is set, the image has a mask.
    pub(super) erases: bool,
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
        Self { pen: Pen::new(image.width, image.height), image, blender: None, erases: false }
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
        let old = std::mem::replace(&mut self.pen, pen.clone());
        self.pen.camera = old.camera;
        self.pen.columns = old.columns;
        self.pen.rows = old.rows;
    }

    /// Blends all drawing with what is under it, or with `None` stops. It returns the last blender.
    #[inline]
    pub fn set_blender(&mut self, blender: Option<Box<Blender>>) -> Option<Box<Blender>> {
        std::mem::replace(&mut self.blender, blender)
    }

    /// While this is on, drawing makes pixels transparent, whatever its colour.
    pub fn set_erasing(&mut self, erases: bool) {
        self.erases = erases;
        if erases {
            self.image.mask.resize(self.image.pixels.len(), 0xFF);
        }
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
        self.pen.swap(from, to);
    }

    /// Ends every swap.
    pub fn reset_swaps(&mut self) {
        self.pen.reset_swaps();
    }

    /// Draws only where a 4×4 pattern, fixed to the canvas, has a 1. The highest bit is its top
    /// left, and 0xFFFF resets it.
    pub fn pattern(&mut self, bits: u16) {
        self.pen.set_pattern(bits);
    }

    /// Draws only this share of the pixels, in an ordered pattern. 1 resets it.
    pub fn dither(&mut self, share: f32) {
        let level = (share * 16.0).round() as u8;
        self.pattern(BAYER.iter().fold(0, |bits, &rank| bits << 1 | u16::from(rank < level)));
    }

    /// Fills the whole canvas, whatever the clip, swaps, pattern and blend.
    pub fn clear(&mut self, color: Color) {
        self.image.pixels.fill(color);
        self.image.mask.clear();
        self.set_erasing(self.erases);
    }

    /// Makes the whole canvas transparent.
    pub fn erase(&mut self) {
        self.image.pixels.fill(0);
        self.image.mask.clear();
        self.image.mask.resize(self.image.pixels.len(), 0);
    }

    /// Moves each row from `top` down to the right by its offset. What leaves the clip on one side
    /// comes back on the other. The camera plays no part.
    pub fn shift_rows(&mut self, offsets: &[i32], top: i32) {
        let columns = indexes(&self.pen.columns);
        for (y, &offset) in (i64::from(top)..).zip(offsets) {
            if !self.pen.rows.contains(&y) || columns.is_empty() {
                continue;
            }
            let row = y as usize * self.image.width as usize;
            let steps = offset.rem_euclid(columns.len() as i32) as usize;
            for plane in [&mut self.image.pixels, &mut self.image.mask] {
                if let Some(run) = plane.get_mut(row + columns.start..row + columns.end) {
                    run.rotate_right(steps);
                }
            }
        }
    }

    /// The colour where `pixel` would draw, or `None` if it is transparent or off the canvas.
    #[inline]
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
        self.pen.swaps()[usize::from(color)]
    }
}
