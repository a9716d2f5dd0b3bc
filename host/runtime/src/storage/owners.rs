//! Whose data it is. Each folder under `data` has a note of the cart that owns it, so that no cart
//! can change another's data, and a cart keeps its own when it is moved.
//!
//! An id proves nothing: any download can claim one, and any two folders can be named `game`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cartwheel_core::{Edition, Files, SaveData, Scores};
use cartwheel_formats::paths::extension;
use cartwheel_formats::stored;
use cartwheel_formats::stored::{Format, Owner, Remembered};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::file::lock;
use super::{load, write_atomically};
use crate::cart::Source;

const DATA_FILES: [&str; 3] = [SaveData::KIND, Scores::KIND, Remembered::KIND];

/// A data folder, and the cart that owns it.
#[derive(Clone)]
pub(crate) struct Claim {
    pub folder: PathBuf,
    pub owner: Owner,
    /// Whether the data has just been copied from another cart's.
    pub was_copied: bool,
}

impl Claim {
    /// Notes what the cart has become during play, so that it can still be recognised if it moves.
    pub fn refresh(&mut self, source: &Source, files: &Files) {
        let now = Owner {
            file_id: source.path().and_then(file_id).or(self.owner.file_id),
            code_hash: code_hash(files),
            ..self.owner.clone()
        };
        if now != self.owner {
            self.owner = now;
            let _lock = self.folder.parent().map(lock_notes);
            self.write_note();
        }
    }

    /// A failure is not reported here, because the first write of the data itself will report it.
    fn write_note(&self) {
        let _ = fs::create_dir_all(&self.folder);
        let _ = write_atomically(&self.folder.join(Owner::KIND), &stored::encode(&self.owner));
    }
}

/// Finds the cart's folder under `root`, or gives it one.
pub(super) fn claim(root: &Path, source: &Source, edition: &Edition) -> Claim {
    let _lock = lock_notes(root);
    let cart = describe(source, edition);
    let mut known = read_notes(root);
    let claim = match recognise(&cart, source, &mut known) {
        Recognised::Owner(index) => {
            let Claim { folder, owner, .. } = known.swap_remove(index);
            Claim { folder, owner: Owner { first_id: owner.first_id, ..cart }, was_copied: false }
        }
        Recognised::Successor(index) => {
            let original = known[index].folder.clone();
            start_anew(root, cart, source, Some(&original))
        }
        Recognised::Stranger => {
            let original = cart.declares_id.then(|| last_played(root, &cart.id, &known)).flatten();
            start_anew(root, cart, source, original.as_deref())
        }
    };
    claim.write_note();
    claim
}

enum Recognised {
    /// The cart owns the data at this index.
    Owner(usize),
    /// It stands where the owner of this data stood, and may or may not be the same game.
    Successor(usize),
    Stranger,
}

fn recognise(cart: &Owner, source: &Source, known: &mut [Claim]) -> Recognised {
    let find = |known: &[Claim], fits: &dyn Fn(&Owner) -> bool| {
        let fitting = (0..known.len()).filter(|&index| fits(&known[index].owner));
        fitting
            .max_by_key(|&index| (known[index].owner.id == cart.id, known[index].owner.played_at))
    };
    if cart.built_in {
        let found = find(known, &|owner| owner.built_in && owner.id == cart.id);
        return found.map_or(Recognised::Stranger, Recognised::Owner);
    }
    // An id that is only a name changes with the name, and an author may add a `cart.toml` later. But
    // a change from one declared id to another asks for other data.
    let can_be_edited = source.folder().is_some();
    let could_be = |owner: &Owner| {
        let is_same_id = match (owner.declares_id, cart.declares_id) {
            (false, false) => true,
            (true, true) => owner.id == cart.id,
            _ => owner.id == cart.id || can_be_edited,
        };
        is_same_id && !owner.built_in
    };

    // The very same folder or file, wherever it is now.
    let is_same_file = |owner: &Owner| cart.file_id.is_some() && owner.file_id == cart.file_id;
    if let Some(index) = find(known, &|owner| could_be(owner) && is_same_file(owner)) {
        return Recognised::Owner(index);
    }

    // Another folder or file in the same place.
    let mut predecessor = None;
    let is_here = |owner: &Owner| !owner.built_in && owner.path == cart.path && owner.id == cart.id;
    if let Some(index) = find(known, &is_here) {
        let old = &mut known[index];
        let is_folder = source.path().is_some_and(Path::is_dir);
        if let Some(renamed) = find_renamed(&old.owner) {
            old.owner.path = renamed.to_string_lossy().into_owned();
        } else if !is_folder || cart.file_id.is_none() || old.owner.code_hash == cart.code_hash {
            // Editors and downloads replace a file with a new one, so that is the same cart.
            return Recognised::Owner(index);
        } else {
            // The old folder may have been moved far away, so its data waits for it.
            old.owner.path.clear();
            predecessor = Some(index);
        }
        old.write_note();
    }

    // The same code as a cart that is gone: it was moved to another disk, or copied and deleted.
    let has_moved = |owner: &Owner| {
        could_be(owner)
            && owner.code_hash == cart.code_hash
            && !Path::new(&owner.path).exists()
            && find_renamed(owner).is_none()
    };
    match (find(known, &has_moved), predecessor) {
        (Some(index), _) => Recognised::Owner(index),
        (None, Some(index)) => Recognised::Successor(index),
        (None, None) => Recognised::Stranger,
    }
}

/// Where the owner is now, if it has only been renamed.
fn find_renamed(owner: &Owner) -> Option<PathBuf> {
    let (old, id) = (Path::new(&owner.path), owner.file_id?);
    let mut beside = fs::read_dir(old.parent()?).ok()?.flatten().map(|entry| entry.path());
    // An editor's backup, such as `game.lua~`, is the old file too, but no cart.
    beside.find(|path| {
        file_id(path) == Some(id) && (path.is_dir() || path.extension() == old.extension())
    })
}

/// Gives the cart the first folder for its id that has no owner. If an earlier release left data
/// there, the cart gets that. Otherwise it gets a copy of `original`.
fn start_anew(root: &Path, cart: Owner, source: &Source, original: Option<&Path>) -> Claim {
    let name = folder_name(&cart.id);
    let has_owner = |folder: &Path| folder.join(Owner::KIND).exists();
    let is_reserved = !cart.built_in && source.shipped.iter().any(|own| own.id == cart.id);
    let mut folder = root.join(&name);
    if is_reserved || has_owner(&folder) {
        let mut others = (2..).map(|number| root.join(format!("{name}~{number}")));
        folder = others.find(|folder| !has_owner(folder)).unwrap_or_default();
    }
    let is_empty = DATA_FILES.iter().all(|file| !folder.join(file).exists());
    let was_copied = is_empty && original.is_some_and(|original| copy_data(original, &folder));
    Claim { folder, owner: cart, was_copied }
}

/// The folder of the most recently played cart with this id. If none has been noted, it is the
/// folder that an earlier release would have used.
fn last_played(root: &Path, id: &str, known: &[Claim]) -> Option<PathBuf> {
    let twins = known.iter().filter(|claim| claim.owner.id == id);
    if let Some(twin) = twins.max_by_key(|claim| claim.owner.played_at) {
        return Some(twin.folder.clone());
    }
    let old = root.join(folder_name(id));
    known.iter().all(|claim| claim.folder != old).then_some(old)
}

/// Says whether there was anything to copy.
fn copy_data(from: &Path, to: &Path) -> bool {
    let mut copied = false;
    for file in DATA_FILES {
        if let Ok(bytes) = fs::read(from.join(file)) {
            let made = fs::create_dir_all(to);
            copied |= made.and_then(|()| write_atomically(&to.join(file), &bytes)).is_ok();
        }
    }
    copied
}

/// Keeps two consoles from taking one folder. Where the disk is read-only there is no need to.
fn lock_notes(root: &Path) -> Option<fs::File> {
    lock(&root.join("owners")).ok()
}

fn read_notes(root: &Path) -> Vec<Claim> {
    let mut known = Vec::new();
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let folder = entry.path();
        // A damaged note is set aside, which leaves its folder to the next cart with that id.
        if let Ok(owner) = load::<Owner>(&folder.join(Owner::KIND))
            && !owner.id.is_empty()
        {
            known.push(Claim { folder, owner, was_copied: false });
        }
    }
    known
}

fn describe(source: &Source, edition: &Edition) -> Owner {
    let manifest = &edition.manifest;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Owner {
        id: manifest.id.clone(),
        first_id: manifest.id.clone(),
        declares_id: manifest.declares_id,
        built_in: source.is_built_in && manifest.id == source.name,
        path: source.path().map(|path| path.to_string_lossy().into_owned()).unwrap_or_default(),
        file_id: source.path().and_then(file_id),
        code_hash: code_hash(&edition.files),
        played_at: now.as_micros() as u64,
    }
}

/// Names are left out, because a lone file's changes when it is renamed.
fn code_hash(files: &Files) -> u64 {
    let is_code = |path: &str| matches!(extension(path).as_str(), "lua" | "rs");
    let code = files.iter().filter(|(path, _)| is_code(path));
    code.fold(0, |sum, (_, bytes)| sum.wrapping_add(xxh3_64(bytes)))
}

/// The time of creation is part of it, because a deleted file's inode number is soon used again.
fn file_id(path: &Path) -> Option<u64> {
    let about = fs::metadata(path).ok()?;
    let created = about.created().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    let mut hasher = Xxh3::new();
    hasher.update(&created.as_nanos().to_le_bytes());
    #[cfg(unix)]
    hasher.update(&std::os::unix::fs::MetadataExt::ino(&about).to_le_bytes());
    Some(hasher.digest())
}

/// A name for the id that every file system takes, and that no other id has.
fn folder_name(id: &str) -> String {
    let plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(*c);
    let name: String = id.chars().filter(plain).take(60).collect();
    let device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&name.trim_end_matches(char::is_numeric));
    if name == id && !device { name } else { format!("{name}+{:016x}", xxh3_64(id.as_bytes())) }
}
