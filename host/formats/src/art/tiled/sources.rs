//! The files behind one map: its own, its tilesets and templates, and its pictures.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_core::gfx::{Art, Picture};
use cartwheel_core::{Fault, Files};

use super::budget::Budget;
use super::element::{Element, parse_color};
use super::xml;
use cartwheel_core::common::digest;
use cartwheel_core::text;

pub struct Sources<'a> {
    files: &'a Files,
    art: &'a dyn Art,
    /// The pictures so far, by path and transparent colour.
    pictures: BTreeMap<(String, Option<u32>), Arc<Picture>>,
    /// A number that changes when any of the files does.
    pub digest: u64,
    pub budget: Budget,
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a Files, art: &'a dyn Art) -> Self {
        Self { files, art, pictures: BTreeMap::new(), digest: 0, budget: Budget::default() }
    }

    /// The root element of a file, which must be named `root`. `referrer` is the element that names
    /// the file, and is blamed if it is missing.
    pub fn read(
        &mut self,
        path: &str,
        root: &str,
        referrer: Option<&Element>,
    ) -> Result<Element, Fault> {
        let bytes = self.files.read(path).map_err(|cause| match referrer {
            Some(element) => element.fault(cause),
            None => Fault::new(cause),
        })?;
        self.digest = digest((self.digest, bytes));

        let text = text::decode(path, bytes)?;
        if text.trim_start().starts_with('{') {
            let cause = "Tiled's JSON format is not supported; save it as TMX or TSX";
            return Err(Fault::in_file(path, cause));
        }
        let element = xml::parse(path, &text, &mut self.budget)?;
        if element.name != root {
            return Err(element.fault(format!("it holds a <{}>, not a <{root}>", element.name)));
        }
        Ok(element)
    }

    /// The picture that an `<image>` names.
    pub fn picture(&mut self, image: &Element) -> Result<Arc<Picture>, Fault> {
        if image.child("data").is_some() {
            return Err(image.fault("an embedded image is not supported"));
        }
        let source = image.get("source").ok_or_else(|| image.bad_attribute("source"))?;
        let path = image.resolve(source)?;
        let transparent = match image.get("trans") {
            None | Some("") => None,
            Some(text) => Some(parse_color(text).ok_or_else(|| image.bad_attribute("trans"))?),
        };
        let key = (path, transparent);
        if let Some(picture) = self.pictures.get(&key) {
            return Ok(picture.clone());
        }

        let mut picture = self.art.picture(&key.0, None).map_err(|fault| {
            // A picture that does not exist has no file to blame.
            if fault.file.is_empty() { image.fault(fault.message) } else { fault }
        })?;
        self.digest = digest((self.digest, picture.digest()));
        if let Some(color) = transparent {
            self.budget.spend_bytes(image, size_of_val(picture.pixels()))?;
            picture = Arc::new(without_color(&picture, color));
        }
        self.pictures.insert(key, picture.clone());
        Ok(picture)
    }
}

/// A copy of a picture in which one colour is transparent.
fn without_color(picture: &Picture, color: u32) -> Picture {
    let opaque = (color << 8 | 0xFF).to_be_bytes();
    let mut rgba = picture.to_rgba();
    for pixel in rgba.as_chunks_mut().0 {
        if *pixel == opaque {
            *pixel = [0; 4];
        }
    }
    Picture::from_rgba(picture.width() as u32, &rgba, None)
}
