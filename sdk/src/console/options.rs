//! Short ways to spell the options that Lua gives as a table.

use crate::gfx::{Align, BlitOptions, Color, Font, ImageOptions, LineOptions, Rect, TextOptions};
use crate::sound::{MusicOptions, PlayOptions, ToneOptions, Wave};

impl TextOptions {
    /// Plain text that starts at `x`.
    pub const LEFT: Self = Self {
        font: Font::Normal,
        align: Align::Left,
        scale: 1.0,
        wrap: None,
        outline: None,
        shadow: None,
    };
    /// Plain text centred on `x`.
    pub const CENTER: Self = Self { align: Align::Center, ..Self::LEFT };
    /// Plain text that ends at `x`.
    pub const RIGHT: Self = Self { align: Align::Right, ..Self::LEFT };

    /// In another font.
    pub const fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// At a multiple of the font's size.
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Broken into lines of at most `width` pixels.
    pub const fn wrap(self, width: i32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// With a border around the letters.
    pub const fn outline(self, color: Color) -> Self {
        Self { outline: Some(color), ..self }
    }

    /// With a copy below and to the right.
    pub const fn shadow(self, color: Color) -> Self {
        Self { shadow: Some(color), ..self }
    }
}

impl BlitOptions {
    /// Mirrored left to right, if `flip_x`.
    pub const fn flip_x(self, flip_x: bool) -> Self {
        Self { flip_x, ..self }
    }

    /// Mirrored top to bottom, if `flip_y`.
    pub const fn flip_y(self, flip_y: bool) -> Self {
        Self { flip_y, ..self }
    }

    /// At a multiple of the image's size.
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// With its width and height multiplied again.
    pub const fn stretch(self, scale_x: f32, scale_y: f32) -> Self {
        Self { scale_x, scale_y, ..self }
    }

    /// Only a part of the image, or of the cell.
    pub const fn source(self, x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { source: Some(Rect { x, y, width, height }), ..self }
    }

    /// With this point of it at the call's (x, y). Flipping, scaling and turning are about it.
    pub const fn origin(self, x: f32, y: f32) -> Self {
        Self { origin: Some((x, y)), ..self }
    }

    /// Turned clockwise about its centre, in radians.
    pub const fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// With every opaque pixel in one colour.
    pub const fn tint(self, color: Color) -> Self {
        Self { tint: Some(color), ..self }
    }

    /// Making the target image transparent under every opaque pixel.
    pub const fn erase(self) -> Self {
        Self { erase: true, ..self }
    }
}

impl LineOptions {
    /// A line this many pixels wide.
    pub const fn width(width: f32) -> Self {
        Self { width }
    }
}

impl MusicOptions {
    /// Fading in over this many frames, while the tune before fades out.
    pub const fn fade(self, fade: u32) -> Self {
        Self { fade, ..self }
    }

    /// At a ratio of its own volume.
    pub const fn volume(self, volume: f64) -> Self {
        Self { volume: Some(volume), ..self }
    }
}

impl PlayOptions {
    /// At a ratio of its own pitch.
    pub const fn pitch(self, pitch: f64) -> Self {
        Self { pitch, ..self }
    }

    /// At a ratio of its own volume.
    pub const fn volume(self, volume: f64) -> Self {
        Self { volume, ..self }
    }

    /// Placed from -1 (left) to 1 (right).
    pub const fn pan(self, pan: f64) -> Self {
        Self { pan, ..self }
    }

    /// Repeated until it is stopped.
    pub const fn looping(self) -> Self {
        Self { looping: true, ..self }
    }
}

impl ToneOptions {
    /// In another timbre.
    pub const fn wave(self, wave: Wave) -> Self {
        Self { wave, ..self }
    }

    /// At a ratio of the usual volume.
    pub const fn volume(self, volume: f64) -> Self {
        Self { volume, ..self }
    }
}

impl ImageOptions {
    /// A sheet whose cells are this many pixels wide and high.
    pub fn cell(width: i32, height: i32) -> Self {
        Self { cell: Some((width, height)), ..Self::default() }
    }
}
