//! The default colours: eight ramps of four steps, dark to light.

use serde::{Deserialize, Serialize};

/// An index into the palette.
pub type Color = u8;

/// What a shape or text is drawn in: a [`Color`], or [`TRANSPARENT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ink(pub Option<Color>);

/// A colour that erases, when drawing into an image. On the screen it draws nothing.
pub const TRANSPARENT: Ink = Ink(None);

impl From<Color> for Ink {
    #[inline]
    fn from(color: Color) -> Self {
        Self(Some(color))
    }
}

/// The first 32 palette entries, as 0xRRGGBB. An index is `ramp * 4 + step`.
#[rustfmt::skip]
pub const DEFAULT_PALETTE: [u32; 32] = [
    0x000000, 0x33304a, 0x9492ad, 0xfbf7ee,
    0x4a1433, 0x9c2140, 0xe8434b, 0xff9a8b,
    0x4f2a2a, 0xa04a2c, 0xee8432, 0xffc27a,
    0x54432e, 0xb08a2e, 0xf5cf3d, 0xfff6a3,
    0x173b3a, 0x27773f, 0x5cbf48, 0xbdee7a,
    0x14344f, 0x1b7590, 0x36c5d0, 0xaaf5e6,
    0x171738, 0x2a3c8f, 0x3f7be8, 0x9cc8ff,
    0x2e1a47, 0x62309a, 0xb455d6, 0xf3aef0,
];

/// Names for the default colours. A hue's name is its vivid step: subtract 1 or 2 for the darker
/// ones, and add 1 for the light one.
pub mod color {
    use super::Color;

    /// Black.
    pub const BLACK: Color = 0;
    /// Dark slate.
    pub const SLATE: Color = 1;
    /// Mid grey.
    pub const GREY: Color = 2;
    /// Warm white.
    pub const WHITE: Color = 3;
    /// Vivid red.
    pub const RED: Color = 6;
    /// Vivid orange.
    pub const ORANGE: Color = 10;
    /// Vivid yellow.
    pub const YELLOW: Color = 14;
    /// Vivid green.
    pub const GREEN: Color = 18;
    /// Vivid cyan.
    pub const CYAN: Color = 22;
    /// Vivid blue.
    pub const BLUE: Color = 26;
    /// Vivid purple.
    pub const PURPLE: Color = 30;
}

/// `rgb` (0xRRGGBB) darkened by `fade`: 0 leaves it alone and 1 gives black.
pub fn faded(rgb: u32, fade: f32) -> u32 {
    let kept = 256 - (fade.clamp(0.0, 1.0) * 256.0) as u32;
    u32::from_be_bytes(rgb.to_be_bytes().map(|channel| (u32::from(channel) * kept / 256) as u8))
}
