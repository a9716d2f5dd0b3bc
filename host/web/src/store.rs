//! The files in the page, and those dropped on it, as a [`CartStore`].

use std::io;
use std::path::{Path, PathBuf};

use cartwheel_core::{Fault, Files};
use cartwheel_runtime::memory::MemoryCarts;
use cartwheel_runtime::platform::{CartStore, Child, FileInfo, ReadSeek, Scan, Watch};

/// Everything lies in a folder that is named for the page's address. Pages on one host share their
/// storage, and that folder is what tells their carts' data apart.
pub struct PageStore {
    pub root: PathBuf,
    files: MemoryCarts,
}

impl PageStore {
    pub fn new(address: &str) -> Self {
        let address = address.strip_suffix("/index.html").unwrap_or(address);
        Self { root: Path::new("/").join(address.trim_matches('/')), files: MemoryCarts::default() }
    }
}

impl CartStore for PageStore {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.files.resolve(&self.root.join(path))
    }

    /// A path that this page does not hold may be another page's, and there is no way to look. If it
    /// were taken to be gone, a copy of its game would take over its data.
    fn info(&self, path: &Path) -> Option<FileInfo> {
        let path = self.root.join(path);
        let is_ours = ["carts", "dropped"].iter().any(|own| path.starts_with(self.root.join(own)));
        let elsewhere = FileInfo { is_folder: true, length: 0, modified: None, id: None };
        if is_ours { self.files.info(&path) } else { Some(elsewhere) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Child>> {
        self.files.list(&self.root.join(folder))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        self.files.open(&self.root.join(path))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.write(&self.root.join(path), bytes)
    }

    fn watch(&self, cart: Box<dyn Scan>, current: Result<Files, Fault>) -> Box<dyn Watch> {
        self.files.watch(cart, current)
    }
}
