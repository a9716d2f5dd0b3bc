//! Images behind handles: loading and making them, and when asking again gives the same one.

use std::sync::Arc;

use cartwheel_sdk::console::Slice;
use cartwheel_sdk::gfx::{Color, Image, ImageId, ImageOptions};

use super::ImageInfo;
use super::colors::Style;
use super::slot::{ImageSlot, Origin, digest};
use super::{Animation, Art, Gfx, Tag};
use crate::{Files, did_you_mean, suggest_or_list};

/// How many images a cart may hold.
const IMAGE_COUNT_LIMIT: usize = 4096;
/// How many pixels they may hold together.
pub const IMAGE_PIXEL_LIMIT: usize = 4 * 4096 * 4096;
/// The most palette entries that one of the player's pictures needs.
pub const PHOTO_COLORS: usize = 64;

fn as_sheet(image: Image, options: &ImageOptions) -> Result<Image, String> {
    match options.cell {
        Some((width, height)) => image.with_cell(width, height),
        None => Ok(image),
    }
}

impl Gfx {
    /// The picture at `path`. The same path and options give the same image.
    pub fn image(
        &mut self,
        art: &dyn Art,
        path: &str,
        options: &ImageOptions,
    ) -> Result<ImageId, String> {
        let picture = art.picture(path, options).map_err(|fault| fault.to_string())?;
        let path = Files::normalise(path)?;
        let origin = Origin::File(path.clone(), options.clone());
        let known = self.find(|slot| slot.origin == origin);
        if let Some(id) = known {
            let slot = &self.images[id.0 as usize];
            // A scratch load starts from the file, not from what the live game drew into it, and
            // from the palette as that load has set it.
            let spoilt = self.loaded.is_none()
                && !slot.claimed
                && (slot.drawn_into.is_some() || !self.palette.still_gives(&slot.matches));
            if self.is_target(id) || (slot.is_from(&picture) && !spoilt) {
                return Ok(self.claim(id));
            }
        } else {
            self.check_room(picture.pixels().len())?;
        }
        let slot = ImageSlot::from_picture(origin, picture);
        let id = self.store(known, slot.map_err(|cause| format!("{path}: {cause}"))?);
        self.convert_image(id.0 as usize, Style::PLAIN);
        Ok(id)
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
        let picture = art.photo(name)?;
        let origin = Origin::Photo(name.into());
        if let Some(id) = self.find(|slot| slot.origin == origin && slot.is_from(&picture)) {
            return Ok(id);
        }
        self.check_room(picture.pixels().len())?;
        Ok(self.store(None, ImageSlot::from_picture(origin, picture)?))
    }

    /// An image's size and cells.
    pub fn image_info(&self, id: ImageId) -> Result<ImageInfo, String> {
        Ok(self.slot(id)?.info)
    }

    /// The options of each image that the cart has loaded from the file at `path`.
    pub fn image_options(&self, path: &str) -> impl Iterator<Item = &ImageOptions> {
        let current = self.images.iter().filter(|slot| !slot.is_dropped);
        current.filter_map(move |slot| match &slot.origin {
            Origin::File(file, options) if file == path => Some(options),
            _ => None,
        })
    }

    /// An Aseprite or GIF file's frame times, tags and slices.
    pub fn animation(&self, id: ImageId) -> Result<&Animation, String> {
        self.slot(id)?.animation().ok_or_else(|| "only an Aseprite or GIF file has frames".into())
    }

    /// A number that changes when the file that an image came from does.
    pub fn image_checksum(&self, id: ImageId) -> Result<u32, String> {
        let picture = self.slot(id)?.picture.as_ref();
        Ok(picture.ok_or("only an image from a file has a checksum")?.digest() as u32)
    }

    /// One tag of an Aseprite file.
    pub fn tag(&self, id: ImageId, name: &str) -> Result<&Tag, String> {
        let tags = &self.animation(id)?.tags;
        tags.iter().find(|tag| tag.name == name).ok_or_else(|| {
            format!("no tag \"{name}\"{}", did_you_mean(name, tags.iter().map(|tag| &tag.name)))
        })
    }

    /// One slice of an Aseprite file, as it is in a frame, unless that frame does not have it.
    pub fn slice(&self, id: ImageId, name: &str, frame: i32) -> Result<Option<Slice>, String> {
        let slices = &self.animation(id)?.slices;
        let slice = slices.iter().find(|slice| slice.name == name).ok_or_else(|| {
            let hint = suggest_or_list(name, "slices", slices.iter().map(|slice| &slice.name));
            format!("no slice \"{name}\"{hint}")
        })?;
        let key = slice.keys.iter().rfind(|(first, _)| i64::from(*first) <= frame.into());
        Ok(key.and_then(|(_, slice)| *slice))
    }

    /// The frame that shows `frames` console frames after `tag`, or the whole file, began.
    pub fn image_frame(&self, id: ImageId, tag: Option<&str>, frames: u64) -> Result<i32, String> {
        let tag = tag.map(|name| self.tag(id, name)).transpose()?;
        Ok(self.animation(id)?.frame_at(tag, milliseconds(frames)) as i32)
    }

    #[inline]
    pub(super) fn slot(&self, id: ImageId) -> Result<&ImageSlot, String> {
        self.images.get(id.0 as usize).ok_or_else(|| "no such image".into())
    }

    /// Gives a sleeping image its colours. A photo may take them from those not shown in this frame.
    #[cold]
    pub(super) fn show(&mut self, id: ImageId) {
        let index = id.0 as usize;
        let now = Some(self.frame);
        Arc::make_mut(&mut self.images)[index].shown = now;
        if !self.images[index].is_asleep() {
            return;
        }
        if self.images[index].is_photo() && self.palette.free_count() < PHOTO_COLORS {
            for other in Arc::make_mut(&mut self.images) {
                if other.is_photo() && other.shown != now {
                    other.sleep();
                }
            }
            self.end_reservations();
            self.free_unused_colors();
        }
        self.convert_image(index, Style::PLAIN);
    }

    /// Gives an image the copy that is drawn while blending.
    #[cold]
    pub(super) fn add_alpha(&mut self, id: ImageId) {
        self.convert_image(id.0 as usize, Style { keeps_alpha: true, ..Style::PLAIN });
    }

    pub(super) fn convert_image(&mut self, index: usize, style: Style) {
        let colors = self.images[index].colors(style);
        if let Origin::File(path, _) = self.images[index].origin.clone() {
            self.make_room(&path, &colors);
        }
        let palette = Arc::make_mut(&mut self.palette);
        Arc::make_mut(&mut self.images)[index].convert(palette, &colors, style);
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
        // A freed image leaves an empty slot, so that the others keep their handles.
        if self.images.iter().filter(|slot| slot.area() > 0).count() >= IMAGE_COUNT_LIMIT {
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
