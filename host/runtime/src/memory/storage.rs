//! A [`Storage`] in memory.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use cartwheel_core::common::lock;

use crate::platform::Storage;

/// The player's data, for as long as this lasts.
#[derive(Default)]
pub struct MemoryStorage {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
    is_full: AtomicBool,
}

impl MemoryStorage {
    /// Makes every write fail, as on a full disk, or work again.
    pub fn set_full(&self, is_full: bool) {
        self.is_full.store(is_full, Ordering::Relaxed);
    }

    fn check_room(&self) -> io::Result<()> {
        if self.is_full.load(Ordering::Relaxed) {
            Err(ErrorKind::StorageFull.into())
        } else {
            Ok(())
        }
    }
}

impl Storage for MemoryStorage {
    fn size(&self, key: &str) -> Option<u64> {
        Some(lock(&self.files).get(key)?.len() as u64)
    }

    fn read(&self, key: &str) -> io::Result<Vec<u8>> {
        Ok(lock(&self.files).get(key).ok_or(ErrorKind::NotFound)?.clone())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mut names = BTreeSet::new();
        for key in lock(&self.files).keys() {
            if let Some(rest) = key.strip_prefix(&prefix) {
                names.extend(rest.split('/').next().map(str::to_owned));
            }
        }
        names.into_iter().collect()
    }

    fn create(&self, key: &str, bytes: &[u8]) -> io::Result<bool> {
        let is_free = self.size(key).is_none();
        if is_free {
            self.replace(key, bytes)?;
        }
        Ok(is_free)
    }

    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        self.check_room()?;
        lock(&self.files).insert(key.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn append(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        self.check_room()?;
        lock(&self.files).get_mut(key).ok_or(ErrorKind::NotFound)?.extend(bytes);
        Ok(())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        lock(&self.files).remove(key).ok_or(ErrorKind::NotFound)?;
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut files = lock(&self.files);
        let bytes = files.remove(from).ok_or(ErrorKind::NotFound)?;
        files.insert(to.to_owned(), bytes);
        Ok(())
    }

    /// Consoles that share this storage take turns on one thread, so none can come between.
    fn lock(&self, _key: &str) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn path(&self, key: &str) -> PathBuf {
        PathBuf::from("/home").join(key)
    }
}
