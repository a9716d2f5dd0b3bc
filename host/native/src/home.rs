//! A folder as the player's [`Storage`].

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwheel_runtime::platform::{Home, Storage};

use crate::draft::Draft;

/// The variable that moves the folder.
const VARIABLE: &str = "CARTWHEEL_HOME";

/// A home in this folder, which need not exist yet.
pub fn home_at(folder: impl Into<PathBuf>) -> Home {
    Home::new(Arc::new(Folder(folder.into())))
}

/// The folder that `CARTWHEEL_HOME` names, or none.
pub fn home_from_variable() -> Home {
    named_folder().map(home_at).unwrap_or_default()
}

/// The folder that `CARTWHEEL_HOME` names, or else the system's folder for a program's data.
pub fn home_of_user() -> Home {
    let usual = || Some(directories::BaseDirs::new()?.data_dir().join("cartwheel"));
    named_folder().or_else(usual).map(home_at).unwrap_or_default()
}

/// Where what can be made again is kept: in the folder that `CARTWHEEL_HOME` names, or else in the
/// system's folder for caches.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    let named = named_folder().and_then(|home| std::path::absolute(home.join("cache")).ok());
    named.or_else(|| Some(directories::BaseDirs::new()?.cache_dir().join("cartwheel")))
}

fn named_folder() -> Option<PathBuf> {
    std::env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from)
}

struct Folder(PathBuf);

impl Folder {
    /// The path of a key, once the folders above it have been made.
    fn prepare(&self, key: &str) -> io::Result<PathBuf> {
        let path = self.path(key);
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        Ok(path)
    }
}

impl Storage for Folder {
    fn size(&self, key: &str) -> Option<u64> {
        let about = fs::metadata(self.path(key)).ok()?;
        about.is_file().then_some(about.len())
    }

    fn read(&self, key: &str) -> io::Result<Vec<u8>> {
        fs::read(self.path(key))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(entries) = fs::read_dir(self.path(folder)) else { return Vec::new() };
        entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn create(&self, key: &str, bytes: &[u8]) -> io::Result<bool> {
        let path = self.prepare(key)?;
        let mut file = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
            created => created?,
        };
        if let Err(error) = file.write_all(bytes) {
            let _ = fs::remove_file(path);
            return Err(error);
        }
        Ok(true)
    }

    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        Draft::under_lock(&self.prepare(key)?)?.save(bytes)
    }

    fn append(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::options().write(true).open(self.path(key))?;
        let length = file.seek(SeekFrom::End(0))?;
        let written = file.write_all(bytes).and_then(|()| file.sync_data());
        if written.is_err() {
            // A full disk may have taken some of the bytes.
            file.set_len(length)?;
        }
        written
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        fs::remove_file(self.path(key))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path(from), self.path(to))
    }

    fn lock(&self, key: &str) -> io::Result<Box<dyn Any>> {
        let path = self.prepare(key)?;
        let name = path.file_name().unwrap_or_default().display();
        let file = File::create(path.with_file_name(format!(".{name}.lock")))?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
            _ => Ok(Box::new(file)),
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        self.0.join(key)
    }
}
