//! A cart that can be opened.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwheel_core::gfx::Art;
use cartwheel_core::text::cause;
use cartwheel_core::{Edition, Fault, Files, Manifest};
use cartwheel_formats::art::Library;
use cartwheel_formats::paths::{CARGO_MANIFEST, MAIN, extension};
use cartwheel_formats::{language, manifest, rules, sounds};

use super::location::Location;
use super::scan::Scanner;
use crate::photos::Photos;
use crate::platform::{BuildSetup, Compiler, Platform, Scan, Shipped};

/// A cart that can be opened.
#[derive(Clone)]
pub struct Source {
    /// The system that it is read from and runs on.
    pub platform: Platform,
    /// The folder's or file's name, which is the id unless `cart.toml` gives one.
    pub name: String,
    /// Where its files are.
    pub location: Location,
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

impl Source {
    /// A cart made of these files.
    pub fn memory(platform: &Platform, name: &str, files: Files) -> Self {
        Self::new(platform, name.to_owned(), Location::Memory(files))
    }

    /// The cart of that name in that location.
    pub fn new(platform: &Platform, name: String, location: Location) -> Self {
        Self {
            platform: platform.clone(),
            name,
            location,
            shipped: Arc::default(),
            is_built_in: false,
            is_named_by_main: false,
            may_build: false,
            before_build: || (),
        }
    }

    /// The cart at a path: a folder, a Lua file or a pack. Naming a Rust cart's own path is consent
    /// to build it. A cart that only turns into a Rust one later has no such consent.
    pub fn at(platform: &Platform, path: &Path) -> Result<Self, Fault> {
        let store = &platform.store;
        let shown = path.display().to_string();
        let path = store.resolve(path).map_err(|error| Fault::in_file(&shown, cause(&error)))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if store.is_folder(&path) {
            let may_build = store.is_file(&path.join(CARGO_MANIFEST));
            return Ok(Self { may_build, ..Self::new(platform, name, Location::Folder(path)) });
        }

        let folder = path.parent().unwrap_or(&path);
        if name == MAIN {
            let cart = Self::at(platform, folder)?;
            return Ok(Self { is_named_by_main: true, may_build: false, ..cart });
        }
        if name == "cart.toml" || name == CARGO_MANIFEST {
            return Self::at(platform, folder);
        }

        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match extension(&name).as_str() {
            "lua" => Ok(Self::new(platform, stem, Location::File(path))),
            "cart" | "zip" => Ok(Self::new(platform, stem, Location::Pack(path))),
            _ => Err(Fault::in_file(shown, "a cart is a folder, a .lua file or a .cart pack")),
        }
    }

    /// The path of the cart's folder, file or pack.
    pub fn path(&self) -> Option<&Path> {
        self.location.path()
    }

    /// The folder that holds the cart's files, if they can be edited.
    pub fn folder(&self) -> Option<&Path> {
        self.location.folder()
    }

    /// The Lua file that is loaded first.
    pub fn main(&self) -> String {
        self.location.main()
    }

    /// What reads the cart's files. It leaves out the files and folders in `avoid`.
    pub fn scanner(&self, avoid: &[PathBuf]) -> Scanner {
        Scanner::new(&self.platform, self.location.clone(), self.is_named_by_main, avoid)
    }

    /// The cart's files as they are now.
    pub fn read(&self) -> Result<Files, Fault> {
        self.scanner(&[]).scan()
    }

    /// Those of these files that it has. The rest of a large cart is not read.
    pub fn read_only(&self, paths: &[&str]) -> Result<Files, Fault> {
        self.scanner(&[]).read_only(paths)
    }

    /// Everything but its code, as it is now.
    pub fn load(&self) -> Result<Edition, Fault> {
        self.edition(self.read()?, Arc::default())
    }

    /// What `cart.toml` says.
    pub fn manifest(&self, files: &Files) -> Result<Manifest, Fault> {
        manifest::read(files, &self.name)
    }

    /// Whether playing these files means building native code.
    pub fn needs_build(&self, files: &Files) -> bool {
        self.compiler(files).is_some_and(|compiler| compiler.ready(files).is_none())
    }

    /// Refuses a build that nobody has agreed to.
    pub(crate) fn check_consent(&self) -> Result<(), Fault> {
        if self.may_build {
            return Ok(());
        }
        let how = match &self.location {
            Location::Folder(folder) => format!("run the cart by its path: {}", folder.display()),
            _ => "give the cart a folder of its own".to_owned(),
        };
        let message = format!("native code is not built unasked; if you trust it, {how}");
        Err(Fault::in_file("Cargo.toml", message))
    }

    /// What builds these files, if their kind of cart has to be built.
    pub(crate) fn compiler(&self, files: &Files) -> Option<Box<dyn Compiler>> {
        self.platform.kind_of(files).compiler(BuildSetup {
            folder: self.folder().map(Path::to_owned),
            shipped: self.shipped.clone(),
            tasks: self.platform.tasks.clone(),
            before_build: self.before_build,
        })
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
        let entry = self.platform.kind_of(&files).entry(&main);
        files.read(entry).map_err(|why| Fault::in_file(entry, why))?;
        let manifest = self.manifest(&files)?;
        let art = Library::new(files.clone(), photos);
        let palette = manifest.palette.as_ref().map(|path| art.palette(path)).transpose();
        // A fault names no file if the palette's is missing.
        let palette = palette.map_err(|fault| match fault.file.is_empty() {
            true => Fault::in_file("cart.toml", format!("palette: {fault}")),
            false => fault,
        });
        Ok(Edition {
            palette: palette?.unwrap_or_default(),
            manifest,
            rules: Arc::new(rules::read(&files)?),
            sounds: Arc::new(sounds::load(&files)?),
            translations: language::read(&files)?,
            art: Arc::new(art),
            modules: cartwheel_lua::sdk_modules(),
            build: None,
            main,
            files,
        })
    }
}
