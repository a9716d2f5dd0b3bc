//! Reads a cart's files from the disk, and reads again only those that may have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use cartwheel_core::text::cause;
use cartwheel_core::{CART_LIMIT, Fault, Files};
use cartwheel_formats::paths::{affects_play, belongs};

use super::mentions::Mentions;
use super::{Place, Source, pack};

/// A folder with more entries than this is not a cart.
const ENTRY_LIMIT: usize = 20_000;
/// File times can be this coarse, so a file this young is read again even if its stamp is the same.
const TIME_GRAIN: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

/// Remembers what it read, so that unchanged files are shared between versions.
pub(crate) struct Scanner {
    source: Source,
    /// The console's own folder and files, should they lie within the cart.
    avoid: Vec<PathBuf>,
    known: BTreeMap<String, (Option<Stamp>, Arc<[u8]>)>,
    /// The folders that the last scan looked in.
    pub folders: Vec<PathBuf>,
}

/// One scan's findings.
#[derive(Default)]
struct Pass {
    found: BTreeMap<String, (Option<Stamp>, Arc<[u8]>)>,
    bytes: u64,
    entries: usize,
    every_kind: bool,
}

impl Scanner {
    pub fn new<'a>(source: Source, avoid: impl IntoIterator<Item = &'a Path>) -> Self {
        let avoid = avoid.into_iter().filter_map(real_path).collect();
        Self { source, avoid, known: BTreeMap::new(), folders: Vec::new() }
    }

    /// Makes the next scan read a file even if its stamp is the same.
    pub fn distrust(&mut self, path: &Path) {
        let inside = self.source.folder().and_then(|root| path.strip_prefix(root).ok());
        let name = inside.map(|path| path.to_string_lossy().replace('\\', "/"));
        if let Some((stamp, _)) = name.and_then(|name| self.known.get_mut(&name)) {
            *stamp = None;
        }
    }

    pub fn scan(&mut self) -> Result<Files, Fault> {
        let mut pass = Pass::default();
        self.folders.clear();
        match self.source.place.clone() {
            Place::Memory(files) | Place::Program(_, files) => return Ok(files),
            Place::Pack(path) => return pack::open(&path),
            Place::Folder(root) => {
                let is_package = root.join("Cargo.toml").is_file();
                pass.every_kind = is_package && !self.source.is_named_by_main;
                let wants_manifest = !self.source.is_named_by_main;
                let wanted = |path: &str| match path {
                    "target/" => !is_package,
                    "Cargo.toml" => wants_manifest,
                    _ => true,
                };
                self.walk(&root, "", &mut pass, &wanted)?;
            }
            Place::File(file) => {
                self.gather_mentioned(file.parent().unwrap_or(&file), &mut pass)?
            }
        }
        self.known = pass.found;
        Ok(self.known.iter().map(|(path, (_, bytes))| (path, bytes.clone())).collect())
    }

    /// Finds a lone file and what it mentions, then what those files mention, and so on.
    fn gather_mentioned(&mut self, root: &Path, pass: &mut Pass) -> Result<(), Fault> {
        let main = self.source.main();
        let mut mentions = Mentions::default();
        let mut read = BTreeSet::new();
        loop {
            let wanted = |path: &str| match path.ends_with('/') {
                true => mentions.could_enter(path),
                false => path == main || mentions.could_name(path),
            };
            *pass = Pass::default();
            self.folders.clear();
            self.walk(root, "", pass, &wanted)?;
            let known = read.len();
            for (path, (_, bytes)) in &pass.found {
                if read.insert(path.clone()) {
                    mentions.read(path, bytes);
                }
            }
            if read.len() == known {
                return Ok(());
            }
        }
    }

    /// Takes the files under a folder that are `wanted`. A folder's path ends with `/`.
    fn walk(
        &mut self,
        root: &Path,
        prefix: &str,
        pass: &mut Pass,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Result<(), Fault> {
        let folder = root.join(prefix);
        let entries = match fs::read_dir(&folder) {
            Ok(entries) => entries,
            Err(_) if !prefix.is_empty() => return Ok(()),
            Err(error) => return Err(Fault::in_file(root.display().to_string(), cause(&error))),
        };
        self.folders.push(folder);
        for entry in entries.flatten() {
            let Ok(name) = entry.file_name().into_string() else { continue };
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            let path = format!("{prefix}{name}{}", if is_folder { "/" } else { "" });
            if name.starts_with(['.', '#']) || name.ends_with('~') || !wanted(&path) {
                continue;
            }
            pass.entries += 1;
            if pass.entries > ENTRY_LIMIT {
                let message = "the folder holds too many files; give the cart a folder of its own";
                return Err(Fault::in_file(root.display().to_string(), message));
            }
            if self.avoid.contains(&entry.path()) {
                continue;
            }
            if is_folder {
                self.walk(root, &path, pass, wanted)?;
            } else if belongs(&name, pass.every_kind) {
                self.take(root, path, pass)?;
            }
        }
        Ok(())
    }

    fn take(&self, root: &Path, path: String, pass: &mut Pass) -> Result<(), Fault> {
        let Ok(real) = fs::canonicalize(root.join(&path)) else { return Ok(()) };
        if !real.starts_with(root) {
            if !affects_play(&path) {
                return Ok(());
            }
            return Err(Fault::in_file(path, "this is a link to a file outside the cart"));
        }
        let Some(about) = fs::metadata(&real).ok().filter(fs::Metadata::is_file) else {
            return Ok(());
        };
        pass.bytes += about.len();
        if pass.bytes > CART_LIMIT as u64 {
            return Err(Fault::in_file(path, "with this file the cart is larger than 64 MiB"));
        }
        let (modified, created) = (about.modified().ok(), about.created().ok());
        let settled = modified.is_some_and(|at| at.elapsed().is_ok_and(|age| age > TIME_GRAIN));
        let stamp = settled.then_some(Stamp { length: about.len(), modified, created });
        let bytes = match self.known.get(&path) {
            Some((old, bytes)) if stamp.is_some() && *old == stamp => bytes.clone(),
            old => match fs::read(&real) {
                Ok(bytes) => match old {
                    Some((_, same)) if **same == *bytes => same.clone(),
                    _ => bytes.into(),
                },
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
                Err(error) => return Err(Fault::in_file(path, cause(&error))),
            },
        };
        pass.found.insert(path, (stamp, bytes));
        Ok(())
    }
}

/// A path with its links resolved, as far as it exists yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let resolve = |part| Some(fs::canonicalize(part).ok()?.join(path.strip_prefix(part).ok()?));
    path.ancestors().find_map(resolve)
}
