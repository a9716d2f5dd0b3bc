//! The only rasteriser: a canvas of palette indexes, and the images, tiles and text drawn on it.
//!
//! Every drawing call accepts any `i32`, and costs no more than the pixels inside the clip.

mod blend;
mod blit;
mod canvas;
mod cell_layout;
mod flood;
mod font;
mod grid;
mod image;
mod lanes;
mod layout;
mod options;
mod ovals;
mod palette;
mod pen;
mod placement;
mod polygons;
mod shapes;
mod steps;
mod stretch;
mod text;
mod texture;
mod tilemaps;
mod tileset;
mod turn;
mod write;

pub use blend::{Blend, BlendMode, Blender, Formula, Swatches, color_distance};
pub use canvas::Canvas;
pub use cell_layout::{CellLayout, Orientation};
pub use font::Typeface;
pub use grid::{Cell, Grid};
pub use image::{Image, MAX_IMAGE_SIDE, Rect};
pub use layout::{text_lines, text_size};
pub use options::{
    Align, BlitOptions, Font, FontId, FontOptions, ImageId, ImageOptions, LineOptions, MapId,
    MapOptions, TextOptions, TextureId, TextureOptions,
};
pub use palette::{Color, DEFAULT_PALETTE, Ink, TRANSPARENT, color, faded};
pub use pen::Pen;
pub use texture::{PlacedLayer, Texture, TextureLayer, Vertex};
pub use tileset::{Tile, Tileset, animation_step};

/// The screen's width in pixels.
pub const WIDTH: i32 = 256;
/// The screen's height in pixels.
pub const HEIGHT: i32 = 224;
