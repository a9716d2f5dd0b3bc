//! One image behind a handle: its pixels, where they came from, and what a reload needs to know.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cartwheel_sdk::gfx::{Image, ImageId, ImageOptions};

use super::art::opaque;
use super::colors::{Histogram, Style};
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
    /// A copy that keeps the picture's partial alpha, once it has been blended.
    pub with_alpha: Option<Arc<Image>>,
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
        Self {
            origin,
            info: ImageInfo { width, height, cells: image.cells(), cell_width, cell_height },
            image: Arc::new(image),
            with_alpha: None,
            matches: Matches::default(),
            picture,
            drawn_into: None,
            shown: None,
            loaded: None,
            claimed: false,
            successor: None,
            is_dropped: false,
        }
    }

    /// A slot for a file's or photo's picture. It is asleep.
    pub fn from_picture(origin: Origin, picture: Arc<Picture>) -> Result<Self, String> {
        let frames = picture.animation().map_or(1, |animation| animation.durations.len() as i32);
        let (width, height) = (picture.width(), picture.height() / frames.max(1));
        let cell = match &origin {
            Origin::File(_, ImageOptions { cell: Some(cell), .. }) => *cell,
            _ => (width, height),
        };
        if frames > 1 && cell != (width, height) {
            return Err(format!("its cells are its {frames} frames, so it takes no cell size"));
        }
        Image::check_cell((width, height), cell)?;
        let (cell_width, cell_height) = cell;
        let cells = (width / cell_width) * (picture.height() / cell_height);
        let info = ImageInfo { width, height, cells, cell_width, cell_height };
        Ok(Self { info, ..Self::new(origin, Image::default(), Some(picture)) })
    }

    /// Gives up its palette entries until it is next drawn, if its picture can restore it.
    pub fn sleep(&mut self) {
        if self.picture.is_some() && self.drawn_into.is_none() {
            self.image = Default::default();
            self.with_alpha = None;
            self.matches = Matches::default();
        }
    }

    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.image.pixels().is_empty() && self.drawn_into.is_none()
    }

    /// The colours that its picture needs entries for.
    pub fn colors(&self, style: Style) -> Histogram {
        let picture = self.picture.as_ref().filter(|picture| picture.indexes().is_empty());
        picture.map(|picture| Histogram::of(picture, style)).unwrap_or_default()
    }

    /// Makes its pixels from its picture, whose `colors` these are.
    pub fn convert(&mut self, palette: &mut Palette, colors: &Histogram, style: Style) {
        let Some(picture) = &self.picture else { return };
        let size = (picture.width(), picture.height());
        let mapping = palette.admit(colors);
        let image = match picture.indexes() {
            [] => mapping.image(picture, picture.bounds(), size, style),
            _ => indexed_image(picture, palette),
        };
        let image = image.with_cell(self.info.cell_width, self.info.cell_height);
        let image = Arc::new(image.unwrap_or_default());
        if style.keeps_alpha {
            self.with_alpha = Some(image);
        } else {
            self.image = image;
            self.matches = palette.matches(&mapping, &Matches::default());
        }
    }

    /// Whether blending it needs a copy that it does not have yet.
    #[inline]
    pub fn lacks_alpha(&self) -> bool {
        let needs_copy =
            |picture: &Picture| picture.has_partial_alpha() && picture.indexes().is_empty();
        self.with_alpha.is_none()
            && self.drawn_into.is_none()
            && self.picture.as_deref().is_some_and(needs_copy)
    }

    #[inline(always)]
    pub fn pixels(&self, blends: bool) -> &Image {
        self.with_alpha.as_ref().filter(|_| blends).unwrap_or(&self.image)
    }

    /// Notes that it is being drawn into. It is no longer its picture after that.
    pub fn begin_drawing(&mut self, frame: u64) {
        self.drawn_into = Some(frame);
        self.with_alpha = None;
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

/// A picture in its own palette indexes. An entry that has no colour yet takes the picture's.
fn indexed_image(picture: &Picture, palette: &mut Palette) -> Image {
    Image::from_fn(picture.width(), picture.height(), |x, y| {
        let at = (y * picture.width() + x) as usize;
        palette.offer(picture.indexes()[at], opaque(picture.pixels()[at])?);
        Some(picture.indexes()[at])
    })
}

pub(super) fn digest(image: &Image) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    image.hash(&mut hasher);
    hasher.finish()
}
