//! A cart's art files, decoded when first asked for: pictures, Aseprite files and Tiled maps.

mod aseprite;
mod bitmap;
mod fit;
mod tiled;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

use cartwheel_core::gfx::{Art, IMAGE_PIXEL_LIMIT, MapFile, Picture};
use cartwheel_core::{Blocks, Fault, Files};
use cartwheel_sdk::gfx::{Cell, Rect};

pub use bitmap::{decode_png, encode_png};
pub use fit::{FORMATS, fit};

use cartwheel_core::common::{digest, lock};

/// The most pixels and cells that one version of a cart may have decoded, since a small file can
/// unpack to a vast one. It leaves room for maps and fonts beside a full set of images.
const DECODED_LIMIT: usize = IMAGE_PIXEL_LIMIT + IMAGE_PIXEL_LIMIT / 2;

type Cache<Key, T> = Mutex<BTreeMap<Key, Result<Arc<T>, Fault>>>;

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
    pictures: Cache<(String, Option<String>), Picture>,
    maps: Cache<String, MapFile>,
    /// The pixels and cells in those two.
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
            decoded: AtomicUsize::new(0),
        }
    }

    /// The file's own path, once it is known to exist.
    fn resolve(&self, path: &str) -> Result<String, Fault> {
        self.files.read(path).map_err(Fault::new)?;
        Files::normalise(path).map_err(Fault::new)
    }

    /// What `load` gave for this key, or gives now if there is room for more.
    fn cached<Key: Ord, T>(
        &self,
        cache: &Cache<Key, T>,
        key: Key,
        path: &str,
        size: fn(&T) -> usize,
        load: impl FnOnce() -> Result<Arc<T>, Fault>,
    ) -> Result<Arc<T>, Fault> {
        let load = || {
            if self.decoded.load(Ordering::Relaxed) >= DECODED_LIMIT {
                let cause =
                    format!("a cart's art may hold {DECODED_LIMIT} pixels and cells in all");
                return Err(Fault::in_file(path, cause));
            }
            let art = load()?;
            self.decoded.fetch_add(size(&art), Ordering::Relaxed);
            Ok(art)
        };
        lock(cache).entry(key).or_insert_with(load).clone()
    }
}

impl Art for Library {
    fn picture(&self, path: &str, layer: Option<&str>) -> Result<Arc<Picture>, Fault> {
        let path = self.resolve(path)?;
        let key = (path.clone(), layer.map(str::to_owned));
        let size = |picture: &Picture| picture.pixels().len();
        let picture = self.cached(&self.pictures, key.clone(), &path, size, || {
            let bytes = self.files.read(&path).map_err(Fault::new)?;
            decode_once(bytes, layer).map_err(|cause| Fault::in_file(&path, cause))
        });
        // A cart could try any number of wrong layer names, so those faults are not kept.
        if picture.is_err() && layer.is_some() {
            lock(&self.pictures).remove(&key);
        }
        picture
    }

    fn map(&self, path: &str) -> Result<Arc<MapFile>, Fault> {
        let path = self.resolve(path)?;
        self.cached(&self.maps, path.clone(), &path, map_size, || {
            tiled::load(&self.files, self, &path).map(Arc::new)
        })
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
                blocks.add(grid, area(grid.area()) * size_of::<Cell>());
            }
        }
    }
}

fn area(rect: Rect) -> usize {
    rect.width as usize * rect.height as usize
}

/// What a map counts for against [`DECODED_LIMIT`]: its cells, its tiles, and the pixels that it
/// will copy from its pictures.
fn map_size(map: &MapFile) -> usize {
    // The record of a tile takes as much memory as this many decoded pixels.
    const TILE_RECORD: usize = 64;
    let mut cells = 0;
    let mut pixels = 0;
    for layer in &map.layers {
        if let Some(grid) = &layer.grid {
            cells += area(grid.area());
        }
        if let Some(picture) = &layer.picture {
            pixels += area(picture.bounds());
        }
    }
    for tile in &map.tiles {
        if let Some((_, part)) = tile.part {
            pixels += area(part);
        }
    }
    // A copied pixel takes half the memory of a decoded one.
    cells + pixels / 2 + map.tiles.len() * TILE_RECORD
}

/// Decodes a picture unless the same bytes are decoded already. Every save makes a new library, so
/// without this each would decode, and history would keep, its own copy of every picture.
fn decode_once(bytes: &[u8], layer: Option<&str>) -> Result<Arc<Picture>, String> {
    static DECODED: Mutex<BTreeMap<u64, Weak<Picture>>> = Mutex::new(BTreeMap::new());
    let key = digest((bytes, layer));
    if let Some(picture) = lock(&DECODED).get(&key).and_then(Weak::upgrade) {
        return Ok(picture);
    }
    let picture = if aseprite::is_aseprite(bytes) {
        Arc::new(aseprite::decode(bytes, layer)?)
    } else if layer.is_some() {
        return Err("only an Aseprite file has layers".into());
    } else {
        Arc::new(decode_png(bytes)?)
    };
    let mut decoded = lock(&DECODED);
    decoded.retain(|_, picture| picture.strong_count() > 0);
    decoded.insert(key, Arc::downgrade(&picture));
    Ok(picture)
}
