//! Everything that the console keeps on the disk.

mod cart_data;
mod draft;
mod file;
mod outputs;
mod owners;

use std::path::{Path, PathBuf};

pub(crate) use cart_data::{CartData, Write};
pub use draft::{Draft, is_device, write_atomically};
pub use file::{is_damaged, load, update};
pub use outputs::{draft, free_path, save, save_screenshot, unwritten};

/// The folder for saves, scores, settings, captures and the user's carts.
#[derive(Clone, Debug, Default)]
pub struct Home(Option<PathBuf>);

impl Home {
    /// The variable that moves the folder.
    const VARIABLE: &str = "CARTWHEEL_HOME";

    /// No folder: everything starts empty, and nothing is written.
    pub fn none() -> Self {
        Self(None)
    }

    /// This folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(Some(folder.into()))
    }

    /// The folder that `CARTWHEEL_HOME` names, or none.
    pub fn from_variable() -> Self {
        Self(std::env::var_os(Self::VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from))
    }

    /// The folder that `CARTWHEEL_HOME` names, or else the platform's data folder.
    pub fn of_user() -> Self {
        let platform = || Some(directories::BaseDirs::new()?.data_dir().join("cartwheel"));
        Self(Self::from_variable().0.or_else(platform))
    }

    /// The folder itself. It may not exist yet.
    pub fn root(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    /// A path within it, such as `carts`, `pictures` or `captures`.
    pub fn join(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        self.root().map(|root| root.join(path))
    }
}
