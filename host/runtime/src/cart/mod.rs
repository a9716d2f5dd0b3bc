//! Where a cart is, and how its files become an [`Edition`].

mod mentions;
pub mod pack;
pub(crate) mod scan;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwheel_core::text::cause;
use cartwheel_core::{Edition, Fault, Files, Manifest};
use cartwheel_formats::art::Library;
use cartwheel_formats::paths::{MAIN, extension};
use cartwheel_formats::{language, manifest, rules, sounds};

use crate::catalog::Shipped;
use crate::photos::Photos;
use crate::rust::{Compiler, is_rust};
use scan::Scanner;

/// A cart that can be opened.
#[derive(Clone)]
pub struct Source {
    /// The folder's or file's name, which is the id unless `cart.toml` gives one.
    pub name: String,
    /// Where its files are.
    pub place: Place,
    /// The console's own carts. A Rust cart with the same code as one of them needs no build.
    pub shipped: Arc<[Shipped]>,
    /// Whether it is one of the console's own carts, whose data goes by its id alone.
    pub is_built_in: bool,
    /// Whether it is a folder that was named by its `main.lua`. It is then never a Rust cart.
    pub is_named_by_main: bool,
    /// Whether someone has agreed that its native code may be built and run.
    pub may_build: bool,
    /// Called before each run of cargo.
    pub before_build: fn(),
}

/// Where a cart's files are.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// In the console itself.
    Memory(Files),
    /// In a folder.
    Folder(PathBuf),
    /// A lone Lua file, with whatever it mentions beside it.
    File(PathBuf),
    /// In a zip.
    Pack(PathBuf),
    /// In the exported program at this path.
    Program(PathBuf, Files),
}

impl Source {
    /// A cart made of these files.
    pub fn memory(name: &str, files: Files) -> Self {
        Self::new(name.to_owned(), Place::Memory(files))
    }

    /// The cart of that name in that place.
    pub fn new(name: String, place: Place) -> Self {
        Self {
            name,
            place,
            shipped: Arc::default(),
            is_built_in: false,
            is_named_by_main: false,
            may_build: false,
            before_build: || (),
        }
    }

    /// The cart at a path: a folder, a Lua file or a pack. Naming a Rust cart's own path is consent
    /// to build it. A cart that only turns into a Rust one later has no such consent.
    pub fn at(path: &Path) -> Result<Self, Fault> {
        let shown = path.display().to_string();
        let path = std::fs::canonicalize(path).map_err(|e| Fault::in_file(&shown, cause(&e)))?;
        let folder = path.parent().unwrap_or(&path).to_owned();
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (name, place) = match extension(&file).as_str() {
            _ if path.is_dir() => {
                let may_build = path.join("Cargo.toml").is_file();
                return Ok(Self { may_build, ..Self::new(file, Place::Folder(path)) });
            }
            _ if file == MAIN => {
                return Ok(Self { is_named_by_main: true, may_build: false, ..Self::at(&folder)? });
            }
            _ if ["cart.toml", "Cargo.toml"].contains(&&*file) => return Self::at(&folder),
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
            Place::Folder(path)
            | Place::File(path)
            | Place::Pack(path)
            | Place::Program(path, _) => Some(path),
        }
    }

    /// The folder that holds the cart's files, if they can be edited.
    pub fn folder(&self) -> Option<&Path> {
        match &self.place {
            Place::Folder(folder) => Some(folder),
            Place::File(file) => file.parent(),
            Place::Memory(_) | Place::Pack(_) | Place::Program(..) => None,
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

    /// Refuses a build that nobody has agreed to.
    pub(crate) fn check_consent(&self) -> Result<(), Fault> {
        if self.may_build {
            return Ok(());
        }
        let how = match &self.place {
            Place::Folder(folder) => format!("run the cart by its path: {}", folder.display()),
            _ => "give the cart a folder of its own".to_owned(),
        };
        let message = format!("native code is not built unasked; if you trust it, {how}");
        Err(Fault::in_file("Cargo.toml", message))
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
            rules: Arc::new(rules::read(&files)?),
            sounds: Arc::new(sounds::load(&files)?),
            translations: language::read(&files)?,
            art: Arc::new(Library::new(files.clone(), photos)),
            modules: cartwheel_lua::sdk_modules(),
            build: None,
            main,
            files,
        })
    }
}
