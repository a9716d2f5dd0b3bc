//! Images behind handles: where each came from, and when asking again gives the same one.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cartwheel_sdk::gfx::{Color, Image, ImageId, ImageOptions};
use serde::{Deserialize, Serialize};

use super::palette::Palette;
use super::{Animation, Art, Gfx, Picture, Tag};
use crate::{Files, did_you_mean};

/// How many images a cart may hold.
pub const IMAGE_COUNT_LIMIT: usize = 4096;
/// How many pixels they may hold together.
pub const IMAGE_PIXEL_LIMIT: usize = 4 * 4096 * 4096;
/// The most palette entries that one of the player's pictures needs.
pub const PHOTO_COLORS: usize = 64;

/// What a cart can read about an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImageInfo {
    /// The width that `blit` draws: of one frame, for an Aseprite file.
    pub width: i32,
    /// The height that `blit` draws.
    pub height: i32,
    /// How many cells or frames `sprite` can draw.
    pub cells: i32,
    /// The width of one of them.
    pub cell_width: i32,
    /// The height of one of them.
    pub cell_height: i32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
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
    /// Empty while it is the target, and for a photo that has no palette entries at present.
    pub image: Arc<Image>,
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
}

impl ImageSlot {
    pub fn new(origin: Origin, image: Image, picture: Option<Arc<Picture>>) -> Self {
        let (cell_width, cell_height) = image.cell_size();
        let (width, height) = (image.width(), image.height());
        let mut slot = Self {
            origin,
            info: ImageInfo { width, height, cells: image.cells(), cell_width, cell_height },
            image: Arc::new(image),
            picture,
            drawn_into: None,
            shown: None,
            loaded: None,
            claimed: false,
            successor: None,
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
        let image = palette.admit(&picture).whole(&picture).with_cell(width, height)?;
        Ok(Self::new(Origin::File(path.into(), options.clone()), image, Some(picture)))
    }

    fn animation(&self) -> Option<&Animation> {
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

fn as_sheet(image: Image, options: &ImageOptions) -> Result<Image, String> {
    match options.cell {
        Some((width, height)) => image.with_cell(width, height),
        None => Ok(image),
    }
}

impl Gfx {
    /// The PNG or Aseprite file at `path`. The same path and options give the same image.
    pub fn image(
        &mut self,
        art: &dyn Art,
        path: &str,
        options: &ImageOptions,
    ) -> Result<ImageId, String> {
        let picture =
            art.picture(path, options.layer.as_deref()).map_err(|fault| fault.to_string())?;
        let path = Files::normalise(path)?;
        let origin = Origin::File(path.clone(), options.clone());
        let known = self.find(|slot| slot.origin == origin);
        if let Some(id) = known {
            let slot = &self.images[id.0 as usize];
            // A scratch load starts from the file, not from what the live game drew into it.
            let spoilt = self.loaded.is_none() && !slot.claimed && slot.drawn_into.is_some();
            if self.is_target(id) || (slot.is_from(&picture) && !spoilt) {
                return Ok(self.claim(id));
            }
        } else {
            self.check_room(picture.pixels().len())?;
        }
        let slot = ImageSlot::from_file(&path, options, picture, Arc::make_mut(&mut self.palette));
        Ok(self.store(known, slot.map_err(|cause| format!("{path}: {cause}"))?))
    }

    /// An image from rows of characters; see [`Image::from_text`]. The same pixels give the same
    /// image, until it is drawn into.
    pub fn image_from(
        &mut self,
        text: &str,
        colors: &[(char, Color)],
        options: &ImageOptions,
    ) -> Result<ImageId, String> {
        let image = as_sheet(Image::from_text(text, colors)?, options)?;
        let origin = Origin::Text(digest(&image));
        let clean = |slot: &ImageSlot| slot.origin == origin && slot.drawn_into.is_none();
        let known = match self.loaded {
            Some(_) => self.find(clean),
            None => self.find(|slot| clean(slot) && slot.claimed),
        };
        match known.filter(|id| self.images[id.0 as usize].successor.is_none()) {
            Some(id) => Ok(id),
            None => self.store_made(ImageSlot::new(origin, image, None)),
        }
    }

    /// A new transparent image.
    pub fn new_image(
        &mut self,
        width: i32,
        height: i32,
        options: &ImageOptions,
    ) -> Result<ImageId, String> {
        let image = as_sheet(Image::new(width, height)?, options)?;
        self.store_made(ImageSlot::new(Origin::Blank, image, None))
    }

    /// One of the player's own pictures. It takes palette entries when it is drawn, from other
    /// such pictures if need be, so a game can leaf through any number of them.
    pub fn picture(&mut self, art: &dyn Art, name: &str) -> Result<ImageId, String> {
        let (picture, origin) = (art.photo(name)?, Origin::Photo(name.into()));
        if let Some(id) = self.find(|slot| slot.origin == origin && slot.is_from(&picture)) {
            return Ok(id);
        }
        self.check_room(picture.pixels().len())?;
        let (width, height) = (picture.width(), picture.height());
        let info = ImageInfo { width, height, cells: 1, cell_width: width, cell_height: height };
        let slot = ImageSlot::new(origin, Image::default(), Some(picture));
        Ok(self.store(None, ImageSlot { info, ..slot }))
    }

    /// An image's size and cells.
    pub fn image_info(&self, id: ImageId) -> Result<ImageInfo, String> {
        Ok(self.slot(id)?.info)
    }

    /// An Aseprite file's frame times and tags.
    pub fn animation(&self, id: ImageId) -> Result<&Animation, String> {
        self.slot(id)?.animation().ok_or_else(|| "only an Aseprite file has frames and tags".into())
    }

    /// One tag of an Aseprite file.
    pub fn tag(&self, id: ImageId, name: &str) -> Result<&Tag, String> {
        let tags = &self.animation(id)?.tags;
        tags.iter().find(|tag| tag.name == name).ok_or_else(|| {
            format!("no tag \"{name}\"{}", did_you_mean(name, tags.iter().map(|tag| &tag.name)))
        })
    }

    /// The Aseprite frame that shows `frames` console frames after `tag`, or the whole file, began.
    pub fn image_frame(&self, id: ImageId, tag: Option<&str>, frames: u64) -> Result<i32, String> {
        let tag = tag.map(|name| self.tag(id, name)).transpose()?;
        Ok(self.animation(id)?.frame_at(tag, milliseconds(frames)) as i32)
    }

    #[inline]
    pub(super) fn slot(&self, id: ImageId) -> Result<&ImageSlot, String> {
        self.images.get(id.0 as usize).ok_or_else(|| "no such image".into())
    }

    #[cold]
    pub(super) fn show_photo(&mut self, id: ImageId) {
        let (index, now) = (id.0 as usize, Some(self.frame));
        Arc::make_mut(&mut self.images)[index].shown = now;
        let slot = &self.images[index];
        let waiting = slot.image.pixels().is_empty() && slot.drawn_into.is_none();
        let Some(picture) = slot.picture.clone().filter(|_| waiting) else { return };
        if self.palette.free_count() < PHOTO_COLORS {
            for other in Arc::make_mut(&mut self.images) {
                if other.is_photo() && other.shown != now && other.drawn_into.is_none() {
                    other.image = Arc::default();
                }
            }
            self.free_unused_colors();
        }
        let image = Arc::make_mut(&mut self.palette).admit(&picture).whole(&picture);
        Arc::make_mut(&mut self.images)[index].image = Arc::new(image);
    }

    fn find(&self, wanted: impl Fn(&ImageSlot) -> bool) -> Option<ImageId> {
        self.images.iter().position(wanted).map(|index| ImageId(index as u32))
    }

    /// Stores an image made by code. In a scratch load it takes the handle of the first one like
    /// it that the last load made.
    fn store_made(&mut self, new: ImageSlot) -> Result<ImageId, String> {
        let waiting = |slot: &ImageSlot| slot.loaded.is_some() && !slot.claimed;
        let like = |slot: &ImageSlot| slot.origin == new.origin && slot.info == new.info;
        let known = self.find(|slot| self.loaded.is_none() && waiting(slot) && like(slot));
        if known.is_none() {
            self.check_room(new.area())?;
        }
        Ok(self.store(known, new))
    }

    fn store(&mut self, known: Option<ImageId>, slot: ImageSlot) -> ImageId {
        let images = Arc::make_mut(&mut self.images);
        let id = known.unwrap_or(ImageId(images.len() as u32));
        match images.get_mut(id.0 as usize) {
            Some(old) => *old = slot,
            None => images.push(slot),
        }
        self.claim(id)
    }

    fn claim(&mut self, id: ImageId) -> ImageId {
        if self.loaded.is_none() {
            Arc::make_mut(&mut self.images)[id.0 as usize].claimed = true;
        }
        id
    }

    fn check_room(&self, pixels: usize) -> Result<(), String> {
        let advice = "make each image once, not every frame";
        if self.images.len() >= IMAGE_COUNT_LIMIT {
            return Err(format!("a cart may hold {IMAGE_COUNT_LIMIT} images; {advice}"));
        }
        if self.images.iter().map(ImageSlot::area).sum::<usize>() + pixels > IMAGE_PIXEL_LIMIT {
            return Err(format!("a cart's images may hold {IMAGE_PIXEL_LIMIT} pixels; {advice}"));
        }
        Ok(())
    }
}

pub(super) fn milliseconds(frames: u64) -> u64 {
    frames.saturating_mul(1000) / 60
}
