//! A computer in memory: carts, the player's data and a terminal.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use cartwheel_runtime::cart::Source;
use cartwheel_runtime::catalog::Catalog;
use cartwheel_runtime::memory::{self, MemoryCarts, MemoryStorage};
use cartwheel_runtime::platform::{CartStore, Home, Storage};
use cartwheel_shell::{FrontEnd, Language, Terminal};

/// Paths that start with `home/` are in the player's storage. Clones share everything.
#[derive(Clone, Default)]
pub struct MemoryDesk {
    pub carts: MemoryCarts,
    pub storage: Arc<MemoryStorage>,
    pub terminal: Rc<Transcript>,
}

/// Everything that was written to the terminal.
#[derive(Default)]
pub struct Transcript(pub RefCell<String>);

impl Terminal for Transcript {
    fn print(&self, line: &str) {
        *self.0.borrow_mut() += &format!("{line}\n");
    }

    fn tell(&self, text: &str) {
        self.print(text);
    }
}

impl MemoryDesk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::default();
        for (path, text) in files {
            desk.write(path, text);
        }
        desk
    }

    pub fn path(&self, path: &str) -> PathBuf {
        Path::new("/").join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        match path.strip_prefix("home/") {
            Some(key) => self.storage.replace(key, bytes.as_ref()).unwrap(),
            None => self.carts.write(Path::new(path), bytes.as_ref()).unwrap(),
        }
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        let bytes = match path.strip_prefix("home/") {
            Some(key) => self.storage.read(key),
            None => self.carts.read(Path::new(path), usize::MAX),
        };
        bytes.unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// The carts in `carts`.
    pub fn catalog(&self) -> Catalog {
        Catalog::new(memory::platform(self.carts.clone()), Vec::new(), vec!["carts".into()])
    }

    /// The console's own carts.
    pub fn shipped(&self) -> Catalog {
        Catalog::new(self.catalog().platform, cartwheel::shipped::carts(), Vec::new())
    }

    pub fn cart(&self, path: &str) -> Source {
        Source::at(&self.catalog().platform, Path::new(path)).unwrap()
    }

    pub fn front_end(&self) -> FrontEnd {
        FrontEnd {
            catalog: self.catalog(),
            home: Home::new(self.storage.clone()),
            language: Language::English,
            is_page: false,
            terminal: self.terminal.clone(),
            recorder: None,
        }
    }
}
