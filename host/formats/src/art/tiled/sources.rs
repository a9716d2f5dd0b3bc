//! The files behind one map: its own, its tilesets and templates, and its pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cartwheel_core::common::{digest, lock};
use cartwheel_core::gfx::{Art, Picture};
use cartwheel_core::{Fault, text};
use cartwheel_sdk::gfx::ImageOptions;

use super::budget::Budget;
use super::cells::from_base64;
use super::element::{Element, parse_color};
use super::tilesets::Tileset;
use super::{json, xml};
use crate::art::{Library, decode_once};
use crate::paths::{self, Asset};

/// What all the maps of one version of a cart share. Each key is a digest of what it was made from.
#[derive(Default)]
pub struct Shared {
    tilesets: BTreeMap<u64, Arc<Tileset>>,
    /// Pictures that are embedded in a file, or have had a colour made transparent.
    pictures: BTreeMap<u64, Arc<Picture>>,
    /// The image layers' sheets, each with a tint that it is drawn in.
    copies: BTreeSet<(u64, u32)>,
}

pub struct Sources<'a> {
    library: &'a Library,
    /// A number that changes when any of the files does.
    pub digest: u64,
    pub budget: Budget,
}

impl<'a> Sources<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, digest: 0, budget: Budget::default() }
    }

    /// The root element of a file, which must be named `root`. `referrer` is the element that names
    /// the file, and is blamed if it is missing.
    pub fn read(
        &mut self,
        path: &str,
        root: &str,
        referrer: Option<&Element>,
    ) -> Result<Element, Fault> {
        let bytes = paths::read(&self.library.files, path, Asset::Map);
        let bytes = bytes.map_err(|cause| match referrer {
            Some(element) => element.fault(cause),
            None => Fault::new(cause),
        })?;
        self.digest = digest((self.digest, bytes));

        let text = text::decode(path, bytes)?;
        let element = match text.trim_start().starts_with(['{', '[']) {
            true => json::parse(path, &text, root, &mut self.budget)?,
            false => xml::parse(path, &text, &mut self.budget)?,
        };
        if element.name != root {
            return Err(element.fault(format!("it holds a <{}>, not a <{root}>", element.name)));
        }
        Ok(element)
    }

    /// The tileset that was read under this key, or else the one that `read` gives.
    pub fn tileset(
        &mut self,
        key: u64,
        read: impl FnOnce(&mut Self) -> Result<Tileset, Fault>,
    ) -> Result<Arc<Tileset>, Fault> {
        let known = lock(&self.library.shared).tilesets.get(&key).cloned();
        let so_far = std::mem::take(&mut self.digest);
        let tileset = match known {
            Some(tileset) => tileset,
            None => {
                let tileset = Arc::new(read(self)?);
                lock(&self.library.shared).tilesets.insert(key, tileset.clone());
                tileset
            }
        };
        self.digest = digest((so_far, tileset.digest));
        Ok(tileset)
    }

    /// Whether no map so far has an image layer of this sheet in this tint.
    pub fn is_first_copy(&self, sheet: u64, tint: u32) -> bool {
        lock(&self.library.shared).copies.insert((sheet, tint))
    }

    /// The picture that an `<image>` names or holds.
    pub fn picture(&mut self, image: &Element) -> Result<Arc<Picture>, Fault> {
        let mut picture = match image.child("data") {
            Some(data) => self.made_picture(image, digest(data), || {
                let bytes = from_base64(&data.text).map_err(|_| "the picture is damaged")?;
                decode_once(&bytes, &ImageOptions::default())
            })?,
            None => {
                let path = image.resolve(image.get("source").unwrap_or_default())?;
                self.library.picture(&path, &ImageOptions::default()).map_err(|fault| {
                    // A picture that does not exist has no file to blame.
                    if fault.file.is_empty() { image.fault(fault.message) } else { fault }
                })?
            }
        };
        if let Some(text) = image.get("trans").filter(|text| !text.is_empty()) {
            let (_, color) = parse_color(text).ok_or_else(|| image.bad_attribute("trans"))?;
            let key = digest((picture.digest(), color));
            picture =
                self.made_picture(image, key, || Ok(without_color(&picture, color).into()))?;
        }
        self.digest = digest((self.digest, picture.digest()));
        Ok(picture)
    }

    fn made_picture(
        &mut self,
        image: &Element,
        key: u64,
        make: impl FnOnce() -> Result<Arc<Picture>, String>,
    ) -> Result<Arc<Picture>, Fault> {
        if let Some(picture) = lock(&self.library.shared).pictures.get(&key) {
            return Ok(picture.clone());
        }
        self.library.check_room().map_err(|cause| image.fault(cause))?;
        let picture = make().map_err(|cause| image.fault(cause))?;
        self.library.count(picture.pixels().len());
        lock(&self.library.shared).pictures.insert(key, picture.clone());
        Ok(picture)
    }
}

/// A copy of a picture in which one colour is transparent.
fn without_color(picture: &Picture, color: u32) -> Picture {
    let mut rgba = Vec::with_capacity(size_of_val(picture.pixels()));
    for &pixel in picture.pixels() {
        let kept = if pixel == 0xFF00_0000 | color { 0 } else { pixel };
        rgba.extend(kept.rotate_left(8).to_be_bytes());
    }
    Picture::from_rgba(picture.width() as u32, &rgba, picture.animation().cloned())
}
