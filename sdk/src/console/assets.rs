//! `gfx`: images, sheets and fonts.
//!
//! Loading the same thing again gives the same handle and costs little. So ask for it where it is
//! drawn, and an edit to it shows at once.

use serde::{Deserialize, Serialize};

use super::Gfx;
use crate::calls::Call;
use crate::gfx::{Font, FontOptions, ImageId, Rect};

/// An image's measurements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageInfo {
    /// In pixels: of one frame, for an Aseprite file.
    pub width: i32,
    /// In pixels.
    pub height: i32,
    /// How many cells or frames it has.
    pub cells: i32,
    /// The width of one of them.
    pub cell_width: i32,
    /// The height of one of them.
    pub cell_height: i32,
}

/// A named part of an Aseprite file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    /// Its left, in the frame's pixels.
    pub x: i32,
    /// Its top.
    pub y: i32,
    /// In pixels.
    pub width: i32,
    /// In pixels.
    pub height: i32,
    /// The middle of a nine-slice panel, from the slice's top left.
    pub center: Option<Rect>,
    /// Its pivot, from the slice's top left.
    pub pivot_x: Option<i32>,
    /// The same, downwards.
    pub pivot_y: Option<i32>,
}

impl Gfx<'_> {
    /// A font from a sheet of letters, or from a font file at its own size, for `TextOptions::font`.
    #[track_caller]
    pub fn font(&self, path: &str, options: FontOptions) -> Font {
        Font::Custom(self.link.ask(Call::Font(path.into(), (options, None))))
    }

    /// A TTF or OTF font at so many pixels to the em.
    #[track_caller]
    pub fn font_at_size(&self, path: &str, size: i32) -> Font {
        Font::Custom(self.link.ask(Call::Font(path.into(), (FontOptions::default(), Some(size)))))
    }

    /// An Aseprite slice as it is in a frame, counted from 1, unless that frame does not have it.
    #[track_caller]
    pub fn image_slice(&self, image: ImageId, name: &str, frame: i32) -> Option<Slice> {
        self.link.ask(Call::ImageSlice(image, name.into(), frame))
    }

    /// A number that changes when an image's file does, so that what was made from it can be made again.
    #[track_caller]
    pub fn image_checksum(&self, image: ImageId) -> u32 {
        self.link.ask(Call::ImageChecksum(image))
    }

    /// The names of an Aseprite file's slices.
    #[track_caller]
    pub fn image_slices(&self, image: ImageId) -> Vec<String> {
        self.link.ask(Call::ImageSlices(image))
    }

    /// The first and last frames of an Aseprite tag.
    #[track_caller]
    pub fn image_tag(&self, image: ImageId, tag: &str) -> (i32, i32) {
        self.link.ask(Call::ImageTag(image, tag.into()))
    }

    /// The names of an Aseprite file's tags.
    #[track_caller]
    pub fn image_tags(&self, image: ImageId) -> Vec<String> {
        self.link.ask(Call::ImageTags(image))
    }

    /// The Aseprite frame that shows `frames` console frames after a tag, or the whole file, began.
    #[track_caller]
    pub fn image_frame(&self, image: ImageId, tag: Option<&str>, frames: u64) -> i32 {
        self.link.ask(Call::ImageFrame(image, tag.map(Into::into), frames))
    }

    /// Draws into an image from now on, with the camera and clip reset.
    #[track_caller]
    pub fn target(&self, image: ImageId) {
        self.link.tell(Call::Target(Some(image)));
    }

    /// Draws on the screen again, with the camera and clip that it had.
    #[track_caller]
    pub fn reset_target(&self) {
        self.link.tell(Call::Target(None));
    }
}
