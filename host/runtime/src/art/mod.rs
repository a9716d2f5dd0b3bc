//! A cart's art files, decoded when first asked for: pictures, Aseprite files and Tiled maps.

mod aseprite;
mod bitmap;
mod photos;
mod tiled;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use cartwheel_core::gfx::{Art, MapFile, Picture};
use cartwheel_core::{Fault, Files};

pub use bitmap::{decode_png, encode_png};
pub use photos::{Photos, UsedPhotos};

use crate::guard::guarded;

type Cache<Key, T> = Mutex<BTreeMap<Key, Result<Arc<T>, Fault>>>;

/// The art of one version of a cart.
pub struct Library {
    files: Files,
    photos: Arc<Photos>,
    pictures: Cache<(String, Option<String>), Picture>,
    maps: Cache<String, MapFile>,
}

impl Library {
    /// A library of `files`. Nothing is decoded yet.
    pub fn new(files: Files, photos: Arc<Photos>) -> Self {
        Self { files, photos, pictures: Cache::default(), maps: Cache::default() }
    }

    /// The file's own path, once it is known to exist.
    fn resolve(&self, path: &str) -> Result<String, Fault> {
        self.files.read(path).and_then(|_| Files::normalise(path)).map_err(Fault::new)
    }
}

impl Art for Library {
    fn picture(&self, path: &str, layer: Option<&str>) -> Result<Arc<Picture>, Fault> {
        let path = self.resolve(path)?;
        cached(&self.pictures, (path.clone(), layer.map(str::to_owned)), || {
            let bytes = self.files.read(&path).map_err(Fault::new)?;
            decode_once(bytes, layer).map_err(|cause| Fault::in_file(&path, cause))
        })
    }

    fn map(&self, path: &str) -> Result<Arc<MapFile>, Fault> {
        let path = self.resolve(path)?;
        cached(&self.maps, path.clone(), || {
            let loaded = guarded(|| tiled::load(self, &path).map(Arc::new));
            loaded.unwrap_or_else(|| Err(Fault::in_file(&path, "the map is damaged")))
        })
    }

    fn photo(&self, name: &str) -> Result<Arc<Picture>, String> {
        self.photos.picture(name)
    }
}

fn cached<Key: Ord, T>(
    cache: &Cache<Key, T>,
    key: Key,
    load: impl FnOnce() -> Result<Arc<T>, Fault>,
) -> Result<Arc<T>, Fault> {
    lock(cache).entry(key).or_insert_with(load).clone()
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

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// These locks guard caches, which a panic cannot leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
