//! The carts on offer. They are read in the background, and again whenever their folders change.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use cartwheel_core::{Fault, Files, Manifest, Translation};
use cartwheel_formats::art::decode_once;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::{Catalog, Listing};
use cartwheel_runtime::data::Glance;
use cartwheel_runtime::platform::Background;
use cartwheel_sdk::gfx::ImageOptions;

use super::scenery::COVER;
use crate::picture::Picture;
use crate::screens::Records;
use crate::words::Language;

/// Frames between two looks for a change.
const LOOK_EVERY: u64 = 30;

/// What the launcher knows of a cart.
pub struct Cartridge {
    pub source: Source,
    pub manifest: Manifest,
    pub cover: Option<Picture>,
    /// Why it does not play.
    pub fault: Option<Fault>,
    pub needs_build: bool,
    /// Whether another cart on the shelf has the same id or title.
    pub has_twin: bool,
    /// The name of its folder or file, unless it is built in.
    pub whereabouts: Option<String>,
    translations: BTreeMap<String, Translation>,
}

impl Cartridge {
    fn of(listing: Listing) -> Self {
        Self {
            cover: listing.cover.and_then(|bytes| cover(&bytes)),
            translations: listing.translations,
            whereabouts: whereabouts(&listing.source),
            fault: listing.fault,
            source: listing.source,
            manifest: listing.manifest,
            needs_build: listing.needs_build,
            has_twin: listing.has_twin,
        }
    }

    /// What finds this cart on the shelf again.
    pub fn key(&self) -> String {
        match self.source.path() {
            Some(path) if self.has_twin && !self.source.is_built_in => {
                path.to_string_lossy().into()
            }
            _ => self.manifest.id.clone(),
        }
    }

    /// What the player has done in it, for the screens of scores and medals.
    pub fn records(&self, glance: &Glance, language: Language) -> Records {
        Records {
            source: self.source.clone(),
            manifest: self.manifest.clone(),
            translation: self.translations.get(language.code()).cloned().unwrap_or_default(),
            scores: glance.scores.clone(),
            replays: glance.replays.clone(),
        }
    }

    /// The cart's English text in a language.
    pub fn say<'a>(&'a self, language: Language, text: &'a str) -> &'a str {
        self.translations.get(language.code()).map_or(text, |words| words.translate(text))
    }
}

/// A cart's cover, at the size that the launcher shows it.
pub fn cover(file: &[u8]) -> Option<Picture> {
    let art = decode_once(file, &ImageOptions::default()).ok()?;
    Some(Picture::from_art(&art).resized(COVER.0, COVER.1))
}

/// A game's icon, 64 pixels square: its cover, or else the console's own.
pub fn icon_of(manifest: &Manifest, files: &Files) -> Picture {
    let file = manifest.cover.as_ref().and_then(|path| files.read(path).ok());
    let Some(cover) = file.and_then(|file| cover(file)) else { return super::icon() };
    let (width, height) = COVER;
    let mut icon = Picture { width, height: width, rgba: vec![0; (width * width * 4) as usize] };
    icon.paste(&cover, 0, (width - height) / 2);
    icon
}

/// One in the current folder's `carts` is shown with that, since the data folder's `carts` may hold
/// another of the same name.
fn whereabouts(cart: &Source) -> Option<String> {
    let path = cart.path().filter(|_| !cart.is_built_in)?;
    let name = path.file_name()?.to_string_lossy();
    let local = cart.platform.store.resolve(Path::new("carts"));
    let is_local = local.is_ok_and(|local| path.starts_with(local));
    Some(if is_local { format!("./carts/{name}") } else { name.into_owned() })
}

/// The source of fresh lists.
pub struct Shelf {
    /// Replies with the carts if they have changed.
    looks: Background<(), Option<Vec<Cartridge>>>,
    frames: u64,
}

impl Shelf {
    pub fn watch(catalog: Catalog) -> Self {
        let tasks = catalog.platform.tasks.clone();
        let mut known = None;
        let look = move |_| {
            let now = Some(catalog.fingerprint());
            if now == known {
                return None;
            }
            known = now;
            Some(catalog.list().into_iter().map(Cartridge::of).collect())
        };
        let mut looks = Background::start(&*tasks, Duration::ZERO, move || look);
        looks.ask(());
        Self { looks, frames: 0 }
    }

    /// The carts, if they have changed. Call it in every frame. The first call waits for them.
    pub fn news(&mut self) -> Option<Vec<Cartridge>> {
        self.frames += 1;
        if self.frames == 1 {
            return self.looks.wait()?;
        }
        if self.frames.is_multiple_of(LOOK_EVERY) && !self.looks.is_busy() {
            self.looks.ask(());
        }
        self.looks.poll()?
    }
}
