//! `gfx`: shapes, text, the palette and the state that drawing obeys.

use std::fmt::Display;

use super::Link;
use crate::gfx::{self, Color, Font, TextOptions};
use crate::protocol::Call;

/// A number of pixels, of any numeric type. Fractions are floored.
pub trait Coord: Copy {
    /// The whole pixel.
    fn pixel(self) -> i32;
}

macro_rules! coords {
    ($($kind:ty)*) => {$(
        impl Coord for $kind {
            fn pixel(self) -> i32 {
                (self as f64).floor() as i32
            }
        }
    )*};
}

coords!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize f32 f64);

/// Draws on the screen, or on the image that [`Gfx::target`] named.
#[derive(Clone, Copy)]
pub struct Gfx<'a>(pub(super) Link<'a>);

impl Gfx<'_> {
    /// Fills everything with one colour.
    #[track_caller]
    pub fn clear(&self, color: Color) {
        self.0.tell(Call::Clear(color));
    }

    /// Draws one pixel.
    #[track_caller]
    pub fn pixel(&self, x: impl Coord, y: impl Coord, color: Color) {
        self.0.tell(Call::Pixel(x.pixel(), y.pixel(), color));
    }

    /// The colour of a pixel, or `None` if it is transparent or outside.
    #[track_caller]
    pub fn get(&self, x: impl Coord, y: impl Coord) -> Option<Color> {
        self.0.value(Call::Get(x.pixel(), y.pixel())).as_i64().map(|color| color as Color)
    }

    /// Draws a line that includes both ends.
    #[track_caller]
    pub fn line(
        &self,
        x0: impl Coord,
        y0: impl Coord,
        x1: impl Coord,
        y1: impl Coord,
        color: Color,
    ) {
        self.0.tell(Call::Line(x0.pixel(), y0.pixel(), x1.pixel(), y1.pixel(), color));
    }

    /// Outlines a rectangle.
    #[track_caller]
    pub fn rect(&self, x: impl Coord, y: impl Coord, w: impl Coord, h: impl Coord, color: Color) {
        self.0.tell(Call::Rect(x.pixel(), y.pixel(), w.pixel(), h.pixel(), color));
    }

    /// Fills a rectangle.
    #[track_caller]
    pub fn rect_fill(
        &self,
        x: impl Coord,
        y: impl Coord,
        w: impl Coord,
        h: impl Coord,
        color: Color,
    ) {
        self.0.tell(Call::RectFill(x.pixel(), y.pixel(), w.pixel(), h.pixel(), color));
    }

    /// Outlines a circle about its centre.
    #[track_caller]
    pub fn circle(&self, x: impl Coord, y: impl Coord, radius: impl Coord, color: Color) {
        self.0.tell(Call::Circle(x.pixel(), y.pixel(), radius.pixel(), color));
    }

    /// Fills a circle about its centre.
    #[track_caller]
    pub fn circle_fill(&self, x: impl Coord, y: impl Coord, radius: impl Coord, color: Color) {
        self.0.tell(Call::CircleFill(x.pixel(), y.pixel(), radius.pixel(), color));
    }

    /// Outlines the ellipse that fits a rectangle.
    #[track_caller]
    pub fn ellipse(
        &self,
        x: impl Coord,
        y: impl Coord,
        w: impl Coord,
        h: impl Coord,
        color: Color,
    ) {
        self.0.tell(Call::Ellipse(x.pixel(), y.pixel(), w.pixel(), h.pixel(), color));
    }

    /// Fills the ellipse that fits a rectangle.
    #[track_caller]
    pub fn ellipse_fill(
        &self,
        x: impl Coord,
        y: impl Coord,
        w: impl Coord,
        h: impl Coord,
        color: Color,
    ) {
        self.0.tell(Call::EllipseFill(x.pixel(), y.pixel(), w.pixel(), h.pixel(), color));
    }

    /// Outlines a triangle.
    #[track_caller]
    pub fn triangle(&self, corners: [(impl Coord, impl Coord); 3], color: Color) {
        self.0.tell(Call::Triangle(corners.map(|(x, y)| (x.pixel(), y.pixel())), color));
    }

    /// Fills a triangle.
    #[track_caller]
    pub fn triangle_fill(&self, corners: [(impl Coord, impl Coord); 3], color: Color) {
        self.0.tell(Call::TriangleFill(corners.map(|(x, y)| (x.pixel(), y.pixel())), color));
    }

    /// Fills the patch of one colour that holds a point.
    #[track_caller]
    pub fn flood(&self, x: impl Coord, y: impl Coord, color: Color) {
        self.0.tell(Call::Flood(x.pixel(), y.pixel(), color));
    }

    /// Draws text, with the top left of its first row at (x, y).
    #[track_caller]
    pub fn text(&self, text: impl Display, x: impl Coord, y: impl Coord, color: Color) {
        self.text_with(text, x, y, color, TextOptions::LEFT);
    }

    /// Draws text with options, such as `TextOptions::CENTER.outline(0)`.
    #[track_caller]
    pub fn text_with(
        &self,
        text: impl Display,
        x: impl Coord,
        y: impl Coord,
        color: Color,
        options: TextOptions,
    ) {
        self.0.tell(Call::Text(text.to_string(), x.pixel(), y.pixel(), color, options));
    }

    /// The width and height of text.
    #[track_caller]
    pub fn text_size(&self, text: impl Display) -> (i32, i32) {
        self.text_size_with(text, TextOptions::LEFT)
    }

    /// The width and height of text that is drawn with these options.
    #[track_caller]
    pub fn text_size_with(&self, text: impl Display, options: TextOptions) -> (i32, i32) {
        match options.font {
            Font::Custom(_) => self.0.ask(Call::TextSize(text.to_string(), options)),
            _ => gfx::text_size(&text.to_string(), &options),
        }
    }

    /// Puts the point (x, y) at the top left.
    #[track_caller]
    pub fn camera(&self, x: impl Coord, y: impl Coord) {
        self.0.tell(Call::Camera(x.pixel(), y.pixel()));
    }

    /// Puts the camera back at (0, 0).
    #[track_caller]
    pub fn reset_camera(&self) {
        self.camera(0, 0);
    }

    /// Confines drawing to a rectangle, whatever the camera.
    #[track_caller]
    pub fn clip(&self, x: impl Coord, y: impl Coord, w: impl Coord, h: impl Coord) {
        self.0.tell(Call::Clip(Some([x.pixel(), y.pixel(), w.pixel(), h.pixel()])));
    }

    /// Allows drawing everywhere.
    #[track_caller]
    pub fn reset_clip(&self) {
        self.0.tell(Call::Clip(None));
    }

    /// Draws only this share of the pixels, in an ordered pattern. 1 resets it.
    #[track_caller]
    pub fn dither(&self, share: f32) {
        self.0.tell(Call::Dither(share));
    }

    /// Draws only where a 4×4 pattern has a 1, the highest bit at the top left. 0xFFFF resets it.
    #[track_caller]
    pub fn pattern(&self, bits: u16) {
        self.0.tell(Call::Pattern(bits));
    }

    /// From now on, draws `to` wherever `from` is asked for, in images too.
    #[track_caller]
    pub fn swap(&self, from: Color, to: Color) {
        self.0.tell(Call::Swap(Some((from, to))));
    }

    /// Ends every swap.
    #[track_caller]
    pub fn reset_swaps(&self) {
        self.0.tell(Call::Swap(None));
    }

    /// A palette entry, as 0xRRGGBB.
    #[track_caller]
    pub fn palette(&self, index: Color) -> u32 {
        self.0.ask(Call::Palette(index))
    }

    /// Sets a palette entry to 0xRRGGBB.
    #[track_caller]
    pub fn set_palette(&self, index: Color, rgb: u32) {
        self.0.tell(Call::SetPalette(index, rgb));
    }

    /// The palette entry for 0xRRGGBB, which is added if it is new.
    #[track_caller]
    pub fn color(&self, rgb: u32) -> Color {
        self.0.ask(Call::Color(rgb))
    }

    /// Darkens the whole screen as it is shown: 0 not at all, and 1 to black.
    #[track_caller]
    pub fn fade(&self, amount: f32) {
        self.0.tell(Call::Fade(amount));
    }
}
