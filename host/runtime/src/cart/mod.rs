//! Where a cart is, and how its files become an [`Edition`].

pub(crate) mod document;
mod language;
mod manifest;
pub mod pack;
pub mod rules_file;
pub(crate) mod rules_writer;
pub(crate) mod scan;
pub(crate) mod slips;
mod splice;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwheel_core::{Edition, Fault, Files, Manifest};

use crate::art::{Library, Photos};
use crate::catalog::Shipped;
use crate::rust::{Compiler, is_rust};
use crate::sounds;
use crate::text::cause;
use scan::Scanner;

pub use manifest::API;

/// The Lua file that a cart starts from.
pub const MAIN: &str = "main.lua";

/// A cart that can be opened.
#[derive(Clone)]
pub struct Source {
    /// The folder's or file's name, which is the id unless `cart.toml` gives one.
    pub name: String,
    /// Where its files are.
    pub place: Place,
    /// The console's own carts. A Rust cart with the same code as one of them needs no build.
    pub shipped: Arc<[Shipped]>,
    /// Called before each run of cargo. An error refuses the build.
    pub before_build: fn() -> Result<(), Fault>,
}

/// Where a cart's files are.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// In the console or another program.
    Memory(Files),
    /// In a folder.
    Folder(PathBuf),
    /// A lone Lua file, with whatever it mentions beside it.
    File(PathBuf),
    /// In a zip.
    Pack(PathBuf),
}

impl Source {
    /// A cart made of these files.
    pub fn memory(name: &str, files: Files) -> Self {
        Self::new(name.to_owned(), Place::Memory(files))
    }

    fn new(name: String, place: Place) -> Self {
        Self { name, place, shipped: Arc::default(), before_build: || Ok(()) }
    }

    /// The cart at a path: a folder, a Lua file or a pack.
    pub fn at(path: &Path) -> Result<Self, Fault> {
        let shown = path.display().to_string();
        let path = std::fs::canonicalize(path).map_err(|e| Fault::in_file(&shown, cause(&e)))?;
        let folder = path.parent().unwrap_or(&path).to_owned();
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (name, place) = match extension(&file).as_str() {
            _ if path.is_dir() => (file, Place::Folder(path)),
            _ if [MAIN, "cart.toml", "Cargo.toml"].contains(&&*file) => return Self::at(&folder),
            "lua" => (stem, Place::File(path)),
            "cart" | "zip" => (stem, Place::Pack(path)),
            _ => {
                return Err(Fault::in_file(
                    shown,
                    "a cart is a folder, a .lua file or a .cart pack",
                ));
            }
        };
        Ok(Self::new(name, place))
    }

    /// The path of the cart's folder, file or pack.
    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Memory(_) => None,
            Place::Folder(path) | Place::File(path) | Place::Pack(path) => Some(path),
        }
    }

    /// The folder that holds the cart's files, if they can be edited.
    pub fn folder(&self) -> Option<&Path> {
        match &self.place {
            Place::Folder(folder) => Some(folder),
            Place::File(file) => file.parent(),
            Place::Memory(_) | Place::Pack(_) => None,
        }
    }

    /// The Lua file that is loaded first.
    pub fn main(&self) -> String {
        match &self.place {
            Place::File(file) => file.file_name().unwrap_or_default().to_string_lossy().into(),
            _ => MAIN.to_owned(),
        }
    }

    /// The cart's files as they are now.
    pub fn read(&self) -> Result<Files, Fault> {
        Scanner::new(self.clone(), None).scan()
    }

    /// What `cart.toml` says.
    pub fn manifest(&self, files: &Files) -> Result<Manifest, Fault> {
        manifest::read(files, &self.name)
    }

    /// Whether playing these files means building native code.
    pub fn needs_build(&self, files: &Files) -> bool {
        is_rust(files) && self.compiler().ready(files).is_none()
    }

    pub(crate) fn compiler(&self) -> Compiler {
        let linked =
            self.shipped.iter().filter_map(|cart| Some((cart.files.clone(), cart.linked?)));
        Compiler::new(self.folder().map(Path::to_owned), linked, self.before_build)
    }

    /// Reads everything but the code.
    pub fn edition(&self, files: Files, photos: Arc<Photos>) -> Result<Edition, Fault> {
        self.edition_from(self.main(), files, photos)
    }

    pub(crate) fn edition_from(
        &self,
        main: String,
        files: Files,
        photos: Arc<Photos>,
    ) -> Result<Edition, Fault> {
        if !is_rust(&files) {
            files.read(&main).map_err(|why| Fault::in_file(&main, why))?;
        }
        Ok(Edition {
            manifest: self.manifest(&files)?,
            rules: Arc::new(rules_file::read(&files)?),
            sounds: Arc::new(sounds::load(&files)?),
            translations: language::read(&files)?,
            art: Arc::new(Library::new(files.clone(), photos)),
            build: None,
            main,
            files,
        })
    }
}

/// Whether a running cart could notice this file: it is no test, note or lock file.
pub fn affects_play(path: &str) -> bool {
    !path.starts_with("tests/")
        && !matches!(extension(path).as_str(), "" | "md" | "txt" | "lock" | "replay")
}

/// Whether a replay holds this file: Lua, settings and assets, but nothing that cargo could build.
pub(crate) fn is_recorded(path: &str) -> bool {
    affects_play(path) && scan::belongs(path, false) && !path.ends_with("Cargo.toml")
}

/// A path's extension, in lower case.
pub(crate) fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
