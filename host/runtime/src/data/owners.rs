//! Whose data it is. Each folder under `data` has a note of the cart that owns it, so that no cart
//! can change another's data, and a cart keeps its own when it is moved.
//!
//! An id proves nothing: any download can claim one, and any two folders can be named `game`.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cartwheel_core::{Files, Manifest, SaveData, Scores};
use cartwheel_formats::paths::extension;
use cartwheel_formats::stored::{self, Format, Owner, Remembered};
use xxhash_rust::xxh3::xxh3_64;

use super::file::load;
use crate::cart::Source;
use crate::kept::Folder;
use crate::platform::{CartStore, Storage};

const ROOT: &str = "data";
const DATA_FILES: [&str; 3] = [SaveData::KIND, Scores::KIND, Remembered::KIND];

/// A data folder, and the cart that owns it.
#[derive(Clone)]
pub(crate) struct Claim {
    pub storage: Arc<dyn Storage>,
    /// The folder's name under `data`.
    folder: String,
    pub owner: Owner,
    /// Whether the data has just been copied from another cart's.
    pub was_copied: bool,
}

impl Claim {
    /// The key of a file in the folder.
    pub fn key(&self, file: &str) -> String {
        key(&self.folder, file)
    }

    /// Where its games are kept.
    pub fn games(&self) -> Folder {
        Folder { storage: self.storage.clone(), path: self.key("games") }
    }

    /// Notes what the cart has become during play, so that it can still be recognised if it moves.
    pub fn refresh(&mut self, source: &Source, files: &Files) {
        let now = Owner {
            file_id: file_id(source).or(self.owner.file_id),
            code_hash: code_hash(files),
            ..self.owner.clone()
        };
        if now != self.owner {
            self.owner = now;
            let _lock = lock_notes(&*self.storage);
            self.write_note();
        }
    }

    /// A failure is not reported here, because the first write of the data itself will report it.
    fn write_note(&self) {
        let _ = self.storage.replace(&self.key(Owner::KIND), &stored::encode(&self.owner));
    }
}

fn key(folder: &str, file: &str) -> String {
    format!("{ROOT}/{folder}/{file}")
}

/// Finds the cart's folder, or gives it one.
pub(super) fn claim(
    storage: &Arc<dyn Storage>,
    source: &Source,
    manifest: &Manifest,
    files: &Files,
) -> Claim {
    let _lock = lock_notes(&**storage);
    let cart = describe(source, manifest, files);
    let mut known = read_notes(storage);
    let claim = match recognise(&cart, source, &mut known) {
        Recognised::Owner(index) => {
            let old = known.swap_remove(index);
            Claim { owner: Owner { first_id: old.owner.first_id.clone(), ..cart }, ..old }
        }
        Recognised::Successor(index) => {
            let old = &known[index];
            let claim = start_anew(storage, cart, source, Some(old.folder.clone()));
            old.games().copy_to(&claim.games());
            claim
        }
        Recognised::Stranger => {
            let original = if cart.declares_id { last_played(&cart.id, &known) } else { None };
            start_anew(storage, cart, source, original)
        }
    };
    claim.write_note();
    claim
}

/// The id that the cart in this place had when it was last played: for one whose files do not load now.
pub(crate) fn last_manifest(storage: &Arc<dyn Storage>, source: &Source) -> Option<Manifest> {
    let path = source.path()?.to_string_lossy();
    let owners = read_notes(storage).into_iter().map(|claim| claim.owner);
    let owner = owners.filter(|owner| owner.path == path).max_by_key(|owner| owner.played_at)?;
    Some(Manifest { id: owner.id, declares_id: owner.declares_id, ..Manifest::default() })
}

/// The folder of a cart that has been played where it is now. Nothing is claimed or written.
pub(super) fn find(
    storage: &Arc<dyn Storage>,
    source: &Source,
    manifest: &Manifest,
) -> Option<Claim> {
    let cart = describe(source, manifest, &Files::default());
    let is_this = |Claim { owner, .. }: &Claim| {
        owner.id == cart.id
            && owner.built_in == cart.built_in
            && (cart.built_in || owner.path == cart.path)
    };
    let noted = read_notes(storage).into_iter().filter(is_this);
    noted.max_by_key(|claim| claim.owner.played_at).or_else(|| {
        // The first release wrote no notes, and its data goes to the built-in cart.
        let folder = folder_name(&cart.id);
        let is_unowned = storage.size(&key(&folder, Owner::KIND)).is_none();
        let claim = Claim { storage: storage.clone(), folder, owner: cart, was_copied: false };
        (is_unowned && claim.owner.built_in).then_some(claim)
    })
}

enum Recognised {
    /// The cart owns the data at this index.
    Owner(usize),
    /// It stands where the owner of this data stood, and may or may not be the same game.
    Successor(usize),
    Stranger,
}

fn recognise(cart: &Owner, source: &Source, known: &mut [Claim]) -> Recognised {
    let store = &*source.platform.store;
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
        let is_folder = source.path().is_some_and(|path| store.is_folder(path));
        if let Some(renamed) = find_renamed(store, &old.owner) {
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
            && store.info(Path::new(&owner.path)).is_none()
            && find_renamed(store, owner).is_none()
    };
    match (find(known, &has_moved), predecessor) {
        (Some(index), _) => Recognised::Owner(index),
        (None, Some(index)) => Recognised::Successor(index),
        (None, None) => Recognised::Stranger,
    }
}

/// Where the owner is now, if it has only been renamed.
fn find_renamed(store: &dyn CartStore, owner: &Owner) -> Option<PathBuf> {
    let old = Path::new(&owner.path);
    let id = owner.file_id?;
    for child in store.list(old.parent()?).ok()? {
        let Some(info) = store.info(&child.path) else { continue };
        // An editor's backup, such as `game.lua~`, is the old file too, but no cart.
        if info.id == Some(id) && (info.is_folder || child.path.extension() == old.extension()) {
            return Some(child.path);
        }
    }
    None
}

/// Gives the cart the first folder for its id that has no owner. If an earlier release left data
/// there, the cart gets that. Otherwise it gets a copy of the folder `original`.
fn start_anew(
    storage: &Arc<dyn Storage>,
    cart: Owner,
    source: &Source,
    original: Option<String>,
) -> Claim {
    let name = folder_name(&cart.id);
    let holds = |folder: &str, file: &str| storage.size(&key(folder, file)).is_some();
    let is_reserved = !cart.built_in && source.shipped.iter().any(|own| own.id == cart.id);
    let mut folder = name.clone();
    if is_reserved || holds(&folder, Owner::KIND) {
        let mut others = (2..).map(|number| format!("{name}~{number}"));
        folder = others.find(|folder| !holds(folder, Owner::KIND)).unwrap_or_default();
    }
    let is_empty = DATA_FILES.iter().all(|file| !holds(&folder, file));
    let was_copied = is_empty && original.is_some_and(|from| copy_data(&**storage, &from, &folder));
    Claim { storage: storage.clone(), folder, owner: cart, was_copied }
}

/// The folder of the most recently played cart with this id. If none has been noted, it is the
/// folder that an earlier release would have used.
fn last_played(id: &str, known: &[Claim]) -> Option<String> {
    let twins = known.iter().filter(|claim| claim.owner.id == id);
    if let Some(twin) = twins.max_by_key(|claim| claim.owner.played_at) {
        return Some(twin.folder.clone());
    }
    let old = folder_name(id);
    known.iter().all(|claim| claim.folder != old).then_some(old)
}

/// Says whether there was anything to copy.
fn copy_data(storage: &dyn Storage, from: &str, to: &str) -> bool {
    let mut copied = false;
    for file in DATA_FILES {
        if let Ok(bytes) = storage.read(&key(from, file)) {
            copied |= storage.replace(&key(to, file), &bytes).is_ok();
        }
    }
    for name in storage.list(&key(from, "replays")) {
        let file = format!("replays/{name}");
        if let Ok(bytes) = storage.read(&key(from, &file)) {
            // The scores are worth having without them.
            let _ = storage.create(&key(to, &file), &bytes);
        }
    }
    copied
}

/// Keeps two consoles from taking one folder. Where the disk is read-only there is no need to.
fn lock_notes(storage: &dyn Storage) -> Option<Box<dyn Any>> {
    storage.lock(&format!("{ROOT}/owners")).ok()
}

fn read_notes(storage: &Arc<dyn Storage>) -> Vec<Claim> {
    let mut known = Vec::new();
    for folder in storage.list(ROOT) {
        // A damaged note is set aside, which leaves its folder to the next cart with that id.
        if let Ok(owner) = load::<Owner>(&**storage, &key(&folder, Owner::KIND))
            && !owner.id.is_empty()
        {
            known.push(Claim { storage: storage.clone(), folder, owner, was_copied: false });
        }
    }
    known
}

fn describe(source: &Source, manifest: &Manifest, files: &Files) -> Owner {
    Owner {
        id: manifest.id.clone(),
        first_id: manifest.id.clone(),
        declares_id: manifest.declares_id,
        built_in: source.is_built_in && manifest.id == source.name,
        path: source.path().map(|path| path.to_string_lossy().into_owned()).unwrap_or_default(),
        file_id: file_id(source),
        code_hash: code_hash(files),
        played_at: (source.platform.clocks.date)().as_micros() as u64,
    }
}

/// Names are left out, because a lone file's changes when it is renamed.
fn code_hash(files: &Files) -> u64 {
    let is_code = |path: &str| matches!(extension(path).as_str(), "lua" | "rs");
    let code = files.iter().filter(|(path, _)| is_code(path));
    code.fold(0, |sum, (_, bytes)| sum.wrapping_add(xxh3_64(bytes)))
}

fn file_id(source: &Source) -> Option<u64> {
    source.platform.store.info(source.path()?)?.id
}

/// A name for the id that every file system takes, and that no other id has.
fn folder_name(id: &str) -> String {
    let plain = |c: &char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(*c);
    let name: String = id.chars().filter(plain).take(60).collect();
    let device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&name.trim_end_matches(char::is_numeric));
    if name == id && !device { name } else { format!("{name}+{:016x}", xxh3_64(id.as_bytes())) }
}
