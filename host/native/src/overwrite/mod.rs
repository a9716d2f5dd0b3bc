//! Decides whether a command may write to a path. It may replace an earlier output of the same
//! kind, but never a file that it or a cart reads, or one of another kind.

mod kind;
mod usage;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use cartwheel_core::Fault;
use cartwheel_core::text::cause;
use cartwheel_formats::paths::MAIN;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::platform::{Home, Platform, Scan};

use crate::draft::is_device;
use usage::FileUse;

pub use kind::{APP_GAME, OutputKind, PAGE_ZIP_COMMENT, PROGRAM_MARK};

/// What one command reads, and so must not write over.
pub struct OverwriteGuard {
    platform: Platform,
    force: bool,
    cart: Option<Source>,
    inputs: Vec<PathBuf>,
    home: Home,
    /// The carts that have been looked into, by path. `None` if one could not be read.
    usages: HashMap<PathBuf, Option<FileUse>>,
    claimed: Vec<PathBuf>,
}

impl OverwriteGuard {
    /// A guard for a command on this cart. With `force`, any file may be replaced.
    pub fn new(platform: &Platform, cart: Option<&Source>, home: Home, force: bool) -> Self {
        Self {
            platform: platform.clone(),
            force,
            cart: cart.cloned(),
            inputs: Vec::new(),
            home,
            usages: HashMap::new(),
            claimed: Vec::new(),
        }
    }

    /// Notes another file that the command reads.
    pub fn protect(&mut self, input: &Path) {
        self.inputs.push(resolve(input));
    }

    /// Checks the path of one of the command's outputs, and keeps any other from having it.
    pub fn claim(&mut self, path: &Path, kind: OutputKind) -> Result<(), Fault> {
        self.check(path, kind)?;
        let real = resolve(path);
        let overlaps = |other: &PathBuf| other.starts_with(&real) || real.starts_with(other);
        if self.claimed.iter().any(overlaps) && !is_device(path) {
            return Err(refusal(path, "two outputs have this name; give each its own"));
        }
        self.claimed.push(real);
        Ok(())
    }

    /// Says why a file of this kind may not be written to `path`, if it may not.
    pub fn check(&mut self, path: &Path, kind: OutputKind) -> Result<(), Fault> {
        let real = resolve(path);
        if real.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(refusal(path, "this is a folder; give the name of a file"));
        }
        if self.force || is_device(path) {
            return Ok(());
        }
        match self.objection(&real, kind) {
            Some(why) => Err(refusal(path, &format!("{why}; give another name, or add --force"))),
            None => Ok(()),
        }
    }

    /// The same for a macOS application, which is a folder. An empty one or an earlier export will do.
    pub fn check_app(&self, folder: &Path) -> Result<(), Fault> {
        self.check_folder(folder, folder.join(APP_GAME).is_file(), "an exported game")
    }

    /// The same for the folder that holds a site's manual.
    pub fn check_manual(&self, folder: &Path) -> Result<(), Fault> {
        let is_earlier = OutputKind::Page.describes(&folder.join("index.html")).unwrap_or(false);
        self.check_folder(folder, is_earlier, "a manual that the console wrote")
    }

    fn check_folder(&self, folder: &Path, is_earlier: bool, noun: &str) -> Result<(), Fault> {
        let is_empty = folder.read_dir().map_or(!folder.exists(), |mut all| all.next().is_none());
        if self.force || is_empty || is_earlier {
            return Ok(());
        }
        let why = format!("this exists, and is not {noun}; give another name, or add --force");
        Err(refusal(folder, &why))
    }

    /// Whether the command's cart, or another in whose folder the file lies, could read it.
    pub fn is_read_by_cart(&mut self, path: &Path) -> bool {
        let real = resolve(path);
        if let Some(cart) = self.cart.clone() {
            // Nothing is known of a cart that cannot be read, so all of its folder is spared.
            let is_inside = cart.folder().is_some_and(|folder| real.starts_with(folder));
            if cart.path() == Some(&real) || self.reads(&cart, &real).unwrap_or(is_inside) {
                return true;
            }
        }
        // A replay or a pack is often run beside the folder that it was made from.
        let is_cart = |folder: &&Path| [MAIN, "cart.toml"].iter().any(|f| folder.join(f).is_file());
        match real.ancestors().find(is_cart).map(|folder| Source::at(&self.platform, folder)) {
            Some(Ok(cart)) => self.reads(&cart, &real).unwrap_or(false),
            _ => false,
        }
    }

    fn objection(&mut self, real: &Path, kind: OutputKind) -> Option<String> {
        // The run itself may make these files, so they are refused even before they exist.
        if self.is_in_home(real, "settings") || self.is_in_home(real, "data") {
            return Some("this is where the console keeps the player's data".into());
        }
        if real.symlink_metadata().is_err() {
            return None;
        }
        if self.inputs.iter().any(|input| input == real) {
            return Some("the command reads this file".into());
        }
        if self.is_in_home(real, "pictures") {
            return Some("this is one of the player's pictures".into());
        }
        if self.is_read_by_cart(real) {
            return Some("this is one of the cart's own files".into());
        }
        match kind.describes(real) {
            Ok(true) => None,
            Ok(false) => Some(format!("this file exists, and is not {}", kind.noun())),
            Err(error) => Some(format!("this exists, and cannot be read: {}", cause(&error))),
        }
    }

    fn is_in_home(&self, real: &Path, part: &str) -> bool {
        self.home.path(part).is_some_and(|place| real.starts_with(resolve(&place)))
    }

    /// Whether `cart` could read the file, or `None` if the cart itself cannot be read.
    fn reads(&mut self, cart: &Source, real: &Path) -> Option<bool> {
        let (Some(path), Some(folder)) = (cart.path(), cart.folder()) else { return Some(false) };
        let usage = self.usages.entry(path.to_owned()).or_insert_with(|| {
            // A long recording in the folder can be larger than a cart may be.
            let without_output = || cart.scanner(&[real.to_owned()]).scan();
            let files = cart.read().or_else(|_| without_output()).ok()?;
            Some(FileUse::new(folder, &files))
        });
        Some(usage.as_ref()?.reads(real))
    }
}

/// Where a path will lead once its folders have been made: `new/../main.lua` leads to `main.lua`.
fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut real = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = dunce::canonicalize(&real).unwrap_or(real);
        }
    }
    real
}

fn refusal(path: &Path, why: &str) -> Fault {
    Fault::in_file(path.display().to_string(), why)
}
