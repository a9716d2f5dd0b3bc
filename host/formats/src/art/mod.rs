//! A cart's art files, decoded when first asked for: pictures, Tiled maps and fonts.

mod aseprite;
mod bitmap;
mod blend;
mod fit;
pub(crate) mod fonts;
mod frames;
mod gif;
#[cfg(feature = "large-decoders")]
mod jpeg;
mod palette;
pub mod tiled;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

use cartwheel_core::common::{digest, lock};
use cartwheel_core::gfx::{Art, FontSource, IMAGE_PIXEL_LIMIT, MapFile, Picture, TileSource};
use cartwheel_core::{Blocks, Fault, Files};
use cartwheel_sdk::gfx::{ImageOptions, Typeface};

pub use bitmap::{FORMATS, decode_picture, encode_png};
pub use fit::fit;

use crate::paths::{self, Asset};

/// The most pixels and cells that one version of a cart may have decoded, since a small file can
/// unpack to a vast one. It leaves room for maps and fonts beside a full set of images.
const DECODED_LIMIT: usize = IMAGE_PIXEL_LIMIT + IMAGE_PIXEL_LIMIT / 2;

type Cache<Key, T> = Mutex<BTreeMap<Key, Result<T, Fault>>>;
/// Things that some version of a cart still holds, by a digest of what they were decoded from.
type Decoded<T> = Mutex<BTreeMap<u64, Weak<T>>>;

/// The player's own pictures.
pub trait Album: Send + Sync {
    /// The picture with this name, fitted to the screen, or a message for the player.
    fn picture(&self, name: &str) -> Result<Arc<Picture>, String>;

    /// Whether [`Album::picture`] has yet to read and decode this one.
    fn is_unread(&self, name: &str) -> bool;
}

/// The art of one version of a cart.
pub struct Library {
    files: Files,
    photos: Arc<dyn Album>,
    /// By path, layer and whether their indexes are kept.
    pictures: Cache<(String, Option<String>, bool), Arc<Picture>>,
    maps: Cache<String, Arc<MapFile>>,
    /// By path and size.
    fonts: Cache<(String, Option<i32>), FontSource>,
    palettes: Cache<String, Vec<u32>>,
    shared: Mutex<tiled::Shared>,
    /// The pixels and cells in the pictures and maps.
    decoded: AtomicUsize,
}

impl Library {
    /// A library of `files`. Nothing is decoded yet.
    pub fn new(files: Files, photos: Arc<dyn Album>) -> Self {
        Self {
            files,
            photos,
            pictures: Cache::default(),
            maps: Cache::default(),
            fonts: Cache::default(),
            palettes: Cache::default(),
            shared: Mutex::default(),
            decoded: AtomicUsize::new(0),
        }
    }

    /// The file's own path and its contents.
    fn read(&self, path: &str, asset: Asset) -> Result<(String, &Arc<[u8]>), Fault> {
        let bytes = paths::read(&self.files, path, asset).map_err(Fault::new)?;
        Ok((Files::normalise(path).map_err(Fault::new)?, bytes))
    }

    fn check_room(&self) -> Result<(), String> {
        if self.decoded.load(Ordering::Relaxed) >= DECODED_LIMIT {
            return Err(format!("a cart's art may hold {DECODED_LIMIT} pixels and cells in all"));
        }
        Ok(())
    }

    fn count(&self, pixels: usize) {
        self.decoded.fetch_add(pixels, Ordering::Relaxed);
    }
}

impl Art for Library {
    fn picture(&self, path: &str, options: &ImageOptions) -> Result<Arc<Picture>, Fault> {
        let (path, bytes) = self.read(path, Asset::Picture)?;
        let load = || {
            self.check_room()?;
            decode_once(bytes, options).inspect(|picture| self.count(picture.pixels().len()))
        };
        let key = (path.clone(), options.layer.clone(), options.indexed);
        let mut pictures = lock(&self.pictures);
        let entry = pictures.entry(key.clone());
        let picture =
            entry.or_insert_with(|| load().map_err(|cause| Fault::in_file(&path, cause))).clone();
        // A cart could try any number of wrong layer names, so those faults are not kept.
        if picture.is_err() && options.layer.is_some() {
            pictures.remove(&key);
        }
        picture
    }

    fn map(&self, path: &str) -> Result<Arc<MapFile>, Fault> {
        let (path, _) = self.read(path, Asset::Map)?;
        let load = || {
            self.check_room().map_err(|cause| Fault::in_file(&path, cause))?;
            let (map, size) = tiled::load(self, &path)?;
            self.count(size);
            Ok(Arc::new(map))
        };
        lock(&self.maps).entry(path.clone()).or_insert_with(load).clone()
    }

    fn font(&self, path: &str, size: Option<i32>) -> Result<FontSource, Fault> {
        static DECODED: Decoded<Typeface> = Mutex::new(BTreeMap::new());
        let (path, bytes) = self.read(path, Asset::Font)?;
        let load = || {
            if fonts::is_font(bytes) {
                let key = digest((bytes, size));
                let face = shared(&DECODED, key, || fonts::decode(&path, bytes, size))?;
                return Ok(FontSource::File(face, key));
            }
            if matches!(paths::extension(&path).as_str(), "ttf" | "otf" | "ttc" | "bdf") {
                return Err(Fault::in_file(&path, "it is not a TTF, OTF or BDF font"));
            }
            if size.is_some() {
                return Err(Fault::in_file(&path, "a sheet of letters takes a cell, not a size"));
            }
            self.picture(&path, &ImageOptions::default()).map(FontSource::Sheet)
        };
        lock(&self.fonts).entry((path.clone(), size)).or_insert_with(load).clone()
    }

    fn palette(&self, path: &str) -> Result<Vec<u32>, Fault> {
        let (path, bytes) = self.read(path, Asset::Palette)?;
        let load = || palette::decode(&path, bytes);
        lock(&self.palettes).entry(path.clone()).or_insert_with(load).clone()
    }

    fn photo(&self, name: &str) -> Result<Arc<Picture>, String> {
        self.photos.picture(name)
    }

    fn is_photo_unread(&self, name: &str) -> bool {
        self.photos.is_unread(name)
    }

    fn list_blocks(&self, blocks: &mut Blocks) {
        for picture in lock(&self.pictures).values().flatten() {
            blocks.add(picture, size_of_val(picture.pixels()));
        }
        for map in lock(&self.maps).values().flatten() {
            for grid in map.layers.iter().filter_map(|layer| layer.grid.as_ref()) {
                blocks.add(grid, grid.bytes_after(usize::MAX));
            }
            for (_, sheet) in &map.tilesets {
                blocks.add(sheet, sheet.tiles.len() * size_of::<TileSource>());
                for picture in &sheet.pictures {
                    blocks.add(picture, size_of_val(picture.pixels()));
                }
            }
        }
    }
}

/// Decodes something unless it is decoded already. Every save makes a new library, so without this
/// each would decode, and history would keep, its own copy of every picture and font.
fn shared<T, E>(
    known: &Decoded<T>,
    key: u64,
    decode: impl FnOnce() -> Result<T, E>,
) -> Result<Arc<T>, E> {
    if let Some(decoded) = lock(known).get(&key).and_then(Weak::upgrade) {
        return Ok(decoded);
    }
    let decoded = Arc::new(decode()?);
    let mut known = lock(known);
    // Sweeping each time would take a long while with thousands of pictures.
    if known.len().is_multiple_of(256) {
        known.retain(|_, other| other.strong_count() > 0);
    }
    known.insert(key, Arc::downgrade(&decoded));
    Ok(decoded)
}

/// A picture in any format, which is told by its contents.
pub fn decode_once(bytes: &[u8], options: &ImageOptions) -> Result<Arc<Picture>, String> {
    static DECODED: Decoded<Picture> = Mutex::new(BTreeMap::new());
    shared(&DECODED, digest((bytes, &options.layer, options.indexed)), || {
        if aseprite::is_aseprite(bytes) {
            aseprite::decode(bytes, options)
        } else if options.layer.is_some() {
            Err("only an Aseprite file has layers".into())
        } else if gif::is_gif(bytes) {
            gif::decode(bytes, options.indexed)
        } else if options.indexed {
            bitmap::decode_indexed(bytes)
        } else {
            decode_picture(bytes)
        }
    })
}
