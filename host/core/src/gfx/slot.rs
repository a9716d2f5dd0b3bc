//! One image behind a handle: its pixels, where they came from, and what a reload needs to know.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cartwheel_sdk::gfx::{Image, ImageId, ImageOptions};

use super::palette::{Matches, Palette};
use super::{Animation, ImageInfo, Picture};

#[derive(Clone, PartialEq)]
pub(super) enum Origin {
    File(String, ImageOptions),
    Photo(String),
    /// Rows of characters, by the digest of what they made.
    Text(u64),
    Blank,
}

#[derive(Clone)]
pub(super) struct ImageSlot {
    pub origin: Origin,
    /// Empty while it is the target or asleep.
    pub image: Arc<Image>,
    pub matches: Matches,
    pub info: ImageInfo,
    /// What a file or photo was made from.
    pub picture: Option<Arc<Picture>>,
    /// The frame in which it was last the target.
    pub drawn_into: Option<u64>,
    /// The frame in which a photo was last drawn.
    pub shown: Option<u64>,
    /// Its digest as the last load left it, if that load asked for it.
    pub loaded: Option<u64>,
    /// Whether the load in progress has asked for it.
    pub claimed: bool,
    /// The image that an edit put in its place, which it goes on copying.
    pub successor: Option<ImageId>,
    /// Whether a load asked for it, and a later one did not. It is freed once the cart lets go of it.
    pub is_dropped: bool,
}

impl ImageSlot {
    pub fn new(origin: Origin, image: Image, picture: Option<Arc<Picture>>) -> Self {
        let (cell_width, cell_height) = image.cell_size();
        let (width, height) = (image.width(), image.height());
        let mut slot = Self {
            origin,
            info: ImageInfo { width, height, cells: image.cells(), cell_width, cell_height },
            image: Arc::new(image),
            matches: Matches::default(),
            picture,
            drawn_into: None,
            shown: None,
            loaded: None,
            claimed: false,
            successor: None,
            is_dropped: false,
        };
        if slot.is_animated() {
            slot.info.height = cell_height;
        }
        slot
    }

    /// A slot for a file's picture, with its colours in `palette`.
    pub fn from_file(
        path: &str,
        options: &ImageOptions,
        picture: Arc<Picture>,
        palette: &mut Palette,
    ) -> Result<Self, String> {
        let frames = picture.animation().map_or(1, |animation| animation.durations.len() as i32);
        let frame = (picture.width(), picture.height() / frames.max(1));
        let (width, height) = options.cell.unwrap_or(frame);
        if frames > 1 && (width, height) != frame {
            return Err(format!("its cells are its {frames} frames, so it takes no cell size"));
        }
        let mapping = palette.admit(&picture);
        let image = mapping.whole(&picture).with_cell(width, height)?;
        let slot = Self::new(Origin::File(path.into(), options.clone()), image, Some(picture));
        Ok(Self { matches: palette.matches([&mapping]), ..slot })
    }

    /// Gives up its palette entries until it is next drawn, if its picture can restore it.
    pub fn sleep(&mut self) {
        if self.picture.is_some() && self.drawn_into.is_none() {
            self.image = Default::default();
            self.matches = Matches::default();
        }
    }

    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.image.pixels().is_empty() && self.drawn_into.is_none()
    }

    pub fn wake(&mut self, palette: &mut Palette) {
        let Some(picture) = &self.picture else { return };
        let mapping = palette.admit(picture);
        let image = mapping.whole(picture).with_cell(self.info.cell_width, self.info.cell_height);
        self.image = Arc::new(image.unwrap_or_default());
        self.matches = palette.matches([&mapping]);
    }

    pub fn animation(&self) -> Option<&Animation> {
        self.picture.as_ref()?.animation()
    }

    #[inline]
    pub fn is_animated(&self) -> bool {
        self.info.cells > 1 && self.animation().is_some_and(|frames| frames.durations.len() > 1)
    }

    #[inline]
    pub fn is_photo(&self) -> bool {
        matches!(self.origin, Origin::Photo(_))
    }

    pub fn is_from(&self, picture: &Picture) -> bool {
        self.picture.as_ref().is_some_and(|own| own.digest() == picture.digest())
    }

    pub fn area(&self) -> usize {
        let whole = self.info.width as usize * self.info.height as usize;
        self.picture.as_ref().map_or(whole, |picture| picture.pixels().len())
    }
}

pub(super) fn digest(image: &Image) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    image.hash(&mut hasher);
    hasher.finish()
}
