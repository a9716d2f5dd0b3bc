//! Where carts, replays and dropped files are read from.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

use cartwheel_core::{Fault, Files};

/// A tree of folders and files.
pub trait CartStore: Send + Sync {
    /// The full path of something that exists, with every link followed.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    /// What is at a path, if it is a file or a folder. Links are followed.
    fn info(&self, path: &Path) -> Option<FileInfo>;

    /// What a folder holds, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<Child>>;

    /// Opens a file for reading.
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>>;

    /// Replaces a file with these bytes, or leaves it as it was. It makes the folder if need be.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Scans a cart again whenever it may have been saved. `current` is what the last scan gave.
    fn watch(&self, cart: Box<dyn Scan>, current: Result<Files, Fault>) -> Box<dyn Watch>;

    /// A file's bytes, but no more than `limit` of them.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Whether there is a file at the path.
    fn is_file(&self, path: &Path) -> bool {
        self.info(path).is_some_and(|info| !info.is_folder)
    }

    /// Whether there is a folder at the path.
    fn is_folder(&self, path: &Path) -> bool {
        self.info(path).is_some_and(|info| info.is_folder)
    }
}

/// An open file.
pub trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// What a store knows of a file or folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileInfo {
    /// Whether it is a folder.
    pub is_folder: bool,
    /// Its size in bytes.
    pub length: u64,
    /// When it was last written, as the time since 1970.
    pub modified: Option<Duration>,
    /// A number that stays the same when it is renamed, and that no other file has.
    pub id: Option<u64>,
}

/// One thing in a folder.
pub struct Child {
    /// The folder's path, with its name added.
    pub path: PathBuf,
    /// Whether it is a folder, or a link to one.
    pub is_folder: bool,
}

/// Reads one cart's files, again and again.
pub trait Scan: Send {
    /// The files as they are now.
    fn scan(&mut self) -> Result<Files, Fault>;

    /// Makes the next scan read a file even if its size and date are the same.
    fn distrust(&mut self, path: &Path);

    /// The folders that the last scan looked in, the cart's own first.
    fn folders(&self) -> &[PathBuf];
}

/// A cart that is being watched. Dropping this ends the watch.
pub trait Watch {
    /// The newest version of the files that has been saved since the last call. It never waits.
    fn newest(&mut self) -> Option<Result<Files, Fault>>;
}
