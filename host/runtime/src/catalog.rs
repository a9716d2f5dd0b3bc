//! The carts that the console can offer: those in `./carts`, the user's, and its own.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwheel_core::{Fault, Files, Manifest, Translation, did_you_mean};
use cartwheel_formats::paths::{CARGO_MANIFEST, MAIN, extension};
use cartwheel_formats::{language, rules};

use crate::cart::{Location, Source};
use crate::platform::{FileInfo, Platform, Shipped};

/// A cart as the launcher lists it.
#[derive(Clone)]
pub struct Listing {
    /// How to open it.
    pub source: Source,
    /// Its manifest; only its name, if that cannot be read.
    pub manifest: Manifest,
    /// The file that its manifest names as the cover.
    pub cover: Option<Arc<[u8]>>,
    /// Its text in other languages.
    pub translations: BTreeMap<String, Translation>,
    /// What is wrong with the few files that have been read.
    pub fault: Option<Fault>,
    /// Whether playing it means building native code, which needs the player's consent.
    pub needs_build: bool,
    /// Whether another cart in the list has the same id or title.
    pub has_twin: bool,
}

/// Finds carts.
#[derive(Clone)]
pub struct Catalog {
    /// The system that they are read from.
    pub platform: Platform,
    shipped: Arc<[Shipped]>,
    folders: Vec<PathBuf>,
}

impl Catalog {
    /// The shipped carts, and those in these folders.
    pub fn new(platform: Platform, shipped: Vec<Shipped>, folders: Vec<PathBuf>) -> Self {
        Self { platform, shipped: shipped.into(), folders }
    }

    /// The folder that a new cart of the player's goes into, which is the last one.
    pub fn own_folder(&self) -> Option<&Path> {
        self.folders.last().map(PathBuf::as_path)
    }

    /// A catalog with no carts.
    pub fn empty(platform: &Platform) -> Self {
        Self::new(platform.clone(), Vec::new(), Vec::new())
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

    /// What is known of each cart, and of each thing at the top of its folder. It is cheap: compare
    /// two to notice that the list may have changed.
    pub fn fingerprint(&self) -> Vec<(PathBuf, Option<FileInfo>)> {
        let store = &self.platform.store;
        let mut found = Vec::new();
        for cart in self.paths() {
            let children = store.list(&cart).unwrap_or_default();
            for path in children.into_iter().map(|child| child.path).chain([cart]) {
                let info = store.info(&path);
                found.push((path, info));
            }
        }
        found
    }

    /// The cart that a command line names. A bare word is a cart in the current folder before it is
    /// an id.
    pub fn find(&self, name: &str) -> Result<Source, Fault> {
        let path = Path::new(name);
        let is_bare = !name.contains(['/', '\\']) && !name.starts_with('.');
        let named = || Source::at(&self.platform, path);
        if is_bare {
            match self.find_id(name) {
                Ok(listed) if !self.is_cart(path) => return Ok(listed),
                Err(fault) if self.platform.store.info(path).is_none() => return Err(fault),
                // The word may have been meant as the id, so it is no consent to build the folder.
                Ok(listed) if listed.path() != named()?.path() => return self.at(path),
                _ => {}
            }
        }
        Ok(self.adopt(named()?))
    }

    /// The cart at a path that nobody typed, so that there is no consent to build it.
    pub fn at(&self, path: &Path) -> Result<Source, Fault> {
        Ok(Source { may_build: false, ..self.adopt(Source::at(&self.platform, path)?) })
    }

    /// The console's own copy of a cart.
    pub fn shipped(&self, id: &str) -> Option<Source> {
        let cart = self.shipped.iter().find(|cart| cart.id == id)?;
        let source = self.adopt(Source::memory(&self.platform, id, cart.files.clone()));
        Some(Source { is_built_in: true, may_build: true, ..source })
    }

    /// Tells a cart about the console's own.
    pub fn adopt(&self, source: Source) -> Source {
        let is_built_in = self.shipped.iter().any(|cart| cart.id == source.name)
            && source.path().is_some_and(|path| self.is_in_checkout(path));
        Source { shipped: self.shipped.clone(), is_built_in, ..source }
    }

    /// The listed cart with this id.
    pub fn find_id(&self, id: &str) -> Result<Source, Fault> {
        let mut ids = Vec::new();
        let mut found = Vec::new();
        for source in self.sources() {
            let manifest = manifest_of(&source, source.read_only(&["cart.toml"]).ok().as_ref());
            if manifest.id == id {
                found.push((needs_build(&source), source));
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

    /// The paths of the carts in the folders.
    fn paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for folder in &self.folders {
            let mut children = self.platform.store.list(folder).unwrap_or_default();
            children.sort_by(|a, b| a.path.cmp(&b.path));
            paths.extend(children.into_iter().map(|child| child.path));
        }
        paths.retain(|path| self.is_cart(path));
        paths
    }

    fn is_cart(&self, path: &Path) -> bool {
        let store = &self.platform.store;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') {
            return false;
        }
        if store.is_file(path) {
            return matches!(&*extension(&name), "lua" | "cart" | "zip");
        }
        [MAIN, CARGO_MANIFEST, "cart.toml"].iter().any(|file| store.is_file(&path.join(file)))
    }

    /// Whether a folder is one of the `carts` of Cartwheel's own source, and the console was started
    /// within that source. Such a folder is the built-in cart, open for editing.
    fn is_in_checkout(&self, folder: &Path) -> bool {
        let store = &self.platform.store;
        let carts = folder.parent().filter(|carts| carts.ends_with("carts"));
        let Some(root) = carts.and_then(Path::parent) else { return false };
        let here = store.resolve(Path::new(".")).unwrap_or_default();
        here.starts_with(root) && store.is_file(&root.join("host/app/Cargo.toml"))
    }
}

impl Listing {
    /// Reads only what the launcher shows of a cart, so that a shelf of large ones is listed quickly.
    pub fn of(source: Source) -> Self {
        let mut listing = Self {
            manifest: manifest_of(&source, None),
            cover: None,
            translations: BTreeMap::new(),
            fault: None,
            needs_build: needs_build(&source),
            has_twin: false,
            source,
        };
        listing.fault = listing.read().err();
        listing
    }

    fn read(&mut self) -> Result<(), Fault> {
        let main = self.source.main();
        let mut paths = vec!["cart.toml", "rules.toml", "lang/en.toml", "lang/zh.toml", &main];
        // What lies beside a lone file is not its cover unless it says so.
        if !matches!(self.source.location, Location::File(_)) {
            paths.extend(["cover.png", CARGO_MANIFEST]);
        }
        let files = self.source.read_only(&paths)?;
        self.manifest = self.source.manifest(&files)?;
        if let Some(path) =
            self.manifest.cover.as_ref().and_then(|path| Files::normalise(path).ok())
        {
            self.cover = match files.peek(&path) {
                Some(bytes) => Some(bytes.clone()),
                None => self.source.read_only(&[&path])?.peek(&path).cloned(),
            };
        }
        self.translations = language::read(&files)?;
        rules::read(&files)?;
        if files.peek(&main).or(files.peek(CARGO_MANIFEST)).is_none() {
            self.source.load()?;
        }
        Ok(())
    }
}

fn needs_build(source: &Source) -> bool {
    let is_package = match &source.location {
        Location::Folder(folder) => source.platform.store.is_file(&folder.join(CARGO_MANIFEST)),
        Location::Memory(files) | Location::Program(_, files) => {
            files.peek(CARGO_MANIFEST).is_some()
        }
        Location::File(_) | Location::Pack(_) => false,
    };
    is_package && source.read().is_ok_and(|files| source.needs_build(&files))
}

fn manifest_of(source: &Source, files: Option<&Files>) -> Manifest {
    let read = files.and_then(|files| source.manifest(files).ok());
    read.or_else(|| source.manifest(&Files::default()).ok()).unwrap_or_default()
}
