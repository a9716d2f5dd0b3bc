//! `gfx`: images, sheets and fonts.
//!
//! Loading the same thing again gives the same handle and costs little. So ask for it where it is
//! drawn, and an edit to it shows at once.

use serde::{Deserialize, Serialize};

use super::{Coord, Gfx};
use crate::gfx::{BlitOptions, Color, Font, FontOptions, ImageId, ImageOptions};
use crate::protocol::Call;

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

impl Gfx<'_> {
    /// A PNG or Aseprite file of the cart.
    #[track_caller]
    pub fn image(&self, path: &str) -> ImageId {
        self.image_with(path, ImageOptions::default())
    }

    /// A file of the cart with options, such as `ImageOptions::cell(16, 16)` for a sheet.
    #[track_caller]
    pub fn image_with(&self, path: &str, options: ImageOptions) -> ImageId {
        self.0.ask(Call::Image(path.into(), options))
    }

    /// An image from rows of characters and each one's colour. Indentation and blank lines at the
    /// ends are dropped, and `.` is transparent.
    #[track_caller]
    pub fn image_from(&self, text: &str, colors: &[(char, Color)]) -> ImageId {
        self.image_from_with(text, colors, ImageOptions::default())
    }

    /// A sheet from rows of characters.
    #[track_caller]
    pub fn image_from_with(
        &self,
        text: &str,
        colors: &[(char, Color)],
        options: ImageOptions,
    ) -> ImageId {
        self.0.ask(Call::ImageFrom(text.into(), colors.into(), options))
    }

    /// A new, transparent image to draw into. Keep it in the cart's state.
    #[track_caller]
    pub fn new_image(&self, width: i32, height: i32) -> ImageId {
        self.new_image_with(width, height, ImageOptions::default())
    }

    /// A new, transparent sheet.
    #[track_caller]
    pub fn new_image_with(&self, width: i32, height: i32, options: ImageOptions) -> ImageId {
        self.0.ask(Call::NewImage(width, height, options))
    }

    /// One of the player's own pictures, fitted to the screen, or a message for the player.
    #[track_caller]
    pub fn picture(&self, name: &str) -> Result<ImageId, String> {
        self.0.ask(Call::Picture(name.into()))
    }

    /// A font from a sheet of letters, for `TextOptions::font`.
    #[track_caller]
    pub fn font(&self, path: &str, options: FontOptions) -> Font {
        Font::Custom(self.0.ask(Call::Font(path.into(), options)))
    }

    /// An image's measurements.
    #[track_caller]
    pub fn image_info(&self, image: ImageId) -> ImageInfo {
        self.0.ask(Call::ImageInfo(image))
    }

    /// The first and last frames of an Aseprite tag.
    #[track_caller]
    pub fn image_tag(&self, image: ImageId, tag: &str) -> (i32, i32) {
        self.0.ask(Call::ImageTag(image, tag.into()))
    }

    /// The names of an Aseprite file's tags.
    #[track_caller]
    pub fn image_tags(&self, image: ImageId) -> Vec<String> {
        self.0.ask(Call::ImageTags(image))
    }

    /// How long each frame of an Aseprite file shows, in milliseconds.
    #[track_caller]
    pub fn image_durations(&self, image: ImageId) -> Vec<u32> {
        self.0.ask(Call::ImageDurations(image))
    }

    /// The Aseprite frame that shows `frames` console frames after a tag, or the whole file, began.
    #[track_caller]
    pub fn image_frame(&self, image: ImageId, tag: Option<&str>, frames: u64) -> i32 {
        self.0.ask(Call::ImageFrame(image, tag.map(Into::into), frames))
    }

    /// Draws an image with its top left at (x, y).
    #[track_caller]
    pub fn blit(&self, image: ImageId, x: impl Coord, y: impl Coord) {
        self.blit_with(image, x, y, BlitOptions::default());
    }

    /// Draws an image with options, such as `BlitOptions::default().flip_x(true)`.
    #[track_caller]
    pub fn blit_with(&self, image: ImageId, x: impl Coord, y: impl Coord, options: BlitOptions) {
        self.0.tell(Call::Blit(image, x.pixel(), y.pixel(), options));
    }

    /// Draws a sheet's cell or an Aseprite frame, counted from 1.
    #[track_caller]
    pub fn sprite(&self, image: ImageId, index: i32, x: impl Coord, y: impl Coord) {
        self.sprite_with(image, index, x, y, BlitOptions::default());
    }

    /// Draws a cell with options.
    #[track_caller]
    pub fn sprite_with(
        &self,
        image: ImageId,
        index: i32,
        x: impl Coord,
        y: impl Coord,
        options: BlitOptions,
    ) {
        self.0.tell(Call::Sprite(image, index, x.pixel(), y.pixel(), options));
    }

    /// Draws into an image from now on, with the camera and clip reset.
    #[track_caller]
    pub fn target(&self, image: ImageId) {
        self.0.tell(Call::Target(Some(image)));
    }

    /// Makes the target image transparent.
    #[track_caller]
    pub fn erase(&self) {
        self.0.tell(Call::Erase);
    }

    /// Draws on the screen again, with the camera and clip that it had.
    #[track_caller]
    pub fn reset_target(&self) {
        self.0.tell(Call::Target(None));
    }
}
