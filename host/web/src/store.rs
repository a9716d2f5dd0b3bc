//! The files in the page, and those dropped on it, as a [`CartStore`].

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use cartwheel_core::common::lock;
use cartwheel_core::{Fault, Files};
use cartwheel_runtime::memory::MemoryCarts;
use cartwheel_runtime::platform::{CartStore, Child, FileInfo, ReadSeek, Scan, Watch};

/// The folder of the carts that the player has made. The playground keeps what is written there.
pub const OWN_CARTS: &str = "own";

/// Everything lies in a folder that is named for the page's address. Pages on one host share their
/// storage, and that folder is what tells their carts' data apart.
pub struct PageStore {
    pub root: PathBuf,
    files: MemoryCarts,
    /// The full paths of the files that count as gone, since a cart store cannot remove one.
    removed: Mutex<Vec<PathBuf>>,
}

impl PageStore {
    pub fn new(address: &str) -> Self {
        let address = address.strip_suffix("/index.html").unwrap_or(address);
        Self {
            root: Path::new("/").join(address.trim_matches('/')),
            files: MemoryCarts::default(),
            removed: Mutex::default(),
        }
    }

    /// Writes a file that has come from the page, which therefore need not be told of it.
    pub fn put(&self, path: &Path, bytes: &[u8]) {
        let path = self.root.join(path);
        self.files.write(&path, bytes).expect("memory can be written");
        if cfg!(feature = "full") {
            lock(&self.removed).retain(|removed| *removed != path);
        }
    }

    #[cfg(feature = "full")]
    pub fn remove(&self, path: &Path) {
        // The write frees the file's bytes, and has a game that watches it look again.
        self.put(path, &[]);
        lock(&self.removed).push(self.root.join(path));
    }

    fn is_removed(&self, full_path: &Path) -> bool {
        cfg!(feature = "full") && lock(&self.removed).iter().any(|removed| removed == full_path)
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
        let is_ours =
            ["carts", "dropped", OWN_CARTS].iter().any(|own| path.starts_with(self.root.join(own)));
        let elsewhere = FileInfo { is_folder: true, length: 0, modified: None, id: None };
        if is_ours {
            self.files.info(&path).filter(|_| !self.is_removed(&path))
        } else {
            Some(elsewhere)
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Child>> {
        let mut children = self.files.list(&self.root.join(folder))?;
        children.retain(|child| !self.is_removed(&child.path));
        Ok(children)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        let path = self.root.join(path);
        if self.is_removed(&path) {
            return Err(ErrorKind::NotFound.into());
        }
        self.files.open(&path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.put(path, bytes);
        #[cfg(feature = "full")]
        {
            let inside = path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy();
            crate::page::ask(crate::page::Request::Saved(&inside), bytes);
        }
        Ok(())
    }

    fn watch(&self, cart: Box<dyn Scan>, current: Result<Files, Fault>) -> Box<dyn Watch> {
        self.files.watch(cart, current)
    }
}
