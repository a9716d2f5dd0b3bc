//! A cart's art files, decoded when first asked for: pictures, Aseprite files and Tiled maps.

mod aseprite;
mod bitmap;
mod fit;
mod tiled;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

use cartwheel_core::gfx::{Art, IMAGE_PIXEL_LIMIT, MapFile, Picture};
use cartwheel_core::{Fault, Files};
use cartwheel_sdk::gfx::Rect;

pub use bitmap::{decode_png, encode_png};
pub use fit::{FORMATS, fit};

use cartwheel_core::common::{digest, lock};

use crate::guard::guarded;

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
        let (pictures, maps, decoded) = Default::default();
        Self { files, photos, pictures, maps, decoded }
    }

    /// The file's own path, once it is known to exist.
    fn resolve(&self, path: &str) -> Result<String, Fault> {
        self.files.read(path).and_then(|_| Files::normalise(path)).map_err(Fault::new)
    }

    /// What `load` gave for this key, or gives now if there is room for more.
    fn cached<Key: Ord, T>(
        &self,
        (cache, key): (&Cache<Key, T>, Key),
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
            load().inspect(|art| _ = self.decoded.fetch_add(size(art), Ordering::Relaxed))
        };
        lock(cache).entry(key).or_insert_with(load).clone()
    }
}

impl Art for Library {
    fn picture(&self, path: &str, layer: Option<&str>) -> Result<Arc<Picture>, Fault> {
        let path = self.resolve(path)?;
        let key = (path.clone(), layer.map(str::to_owned));
        let size = |picture: &Picture| picture.pixels().len();
        let picture = self.cached((&self.pictures, key.clone()), &path, size, || {
            let bytes = self.files.read(&path).map_err(Fault::new)?;
            decode_once(bytes, layer).map_err(|cause| Fault::in_file(&path, cause))
        });
        // There is no end to the wrong names that a cart could try.
        if picture.is_err() && layer.is_some() {
            lock(&self.pictures).remove(&key);
        }
        picture
    }

    fn map(&self, path: &str) -> Result<Arc<MapFile>, Fault> {
        let path = self.resolve(path)?;
        self.cached((&self.maps, path.clone()), &path, map_size, || {
            let loaded = guarded(|| tiled::load(self, &path).map(Arc::new));
            loaded.unwrap_or_else(|| Err(Fault::in_file(&path, "the map is damaged")))
        })
    }

    fn photo(&self, name: &str) -> Result<Arc<Picture>, String> {
        self.photos.picture(name)
    }

    fn is_photo_unread(&self, name: &str) -> bool {
        self.photos.is_unread(name)
    }
}

/// A map's cells, and the pixels that it will copy from its pictures. Those take half the memory of
/// a decoded pixel, and the record of a tile far more.
fn map_size(map: &MapFile) -> usize {
    const TILE_RECORD: usize = 64;
    let area = |rect: Rect| rect.width as usize * rect.height as usize;
    let cells =
        map.layers.iter().filter_map(|layer| layer.grid.as_ref()).map(|grid| area(grid.area()));
    let pictures = map.layers.iter().filter_map(|layer| Some(layer.picture.as_ref()?.bounds()));
    let tiles = map.tiles.iter().filter_map(|tile| Some(tile.part.as_ref()?.1));
    let pixels: usize = pictures.chain(tiles).map(area).sum();
    cells.sum::<usize>() + pixels / 2 + map.tiles.len() * TILE_RECORD
}

/// Decodes a picture unless the same bytes are decoded already. Every save makes a new library, so
/// without this each would decode, and history would keep, its own copy of every picture.
fn decode_once(bytes: &[u8], layer: Option<&str>) -> Result<Arc<Picture>, String> {
    static DECODED: Mutex<BTreeMap<u64, Weak<Picture>>> = Mutex::new(BTreeMap::new());
    let key = digest((bytes, layer));
    if let Some(picture) = lock(&DECODED).get(&key).and_then(Weak::upgrade) {
        return Ok(picture);
    }
    let picture = Arc::new(match layer {
        _ if aseprite::is_aseprite(bytes) => aseprite::decode(bytes, layer)?,
        Some(_) => return Err("only an Aseprite file has layers".into()),
        None => decode_png(bytes)?,
    });
    let mut decoded = lock(&DECODED);
    decoded.retain(|_, picture| picture.strong_count() > 0);
    decoded.insert(key, Arc::downgrade(&picture));
    Ok(picture)
}
