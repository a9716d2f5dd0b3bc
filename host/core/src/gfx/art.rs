//! A cart's art as it comes from files: decoded, but not yet given palette entries.

use std::sync::Arc;

use cartwheel_sdk::gfx::{Color, ImageOptions, Rect, Typeface};

use super::{Animation, MapFile};
use crate::{Blocks, Fault};

/// One version of a cart's art. Asking twice gives the same answer, and is cheap the second time. A
/// fault names no file if the file does not exist.
pub trait Art: Send + Sync {
    /// The picture at `path`, or the layer of it that `options` names.
    fn picture(&self, path: &str, options: &ImageOptions) -> Result<Arc<Picture>, Fault>;

    /// The Tiled map at `path`.
    fn map(&self, path: &str) -> Result<Arc<MapFile>, Fault>;

    /// The font at `path`, at its own size unless one is given.
    fn font(&self, path: &str, size: Option<i32>) -> Result<FontSource, Fault>;

    /// The colours of the palette file at `path`, as 0xRRGGBB.
    fn palette(&self, path: &str) -> Result<Vec<u32>, Fault>;

    /// One of the player's own pictures, at the screen's size and in at most 64 colours.
    fn photo(&self, name: &str) -> Result<Arc<Picture>, String>;

    /// Whether [`photo`](Self::photo) has yet to decode this one, which can take seconds.
    fn is_photo_unread(&self, name: &str) -> bool;

    /// Adds every picture and map that has been decoded.
    fn list_blocks(&self, blocks: &mut Blocks);
}

/// What a font is made from.
#[derive(Clone)]
pub enum FontSource {
    /// A picture of letters, which has yet to be cut up.
    Sheet(Arc<Picture>),
    /// The letters of a font file, and a number that changes when they do.
    File(Arc<Typeface>, u64),
}

/// A picture in true colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    width: i32,
    /// 0xAARRGGBB, and 0 wherever the alpha is 0.
    pixels: Vec<u32>,
    /// Each pixel's index in the file's palette, if those were asked for.
    indexes: Vec<Color>,
    animation: Option<Animation>,
    has_partial_alpha: bool,
    digest: u64,
}

/// The least alpha of a pixel that is drawn when nothing is blended.
pub(super) const OPAQUE_ENOUGH: u8 = 128;

impl Picture {
    /// A picture from rows of four bytes a pixel.
    pub fn from_rgba(width: u32, rgba: &[u8], animation: Option<Animation>) -> Self {
        let pixel = |&[r, g, b, alpha]: &[u8; 4]| {
            if alpha == 0 { 0 } else { u32::from_be_bytes([alpha, r, g, b]) }
        };
        let mut digest = xxhash_rust::xxh3::Xxh3::new();
        digest.update(format!("{width} {animation:?}").as_bytes());
        digest.update(rgba);
        let rgba = rgba.as_chunks().0;
        Self {
            width: width.max(1) as i32,
            pixels: rgba.iter().map(pixel).collect(),
            indexes: Vec::new(),
            animation,
            has_partial_alpha: rgba.iter().any(|[.., alpha]| (1..0xFF).contains(alpha)),
            digest: digest.digest(),
        }
    }

    /// The same picture with a palette index for each pixel, which is used in place of its colour.
    pub fn with_indexes(mut self, mut indexes: Vec<Color>) -> Self {
        indexes.resize(self.pixels.len(), 0);
        self.digest = xxhash_rust::xxh3::xxh3_64_with_seed(&indexes, self.digest);
        Self { indexes, ..self }
    }

    /// The rows as four bytes a pixel, each either opaque or transparent.
    pub fn to_rgba(&self) -> Vec<u8> {
        let bytes = |&pixel: &u32| opaque(pixel).map_or(0, |rgb| rgb << 8 | 0xFF).to_be_bytes();
        self.pixels.iter().flat_map(bytes).collect()
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The height in pixels, of all its frames together.
    pub fn height(&self) -> i32 {
        self.pixels.len() as i32 / self.width
    }

    /// The whole picture as a rectangle.
    pub fn bounds(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height() }
    }

    /// Every pixel in reading order, as 0xAARRGGBB.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Each pixel's index in the file's palette. It is empty unless those were asked for.
    pub(super) fn indexes(&self) -> &[Color] {
        &self.indexes
    }

    /// The colour at (x, y) as 0xRRGGBB, unless it is mostly transparent or outside.
    pub fn get(&self, x: i32, y: i32) -> Option<u32> {
        let inside = (0..self.width).contains(&x) && y >= 0;
        let at = inside.then(|| y as usize * self.width as usize + x as usize)?;
        opaque(*self.pixels.get(at)?)
    }

    /// The pixels of one row of a part that lies inside it.
    pub(super) fn row(&self, part: Rect, y: i32) -> &[u32] {
        let start = (part.y + y) as usize * self.width as usize + part.x as usize;
        &self.pixels[start..][..part.width as usize]
    }

    /// Whether some pixel is neither opaque nor transparent.
    pub(super) fn has_partial_alpha(&self) -> bool {
        self.has_partial_alpha
    }

    /// Its frames, if it came from an Aseprite or GIF file.
    pub fn animation(&self) -> Option<&Animation> {
        self.animation.as_ref()
    }

    /// A number that changes when the picture does.
    pub fn digest(&self) -> u64 {
        self.digest
    }
}

/// A pixel's colour, unless it is mostly transparent.
pub(super) fn opaque(pixel: u32) -> Option<u32> {
    (pixel >> 24 >= OPAQUE_ENOUGH.into()).then_some(pixel & 0xFF_FFFF)
}
