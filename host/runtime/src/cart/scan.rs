//! Reads a cart's files, and reads again only those that may have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use cartwheel_core::text::cause;
use cartwheel_core::{CART_LIMIT, Clock, Fault, Files};
use cartwheel_formats::pack;
use cartwheel_formats::paths::{CARGO_MANIFEST, affects_play, belongs, extension, must_be_named};

use super::location::Location;
use super::mentions::Mentions;
use crate::platform::{CartStore, FileInfo, Platform, Scan};

/// A folder with more entries than this is not a cart.
const ENTRY_LIMIT: usize = 20_000;
/// If the files that may be strays come to more than this, only those that the cart names are read.
const STRAY_BYTES: u64 = 8 << 20;
/// File times can be this coarse, so a file this young is read again even if it looks the same.
const TIME_GRAIN: Duration = Duration::from_secs(3);

/// Reads one cart. It remembers what it read, so that unchanged files are shared between versions.
pub struct Scanner {
    store: Arc<dyn CartStore>,
    date: Clock,
    location: Location,
    /// Whether a `Cargo.toml` in the folder is no part of the cart.
    is_only_lua: bool,
    /// The console's own folder and files, should they lie within the cart.
    avoid: Vec<PathBuf>,
    known: BTreeMap<String, ScannedFile>,
    /// The folders that the last scan looked in.
    folders: Vec<PathBuf>,
}

struct ScannedFile {
    bytes: Arc<[u8]>,
    /// While the file looks like this, it need not be read again.
    info: Option<FileInfo>,
}

/// One scan's findings.
#[derive(Default)]
struct Pass {
    found: BTreeMap<String, ScannedFile>,
    bytes: u64,
    entries: usize,
    every_kind: bool,
    /// Where the folders that are being walked really are, outermost first.
    open_folders: Vec<PathBuf>,
    outside_links: Vec<String>,
    /// The files that may be strays, which have not been read yet.
    doubtful: Vec<String>,
}

impl Scan for Scanner {
    fn scan(&mut self) -> Result<Files, Fault> {
        self.folders.clear();
        let pass = match self.location.clone() {
            Location::Memory(files) | Location::Program(_, files) => return Ok(files),
            Location::Pack(path) => return self.read_pack(&path, &|_| true),
            Location::Folder(root) => self.gather_folder(&root)?,
            Location::File(file) => self.gather_mentioned(file.parent().unwrap_or(&file))?,
        };
        self.known = pass.found;
        let files: Files =
            self.known.iter().map(|(path, file)| (path, file.bytes.clone())).collect();
        Ok(files.with_outside_links(pass.outside_links))
    }

    fn distrust(&mut self, path: &Path) {
        let Some(root) = self.location.folder() else { return };
        let Ok(inside) = path.strip_prefix(root) else { return };
        if let Some(file) = self.known.get_mut(&inside.to_string_lossy().replace('\\', "/")) {
            file.info = None;
        }
    }

    fn folders(&self) -> &[PathBuf] {
        &self.folders
    }
}

impl Scanner {
    pub(super) fn new(
        platform: &Platform,
        location: Location,
        is_only_lua: bool,
        avoid: &[PathBuf],
    ) -> Self {
        Self {
            store: platform.store.clone(),
            date: platform.clocks.date,
            location,
            is_only_lua,
            avoid: avoid.iter().filter_map(|path| real_path(&*platform.store, path)).collect(),
            known: BTreeMap::new(),
            folders: Vec::new(),
        }
    }

    /// Those of these files that the cart has. It looks at no others.
    pub(super) fn read_only(&self, paths: &[&str]) -> Result<Files, Fault> {
        let wanted = |path: &str| paths.contains(&path);
        let root = match &self.location {
            Location::Memory(files) | Location::Program(_, files) => return Ok(files.only(wanted)),
            Location::Pack(path) => return self.read_pack(path, &wanted),
            Location::Folder(root) => root,
            Location::File(file) => file.parent().unwrap_or(file),
        };
        let mut pass = Pass::default();
        for path in paths {
            self.take(root, path.to_string(), &mut pass)?;
        }
        Ok(pass.found.into_iter().map(|(path, file)| (path, file.bytes)).collect())
    }

    fn read_pack(&self, path: &Path, wanted: &dyn Fn(&str) -> bool) -> Result<Files, Fault> {
        let refuse = |why| Fault::in_file(path.display().to_string(), why);
        let file = self.store.open(path).map_err(|error| refuse(cause(&error)))?;
        pack::read_only(BufReader::new(file), wanted).map_err(refuse)
    }

    fn gather_folder(&mut self, root: &Path) -> Result<Pass, Fault> {
        let is_package = self.store.is_file(&root.join(CARGO_MANIFEST));
        let is_rust = is_package && !self.is_only_lua;
        let wanted = |path: &str| match path {
            "target/" => !is_package,
            CARGO_MANIFEST => is_rust,
            _ => true,
        };
        let mut pass = Pass { every_kind: is_rust, ..Pass::default() };
        self.walk(root, "", &mut pass, &wanted)?;
        self.take_doubtful(root, &mut pass)?;
        Ok(pass)
    }

    /// A few small strays do no harm, and the prompt may ask for one. Large ones must not slow the cart
    /// down, or take it past its limit.
    fn take_doubtful(&self, root: &Path, pass: &mut Pass) -> Result<(), Fault> {
        let mut doubtful = BTreeSet::from_iter(std::mem::take(&mut pass.doubtful));
        let length = |path: &String| match self.store.resolve(&root.join(path)) {
            Ok(real) if real.starts_with(root) => {
                self.store.info(&real).map_or(0, |info| info.length)
            }
            _ => STRAY_BYTES + 1,
        };
        let bytes: u64 = doubtful.iter().map(length).sum();
        if bytes <= STRAY_BYTES && pass.bytes + bytes <= CART_LIMIT as u64 {
            return doubtful.into_iter().try_for_each(|path| self.take(root, path, pass));
        }

        let mut mentions = Mentions::default();
        let mut unread = Vec::from_iter(pass.found.keys().cloned());
        while !unread.is_empty() {
            for (path, file) in unread.iter().filter_map(|path| pass.found.get_key_value(path)) {
                mentions.read(path, &file.bytes);
            }
            unread = doubtful.extract_if(.., |path| mentions.could_name(path)).collect();
            for path in &unread {
                self.take(root, path.clone(), pass)?;
            }
        }
        Ok(())
    }

    /// Finds a lone file and what it mentions, then what those files mention, and so on.
    fn gather_mentioned(&mut self, root: &Path) -> Result<Pass, Fault> {
        let main = self.location.main();
        let mut mentions = Mentions::default();
        let mut read = BTreeSet::new();
        loop {
            let wanted = |path: &str| match path.ends_with('/') {
                true => mentions.could_enter(path),
                false => path == main || mentions.could_name(path),
            };
            let mut pass = Pass::default();
            self.folders.clear();
            self.walk(root, "", &mut pass, &wanted)?;
            for path in std::mem::take(&mut pass.doubtful) {
                self.take(root, path, &mut pass)?;
            }
            let known = read.len();
            for (path, file) in &pass.found {
                if read.insert(path.clone()) {
                    mentions.read(path, &file.bytes);
                }
            }
            if read.len() == known {
                return Ok(pass);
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
        let Some(folder) = self.folder_to_walk(root, prefix, pass) else { return Ok(()) };
        let children = match self.store.list(&folder) {
            Ok(children) => children,
            Err(_) if !prefix.is_empty() => return Ok(()),
            Err(error) => return Err(Fault::in_file(root.display().to_string(), cause(&error))),
        };
        self.folders.push(folder.clone());
        pass.open_folders.push(folder);
        for child in children {
            let Some(name) = child.path.file_name().and_then(|name| name.to_str()) else {
                continue;
            };
            let path = format!("{prefix}{name}{}", if child.is_folder { "/" } else { "" });
            if name.starts_with(['.', '#']) || name.ends_with('~') || !wanted(&path) {
                continue;
            }
            pass.entries += 1;
            if pass.entries > ENTRY_LIMIT {
                let message = "the folder holds too many files; give the cart a folder of its own";
                return Err(Fault::in_file(root.display().to_string(), message));
            }
            if self.avoid.contains(&child.path) {
                continue;
            }
            if child.is_folder {
                self.walk(root, &path, pass, wanted)?;
            } else if must_be_named(name) && (!pass.every_kind || extension(name) == "gif") {
                // A Rust cart can include any file, but a GIF is more likely to be a recording of it.
                pass.doubtful.push(path);
            } else if belongs(name, pass.every_kind) {
                self.take(root, path, pass)?;
            }
        }
        pass.open_folders.pop();
        Ok(())
    }

    /// Where a folder really is, unless it is no part of the cart or would lead round in a circle.
    fn folder_to_walk(&self, root: &Path, prefix: &str, pass: &mut Pass) -> Option<PathBuf> {
        let named = root.join(prefix);
        if prefix.is_empty() {
            return Some(named);
        }
        let folder = self.store.resolve(&named).unwrap_or(named);
        if !folder.starts_with(root) {
            pass.outside_links.push(prefix.to_owned());
            return None;
        }
        let is_circle = pass.open_folders.iter().any(|open| open.starts_with(&folder));
        if is_circle || self.is_left_out(root, &folder) { None } else { Some(folder) }
    }

    /// Whether a folder within the cart's is the console's own, or some tool's. Cargo and many others
    /// mark their output with `CACHEDIR.TAG`.
    fn is_left_out(&self, root: &Path, folder: &Path) -> bool {
        self.avoid.iter().any(|own| folder.starts_with(own) && !root.starts_with(own))
            || folder.ends_with("node_modules")
            || self.store.is_file(&folder.join("CACHEDIR.TAG"))
    }

    fn take(&self, root: &Path, path: String, pass: &mut Pass) -> Result<(), Fault> {
        let Ok(real) = self.store.resolve(&root.join(&path)) else { return Ok(()) };
        if !real.starts_with(root) {
            if !affects_play(&path) {
                return Ok(());
            }
            return Err(Fault::in_file(path, "this is a link to a file outside the cart"));
        }
        let Some(info) = self.store.info(&real).filter(|info| !info.is_folder) else {
            return Ok(());
        };
        pass.bytes += info.length;
        if pass.bytes > CART_LIMIT as u64 {
            return Err(Fault::in_file(path, "with this file the cart is larger than 64 MiB"));
        }

        let old = self.known.get(&path);
        let bytes = match old {
            Some(old) if old.info == Some(info) => old.bytes.clone(),
            _ => match self.store.read(&real, CART_LIMIT) {
                Ok(bytes) => match old {
                    Some(old) if *old.bytes == *bytes => old.bytes.clone(),
                    _ => bytes.into(),
                },
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
                Err(error) => return Err(Fault::in_file(path, cause(&error))),
            },
        };
        let is_settled = info.modified.is_some_and(|at| at + TIME_GRAIN < (self.date)());
        pass.found.insert(path, ScannedFile { bytes, info: is_settled.then_some(info) });
        Ok(())
    }
}

/// A path with its links resolved, as far as it exists yet.
fn real_path(store: &dyn CartStore, path: &Path) -> Option<PathBuf> {
    let path = Path::new(".").join(path);
    for existing in path.ancestors() {
        if let Ok(real) = store.resolve(existing) {
            return Some(real.join(path.strip_prefix(existing).ok()?));
        }
    }
    None
}
