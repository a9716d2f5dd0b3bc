//! A rectangle of the picture that is moved, flipped, copied or cleared.

use cartwheel_formats::png_file::Bitmap;

use super::document::{Document, Paint};
use super::pixels::{Size, Transform, crop, points};
use crate::ui::Area;

pub struct Selection {
    pub area: Area,
    floating: Option<Floating>,
}

/// Pixels that have been moved or pasted. The picture has them at once, so that the game shows them, but
/// what they cover comes back if they move on.
struct Floating {
    pixels: Bitmap,
    under: Bitmap,
}

impl Selection {
    pub fn new(area: Area) -> Self {
        Self { area, floating: None }
    }

    /// Lays pixels over the picture from (x, y) on. It shows through those that are transparent.
    pub fn floating(document: &mut Document, pixels: Bitmap, x: i32, y: i32) -> Self {
        let area = Size::of(&pixels).at(x, y);
        let under = crop(&document.bitmap, area);
        for ((x, y), &value) in points(area).zip(&pixels.pixels) {
            if !document.is_transparent(value) {
                document.set(x, y, value);
            }
        }
        Self { area, floating: Some(Floating { pixels, under }) }
    }

    pub fn is_floating(&self) -> bool {
        self.floating.is_some()
    }

    pub fn pixels(&self, document: &Document) -> Bitmap {
        match &self.floating {
            Some(floating) => floating.pixels.clone(),
            None => crop(&document.bitmap, self.area),
        }
    }

    /// Takes its pixels out of the picture.
    pub fn clear(&mut self, document: &mut Document) {
        if let Some(floating) = self.floating.take() {
            return document.put(self.area.x, self.area.y, &floating.under);
        }
        let blank = document.value_of(Paint::TRANSPARENT);
        for (x, y) in points(self.area) {
            if document.get(x, y).is_some_and(|value| !document.is_transparent(value)) {
                document.set(x, y, blank);
            }
        }
    }

    pub fn move_to(&mut self, document: &mut Document, x: i32, y: i32) {
        if (x, y) != (self.area.x, self.area.y) {
            let pixels = self.pixels(document);
            self.clear(document);
            *self = Self::floating(document, pixels, x, y);
        }
    }

    pub fn transform(&mut self, document: &mut Document, transform: Transform) {
        let Area { x, y, .. } = self.area;
        let pixels = transform.apply(&self.pixels(document));
        if !self.is_floating() && pixels.width == self.area.width {
            return document.put(x, y, &pixels);
        }
        self.clear(document);
        *self = Self::floating(document, pixels, x, y);
    }
}
