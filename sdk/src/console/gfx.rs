//! `gfx`: coordinates, and the calls on shapes and text that need more than a message.

use std::fmt::Display;

use super::Link;
use crate::calls::Call;
use crate::gfx::{self, BlendMode, Color, Font, Ink, TextOptions};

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
pub struct Gfx<'a> {
    pub(super) link: Link<'a>,
}

impl Gfx<'_> {
    /// The colour of a pixel, or `None` if it is transparent or outside.
    #[track_caller]
    pub fn get(&self, x: impl Coord, y: impl Coord) -> Option<Color> {
        self.link.value(Call::Get(x.pixel(), y.pixel())).as_i64().map(|color| color as Color)
    }

    /// Outlines a triangle.
    #[track_caller]
    pub fn triangle(&self, corners: [(impl Coord, impl Coord); 3], color: impl Into<Ink>) {
        let [(x0, y0), (x1, y1), (x2, y2)] = corners.map(|(x, y)| (x.pixel(), y.pixel()));
        self.link.tell(Call::Triangle(x0, y0, x1, y1, x2, y2, color.into()));
    }

    /// Fills a triangle.
    #[track_caller]
    pub fn triangle_fill(&self, corners: [(impl Coord, impl Coord); 3], color: impl Into<Ink>) {
        let [(x0, y0), (x1, y1), (x2, y2)] = corners.map(|(x, y)| (x.pixel(), y.pixel()));
        self.link.tell(Call::TriangleFill(x0, y0, x1, y1, x2, y2, color.into()));
    }

    /// From now on, blends all drawing with what is under it, by an amount from 0 to 1.
    #[track_caller]
    pub fn blend(&self, mode: BlendMode, amount: f32) {
        self.link.tell(Call::Blend(Some(mode), amount));
    }

    /// Ends blending.
    #[track_caller]
    pub fn reset_blend(&self) {
        self.link.tell(Call::Blend(None, 0.0));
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
            Font::Custom(_) => self.link.ask(Call::TextSize(text.to_string(), options)),
            _ => gfx::text_size(&text.to_string(), &options),
        }
    }
}
