//! What the browser keeps for the page, as the player's [`Storage`].
//!
//! It gets settings, carts' data and kept games (`page/storage.ts`). A capture becomes a download, and
//! the player's pictures last as long as the page, or a kept game that shows them.

use std::any::Any;
use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use cartwheel_runtime::memory::MemoryStorage;
use cartwheel_runtime::platform::Storage;

use crate::page::{self, Request};

pub struct PageStorage {
    /// Whether the browser lets the page keep data.
    is_allowed: bool,
    memory: MemoryStorage,
}

impl PageStorage {
    pub fn new(is_allowed: bool) -> Self {
        Self { is_allowed, memory: MemoryStorage::default() }
    }

    fn holder(&self, key: &str) -> &dyn Storage {
        let is_lasting = !key.starts_with("pictures") && !key.starts_with("captures");
        if self.is_allowed && is_lasting { &BrowserStorage } else { &self.memory }
    }
}

impl Storage for PageStorage {
    fn size(&self, key: &str) -> Option<u64> {
        self.holder(key).size(key)
    }

    fn read(&self, key: &str) -> io::Result<Vec<u8>> {
        self.holder(key).read(key)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.holder(folder).list(folder)
    }

    fn create(&self, key: &str, bytes: &[u8]) -> io::Result<bool> {
        let Some(name) = key.strip_prefix("captures/") else {
            return self.holder(key).create(key, bytes);
        };
        // Only the name is kept, so that the next capture gets the next number.
        let is_new = self.memory.create(key, &[])?;
        if is_new {
            page::ask(Request::Download(name), bytes);
        }
        Ok(is_new)
    }

    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        self.holder(key).replace(key, bytes)
    }

    fn append(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        self.holder(key).append(key, bytes)
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        self.holder(key).remove(key)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.holder(from).rename(from, to)
    }

    fn lock(&self, key: &str) -> io::Result<Box<dyn Any>> {
        self.holder(key).lock(key)
    }

    fn path(&self, key: &str) -> PathBuf {
        key.into()
    }
}

struct BrowserStorage;

impl Storage for BrowserStorage {
    fn size(&self, key: &str) -> Option<u64> {
        String::from_utf8(page::ask(Request::Size(key), &[])?).ok()?.parse().ok()
    }

    fn read(&self, key: &str) -> io::Result<Vec<u8>> {
        Ok(page::ask(Request::Read(key), &[]).ok_or(ErrorKind::NotFound)?)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let prefix = format!("{folder}/");
        let keys = page::ask(Request::Keys(&prefix), &[]).unwrap_or_default();
        let mut names = BTreeSet::new();
        for key in String::from_utf8_lossy(&keys).lines() {
            names.extend(key[prefix.len()..].split('/').next().map(str::to_owned));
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
        match page::ask(Request::Write(key), bytes) {
            None => Ok(()),
            Some(_) => Err(io::Error::other("the browser's storage is full")),
        }
    }

    /// Only a kept game grows, and the page itself tells of one that it cannot store.
    fn append(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        page::ask(Request::Append(key), bytes);
        Ok(())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        page::tell(Request::Remove(key));
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.replace(to, &self.read(from)?)?;
        self.remove(from)
    }

    /// A browser has no lock that can be waited for within a frame. Each change reads its file and
    /// writes it back at once, so two tabs would have to save in the same instant to lose one.
    fn lock(&self, _key: &str) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn path(&self, key: &str) -> PathBuf {
        key.into()
    }
}
