//! A [`CartStore`] in memory.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cartwheel_core::common::lock;
use cartwheel_core::{Fault, Files};

use crate::platform::{CartStore, Child, FileInfo, ReadSeek, Scan, Watch};

/// Files by path, with `/` as the current folder. A folder exists while a file is in it. Clones
/// share their files.
#[derive(Clone, Default)]
pub struct MemoryCarts(Arc<Mutex<Tree>>);

#[derive(Default)]
struct Tree {
    files: BTreeMap<PathBuf, File>,
    /// How many writes there have been. It stands in for the time.
    writes: u64,
}

struct File {
    bytes: Arc<[u8]>,
    written_at: u64,
}

impl Tree {
    /// The paths of the file at `path`, or of the files at any depth under it.
    fn under<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let from_here = self.files.range(path.to_owned()..).map(|(file, _)| file);
        from_here.take_while(move |file| file.starts_with(path))
    }
}

fn absolute(path: &Path) -> PathBuf {
    let mut full = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => full.push(name),
            Component::ParentDir => _ = full.pop(),
            _ => {}
        }
    }
    full
}

impl CartStore for MemoryCarts {
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.info(path).ok_or(ErrorKind::NotFound)?;
        Ok(absolute(path))
    }

    fn info(&self, path: &Path) -> Option<FileInfo> {
        let path = absolute(path);
        let tree = lock(&self.0);
        if let Some(file) = tree.files.get(&path) {
            return Some(FileInfo {
                is_folder: false,
                length: file.bytes.len() as u64,
                modified: Some(Duration::from_nanos(file.written_at)),
                id: None,
            });
        }
        let is_folder = path.parent().is_none() || tree.under(&path).next().is_some();
        is_folder.then_some(FileInfo { is_folder, length: 0, modified: None, id: None })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Child>> {
        if !self.is_folder(folder) {
            return Err(ErrorKind::NotFound.into());
        }
        let full = absolute(folder);
        let mut children: Vec<Child> = Vec::new();
        for file in lock(&self.0).under(&full) {
            let mut parts = file.iter().skip(full.iter().count());
            let path = folder.join(parts.next().unwrap_or_default());
            // The files of one inner folder come together.
            if children.last().is_none_or(|last| last.path != path) {
                children.push(Child { path, is_folder: parts.next().is_some() });
            }
        }
        Ok(children)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        let tree = lock(&self.0);
        let file = tree.files.get(&absolute(path)).ok_or(ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(file.bytes.clone())))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut tree = lock(&self.0);
        tree.writes += 1;
        let file = File { bytes: bytes.into(), written_at: tree.writes };
        tree.files.insert(absolute(path), file);
        Ok(())
    }

    fn watch(&self, cart: Box<dyn Scan>, current: Result<Files, Fault>) -> Box<dyn Watch> {
        let writes_seen = lock(&self.0).writes;
        Box::new(MemoryWatch { store: self.clone(), cart, current, writes_seen })
    }
}

struct MemoryWatch {
    store: MemoryCarts,
    cart: Box<dyn Scan>,
    current: Result<Files, Fault>,
    writes_seen: u64,
}

impl Watch for MemoryWatch {
    fn newest(&mut self) -> Option<Result<Files, Fault>> {
        let writes = lock(&self.store.0).writes;
        if writes == self.writes_seen {
            return None;
        }
        self.writes_seen = writes;
        let version = self.cart.scan();
        if version == self.current {
            return None;
        }
        self.current = version.clone();
        Some(version)
    }
}
