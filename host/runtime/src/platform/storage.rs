//! Where the player's data is kept: saves, scores, settings, kept games, pictures and captures.

use std::any::Any;
use std::fmt;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

/// Files by key. A key is a path with `/` between its parts, such as `data/snake/scores`.
pub trait Storage: Send + Sync {
    /// A file's size in bytes, if there is such a file.
    fn size(&self, key: &str) -> Option<u64>;

    /// A file's bytes.
    fn read(&self, key: &str) -> io::Result<Vec<u8>>;

    /// The names of the files and folders in a folder, in any order.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Writes a new file, whole or not at all. If the key is taken, it writes nothing and says false.
    fn create(&self, key: &str, bytes: &[u8]) -> io::Result<bool>;

    /// Replaces a file with these bytes, or leaves it as it was. The caller holds a lock that covers it.
    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()>;

    /// Adds these bytes to the end of a file, or leaves it as it was. The caller holds a lock that covers it.
    fn append(&self, key: &str, bytes: &[u8]) -> io::Result<()>;

    /// Removes a file.
    fn remove(&self, key: &str) -> io::Result<()>;

    /// Gives a file another key in the same folder.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;

    /// Waits until no other console holds this key's lock, and holds it until the result is dropped.
    fn lock(&self, key: &str) -> io::Result<Box<dyn Any>>;

    /// Where a person would find the file.
    fn path(&self, key: &str) -> PathBuf;
}

/// The player's storage. The default is none: everything starts empty, and nothing is written.
#[derive(Clone, Default)]
pub struct Home(Option<Arc<dyn Storage>>);

impl Home {
    /// A home in this storage.
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self(Some(storage))
    }

    /// The storage, if there is any.
    pub fn storage(&self) -> Option<&Arc<dyn Storage>> {
        self.0.as_ref()
    }

    /// Where a person would find a key such as `carts` or `pictures`. It may not exist yet.
    pub fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.storage()?.path(key))
    }
}

impl fmt::Debug for Home {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Home").field(&self.path("")).finish()
    }
}
