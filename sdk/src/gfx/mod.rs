//! The only rasteriser: a canvas of palette indexes, and the images, tiles and text drawn on it.
//!
//! Every drawing call accepts any `i32`, and costs no more than the pixels inside the clip.

mod blit;
mod canvas;
mod font;
mod image;
mod layout;
mod options;
mod palette;
mod shapes;
mod text;
mod tiles;
mod write;

pub use canvas::{Canvas, Pen};
pub use font::Typeface;
pub use image::{Image, MAX_IMAGE_SIDE, Rect};
pub use layout::{text_lines, text_size};
pub use options::{
    Align, BlitOptions, Font, FontId, FontOptions, ImageId, ImageOptions, MapId, MapOptions,
    TextOptions,
};
pub use palette::{Color, DEFAULT_PALETTE, color, faded};
pub use tiles::{Cell, Grid, Tile, Tileset};

/// The screen's width in pixels.
pub const WIDTH: i32 = 256;
/// The screen's height in pixels.
pub const HEIGHT: i32 = 224;
