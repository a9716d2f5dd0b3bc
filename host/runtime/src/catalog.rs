//! The carts that the console can offer: those in `./carts`, the user's, and its own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwheel_core::{Edition, Fault, Files, Manifest, did_you_mean};
use cartwheel_formats::paths::{MAIN, belongs, extension};

use crate::cart::Source;
use crate::photos::Photos;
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
            belongs(path.rsplit('/').next().unwrap_or(path), linked.is_some())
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
    /// Whether another cart in the list has the same id or title.
    pub has_twin: bool,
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

    /// The shipped carts, and those in these folders.
    pub fn of_folders(shipped: Vec<Shipped>, folders: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { shipped: shipped.into(), folders: folders.into_iter().collect() }
    }

    /// Every cart: the shipped ones in their order, then the rest by name.
    pub fn list(&self) -> Vec<Listing> {
        let mut listings: Vec<_> = self.sources().into_iter().map(Listing::of).collect();
        // A twin of a shipped cart stands just after it.
        listings.sort_by_key(|listing| {
            let place = self.shipped.iter().position(|cart| cart.id == listing.manifest.id);
            (place.unwrap_or(usize::MAX), !listing.source.is_built_in)
        });
        let mut ids = HashMap::<String, usize>::new();
        let mut titles = HashMap::<String, usize>::new();
        for Listing { manifest, .. } in &listings {
            *ids.entry(manifest.id.clone()).or_default() += 1;
            *titles.entry(manifest.title.to_lowercase()).or_default() += 1;
        }
        for listing in &mut listings {
            let manifest = &listing.manifest;
            listing.has_twin = ids[&manifest.id] > 1 || titles[&manifest.title.to_lowercase()] > 1;
        }
        listings
    }

    /// The paths of the carts in the folders. It is cheap: compare two to notice a new cart.
    pub fn paths(&self) -> Vec<PathBuf> {
        let in_folder = |folder| {
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            let mut paths: Vec<_> =
                entries.map(|entry| entry.path()).filter(|path| is_cart(path)).collect();
            paths.sort();
            paths
        };
        self.folders.iter().flat_map(in_folder).collect()
    }

    /// The cart that a command line names. A bare word is a cart in the current folder before it is
    /// an id.
    pub fn find(&self, name: &str) -> Result<Source, Fault> {
        let path = Path::new(name);
        let is_bare = !name.contains(['/', '\\']) && !name.starts_with('.');
        let by_id = if is_bare { Some(self.find_id(name)) } else { None };
        match by_id {
            Some(Ok(listed)) if !is_cart(path) => Ok(listed),
            Some(Err(fault)) if !path.exists() => Err(fault),
            // The word may have been meant as the id, so it is no consent to build the folder.
            Some(Ok(listed)) if listed.path() != Source::at(path)?.path() => self.at(path),
            _ => Ok(self.adopt(Source::at(path)?)),
        }
    }

    /// The cart at a path that nobody typed, so that there is no consent to build it.
    pub fn at(&self, path: &Path) -> Result<Source, Fault> {
        Ok(Source { may_build: false, ..self.adopt(Source::at(path)?) })
    }

    /// The console's own copy of a cart.
    pub fn shipped(&self, id: &str) -> Option<Source> {
        let cart = self.shipped.iter().find(|cart| cart.id == id)?;
        let source = self.adopt(Source::memory(id, cart.files.clone()));
        Some(Source { is_built_in: true, may_build: true, ..source })
    }

    /// Tells a cart about the console's own.
    pub fn adopt(&self, source: Source) -> Source {
        let is_built_in = self.shipped.iter().any(|cart| cart.id == source.name)
            && source.path().is_some_and(is_in_checkout);
        Source { shipped: self.shipped.clone(), is_built_in, ..source }
    }

    fn find_id(&self, id: &str) -> Result<Source, Fault> {
        let mut ids = Vec::new();
        let mut found = Vec::new();
        for source in self.sources() {
            let files = source.read().ok();
            let manifest = manifest_of(&source, files.as_ref());
            if manifest.id == id {
                found.push((files.is_some_and(|files| source.needs_build(&files)), source));
            }
            ids.push(manifest.id);
        }
        // Among twins, the first is taken that needs no build and is named for its id.
        let best =
            found.into_iter().min_by_key(|(needs_build, cart)| (*needs_build, cart.name != id));
        best.map(|(_, source)| source).ok_or_else(|| {
            let hint = did_you_mean(id, ids);
            Fault::in_file(id, format!("no cart, folder or file has this name{hint}"))
        })
    }

    fn sources(&self) -> Vec<Source> {
        let mut sources: Vec<_> =
            self.paths().iter().filter_map(|path| self.at(path).ok()).collect();
        for cart in self.shipped.iter() {
            if !sources.iter().any(|source| source.is_built_in && source.name == cart.id) {
                sources.extend(self.shipped(cart.id));
            }
        }
        sources
    }
}

fn is_cart(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let holds = |file: &&str| path.join(file).is_file();
    !name.starts_with('.')
        && ([MAIN, "Cargo.toml", "cart.toml"].iter().any(holds)
            || path.is_file() && matches!(&*extension(&name), "lua" | "cart" | "zip"))
}

/// Whether a folder is one of the `carts` of Cartwheel's own source, and the console was started
/// within that source. Such a folder is the built-in cart, open for editing.
fn is_in_checkout(folder: &Path) -> bool {
    let carts = folder.parent().filter(|carts| carts.ends_with("carts"));
    let Some(root) = carts.and_then(Path::parent) else { return false };
    let here = std::fs::canonicalize(".").unwrap_or_default();
    here.starts_with(root) && root.join("host/app/Cargo.toml").is_file()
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
            has_twin: false,
            source,
        }
    }
}

fn manifest_of(source: &Source, files: Option<&Files>) -> Manifest {
    let read = files.and_then(|files| source.manifest(files).ok());
    read.or_else(|| source.manifest(&Files::default()).ok()).unwrap_or_default()
}
