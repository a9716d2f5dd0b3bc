//! The disk as a [`CartStore`].

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use cartwheel_core::{Fault, Files};
use cartwheel_runtime::platform::{CartStore, Child, FileInfo, ReadSeek, Scan, Watch};
use xxhash_rust::xxh3::Xxh3;

use crate::draft::write_atomically;
use crate::watcher::Watcher;

pub struct DiskCarts;

impl CartStore for DiskCarts {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        dunce::canonicalize(path)
    }

    fn info(&self, path: &Path) -> Option<FileInfo> {
        // A pipe or a device is neither, and reading one could wait for ever.
        let about = fs::metadata(path).ok().filter(|about| about.is_file() || about.is_dir())?;
        Some(FileInfo {
            is_folder: about.is_dir(),
            length: about.len(),
            modified: since_1970(about.modified()),
            id: file_id(&about),
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Child>> {
        let mut children = Vec::new();
        for entry in fs::read_dir(folder)?.flatten() {
            let is_folder = entry
                .file_type()
                .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir());
            children.push(Child { path: entry.path(), is_folder });
        }
        Ok(children)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(File::open(path)?))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_atomically(path, bytes)
    }

    fn watch(&self, cart: Box<dyn Scan>, current: Result<Files, Fault>) -> Box<dyn Watch> {
        Box::new(Watcher::start(cart, current))
    }
}

fn since_1970(time: io::Result<SystemTime>) -> Option<Duration> {
    time.ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()
}

/// The time of creation is part of it, because a deleted file's inode number is soon used again.
fn file_id(about: &Metadata) -> Option<u64> {
    let mut hasher = Xxh3::new();
    hasher.update(&since_1970(about.created())?.as_nanos().to_le_bytes());
    #[cfg(unix)]
    hasher.update(&std::os::unix::fs::MetadataExt::ino(about).to_le_bytes());
    Some(hasher.digest())
}
