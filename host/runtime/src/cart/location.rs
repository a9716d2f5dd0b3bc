//! Where a cart's files are.

use std::path::{Path, PathBuf};

use cartwheel_core::Files;
use cartwheel_formats::paths::MAIN;

/// Where a cart's files are.
#[derive(Clone, Debug, PartialEq)]
pub enum Location {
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

impl Location {
    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Self::Memory(_) => None,
            Self::Folder(path) | Self::File(path) | Self::Pack(path) | Self::Program(path, _) => {
                Some(path)
            }
        }
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::File(file) => file.parent(),
            Self::Memory(_) | Self::Pack(_) | Self::Program(..) => None,
        }
    }

    pub(super) fn main(&self) -> String {
        match self {
            Self::File(file) => file.file_name().unwrap_or_default().to_string_lossy().into(),
            _ => MAIN.to_owned(),
        }
    }
}
