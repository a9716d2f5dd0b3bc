//! The handles and option sets that drawing calls take.

use serde::{Deserialize, Serialize};

use super::{Color, Rect};

/// An image held by the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ImageId(pub u32);

/// A map held by the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MapId(pub u32);

/// A cart's own font, held by the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FontId(pub u32);

/// Which font text is set in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Font {
    /// Proportional, in rows of 12 pixels.
    #[default]
    Normal,
    /// 4×6, ASCII only.
    Small,
    /// One that the cart loaded. A bare canvas holds none, and uses the normal font instead.
    Custom(FontId),
}

/// Where each line of text stands about its `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    /// It starts at `x`.
    #[default]
    Left,
    /// It is centred on `x`.
    Center,
    /// It ends at `x`.
    Right,
}

/// How text is set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextOptions {
    /// The font.
    pub font: Font,
    /// Where each line stands about `x`.
    pub align: Align,
    /// The size, as a multiple of the font's own.
    pub scale: f32,
    /// The width in pixels at which lines break.
    pub wrap: Option<i32>,
    /// The colour of a border around the letters.
    pub outline: Option<Color>,
    /// The colour of a copy below and to the right.
    pub shadow: Option<Color>,
}

impl Default for TextOptions {
    fn default() -> Self {
        Self::LEFT
    }
}

/// How an image is drawn. It is flipped, then scaled from its top left, then turned about its centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BlitOptions {
    /// Mirrors left and right.
    pub flip_x: bool,
    /// Mirrors top and bottom.
    pub flip_y: bool,
    /// The size, as a multiple of the image's own.
    pub scale: f32,
    /// The width, as a multiple of what `scale` gives.
    pub scale_x: f32,
    /// The height, as a multiple of what `scale` gives.
    pub scale_y: f32,
    /// Radians clockwise.
    pub angle: f32,
    /// The part of the image, or of the cell, to draw in place of the whole.
    pub source: Option<Rect>,
    /// The point of that part which lands on (x, y). Flipping, scaling and turning are about it.
    pub origin: Option<(f32, f32)>,
    /// Paints every opaque pixel this colour.
    pub tint: Option<Color>,
    /// Makes the target transparent under every opaque pixel.
    pub erase: bool,
}

impl Default for BlitOptions {
    #[inline]
    fn default() -> Self {
        Self {
            flip_x: false,
            flip_y: false,
            scale: 1.0,
            scale_x: 1.0,
            scale_y: 1.0,
            angle: 0.0,
            source: None,
            origin: None,
            tint: None,
            erase: false,
        }
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineOptions {
    /// In pixels.
    pub width: f32,
}

impl Default for LineOptions {
    #[inline]
    fn default() -> Self {
        Self { width: 1.0 }
    }
}

/// An image or a map, as the texture of a line or triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum TextureId {
    Image(ImageId),
    Map(MapId),
}

/// How a texture is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextureOptions {
    /// Whether it repeats for ever. Otherwise it is transparent outside its edges.
    pub wrap: bool,
    /// One layer or group of a map, instead of all that are visible.
    pub layer: Option<String>,
}

/// How an image is loaded or made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageOptions {
    /// The width and height of a sheet's cells. An Aseprite file's cells are its frames.
    pub cell: Option<(i32, i32)>,
    /// One layer or group of an Aseprite file, instead of all that are visible.
    pub layer: Option<String>,
    /// Keeps the file's own palette indexes, instead of finding an entry for each colour.
    #[serde(default)]
    pub indexed: bool,
}

/// How a sheet of letters becomes a font.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FontOptions {
    /// The width and height of a letter's cell; 8×8 if not given.
    pub cell: Option<(i32, i32)>,
    /// The letters in reading order; ASCII from the space on if not given.
    pub chars: Option<String>,
    /// Trims each letter to its ink and one blank column.
    pub proportional: bool,
}

/// How a map is drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapOptions {
    /// One layer or group, instead of all that are visible.
    pub layer: Option<String>,
}
