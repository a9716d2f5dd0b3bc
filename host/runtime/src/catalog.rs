//! The carts that the console can offer: those in `./carts`, the user's, and its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwheel_core::{Edition, Fault, Files, Manifest, did_you_mean};

use crate::art::Photos;
use crate::cart::{MAIN, Source, extension, scan};
use crate::rust::Linked;
use crate::storage::Home;

/// A cart that is embedded in the console.
#[derive(Clone)]
pub struct Shipped {
    /// Its id.
    pub id: &'static str,
    /// Its files.
    pub files: Files,
    /// A Rust cart's code.
    pub linked: Option<Linked>,
}

impl Shipped {
    /// A cart made of those of these files that it would have as a folder.
    pub fn new(id: &'static str, files: &[(&str, &[u8])], linked: Option<Linked>) -> Self {
        let belongs = |(path, _): &(&str, &[u8])| {
            scan::belongs(path.rsplit('/').next().unwrap_or(path), linked.is_some())
        };
        Self { id, files: files.iter().copied().filter(belongs).collect(), linked }
    }
}

/// A cart as the launcher lists it.
#[derive(Clone)]
pub struct Listing {
    /// How to open it.
    pub source: Source,
    /// Its manifest; only its name, if that cannot be read.
    pub manifest: Manifest,
    /// Its files, rules, art and translations, or why it is broken. Its code has not been run.
    pub edition: Result<Arc<Edition>, Fault>,
    /// Whether playing it means building native code, which needs the player's consent.
    pub needs_build: bool,
}

/// Finds carts.
#[derive(Clone, Default)]
pub struct Catalog {
    shipped: Arc<[Shipped]>,
    folders: Vec<PathBuf>,
}

impl Catalog {
    /// The shipped carts, and those in `./carts` and the user's `carts`.
    pub fn new(shipped: Vec<Shipped>, home: &Home) -> Self {
        Self::of_folders(shipped, [Some("carts".into()), home.join("carts")].into_iter().flatten())
    }

    /// The shipped carts, and those in these folders. An earlier folder hides a later one's cart.
    pub fn of_folders(shipped: Vec<Shipped>, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { shipped: shipped.into(), folders: folders.into_iter().collect() }
    }

    /// Every cart: the shipped ones in their order, then the rest by name.
    pub fn list(&self) -> Vec<Listing> {
        let mut listings: Vec<Listing> = Vec::new();
        for listing in self.sources().map(Listing::of) {
            if listings.iter().all(|earlier| earlier.manifest.id != listing.manifest.id) {
                listings.push(listing);
            }
        }
        listings.sort_by_key(|listing| {
            self.shipped
                .iter()
                .position(|cart| cart.id == listing.manifest.id)
                .unwrap_or(usize::MAX)
        });
        listings
    }

    /// The paths of the carts in the folders. It is cheap: compare two to notice a new cart.
    pub fn paths(&self) -> Vec<PathBuf> {
        let is_cart = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let holds = |file: &&str| path.join(file).is_file();
            !name.starts_with('.')
                && ([MAIN, "Cargo.toml", "cart.toml"].iter().any(holds)
                    || path.is_file() && matches!(&*extension(&name), "lua" | "cart" | "zip"))
        };
        let in_folder = |folder| {
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_cart).collect();
            paths.sort();
            paths
        };
        self.folders.iter().flat_map(in_folder).collect()
    }

    /// The cart that a command line names. A bare word is an id before it is a folder.
    pub fn find(&self, name: &str) -> Result<Source, Fault> {
        let bare = !name.contains(['/', '\\']) && !name.starts_with('.');
        let mut ids = Vec::new();
        for source in self.sources().take_while(|_| bare) {
            let id = manifest_of(&source, source.read().as_ref().ok()).id;
            if id == name {
                return Ok(source);
            }
            ids.push(id);
        }
        if bare && !Path::new(name).exists() {
            let hint = did_you_mean(name, ids);
            return Err(Fault::in_file(
                name,
                format!("no cart, folder or file has this name{hint}"),
            ));
        }
        self.at(Path::new(name))
    }

    /// The cart at a path.
    pub fn at(&self, path: &Path) -> Result<Source, Fault> {
        Ok(Source { shipped: self.shipped.clone(), ..Source::at(path)? })
    }

    /// The console's own copy of a cart.
    pub fn shipped(&self, id: &str) -> Option<Source> {
        let cart = self.shipped.iter().find(|cart| cart.id == id)?;
        Some(Source { shipped: self.shipped.clone(), ..Source::memory(id, cart.files.clone()) })
    }

    fn sources(&self) -> impl Iterator<Item = Source> {
        let on_disk = self.paths().into_iter().filter_map(|path| self.at(&path).ok());
        on_disk.chain(self.shipped.iter().filter_map(|cart| self.shipped(cart.id)))
    }
}

impl Listing {
    /// Reads a cart for listing.
    pub fn of(source: Source) -> Self {
        let files = source.read();
        Self {
            manifest: manifest_of(&source, files.as_ref().ok()),
            needs_build: files.as_ref().is_ok_and(|files| source.needs_build(files)),
            edition: files
                .and_then(|files| source.edition(files, Arc::new(Photos::new(None))))
                .map(Arc::new),
            source,
        }
    }
}

fn manifest_of(source: &Source, files: Option<&Files>) -> Manifest {
    let read = files.and_then(|files| source.manifest(files).ok());
    read.or_else(|| source.manifest(&Files::default()).ok()).unwrap_or_default()
}
