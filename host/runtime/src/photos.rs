//! The player's own pictures: those in a folder, and those dropped on the window.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

use cartwheel_core::Pictures;
use cartwheel_core::common::lock;
use cartwheel_core::gfx::Picture;
use cartwheel_core::text::cause;
use cartwheel_formats::art::{Album, FORMATS, decode_picture, encode_png, fit};
use image::ImageFormat;

use crate::platform::{CartStore, Home, Storage};

const FOLDER: &str = "pictures";
const BYTE_LIMIT: u64 = 64 << 20;

/// The player's pictures. Each answer is kept, so that history and replays see what play saw.
#[derive(Default)]
pub struct Photos {
    home: Home,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    names: Option<Vec<String>>,
    pictures: BTreeMap<String, Result<Arc<Picture>, String>>,
}

impl Photos {
    /// The pictures in a home. With none, there are only those that are imported.
    pub fn new(home: Home) -> Self {
        Self { home, seen: Mutex::default() }
    }

    /// Gives recorded answers again, whatever the folder now holds under those names.
    pub fn remember(&self, recorded: &Pictures) {
        let mut seen = lock(&self.seen);
        for (name, png) in recorded {
            if !self.is_listed(&mut seen, name) {
                seen.names.get_or_insert_default().push(name.clone());
            }
            let picture = png.as_ref().map_err(String::clone).and_then(|png| decode_picture(png));
            seen.pictures.insert(name.clone(), picture.map(Arc::new));
        }
    }

    /// The answers that were given for these names.
    pub fn record<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Pictures {
        let encode = |picture: Arc<Picture>| {
            encode_png(picture.width() as u32, picture.height() as u32, &picture.to_rgba())
        };
        names.into_iter().map(|name| (name.to_owned(), self.picture(name).map(encode))).collect()
    }

    /// The file names of the pictures in order, and then of those that have come since the first
    /// time of asking. It reads the folder, and a name never leaves the list.
    pub fn names(&self) -> Vec<String> {
        let mut seen = lock(&self.seen);
        let names = seen.names.get_or_insert_default();
        let known: HashSet<String> = names.iter().cloned().collect();
        names.extend(self.list().into_iter().filter(|name| !known.contains(name)));
        names.clone()
    }

    /// Copies a picture into the folder, and gives its name there. It replaces no other file.
    pub fn import(&self, store: &dyn CartStore, path: &Path) -> Result<String, String> {
        let given = path.file_name().unwrap_or_default().to_string_lossy();
        let named = |cause: String| format!("{given}: {cause}");
        let bytes = read_dropped(store, path).map_err(named)?;
        let (picture, format) = fit(&bytes).map_err(named)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let extension =
            path.extension().filter(|_| is_picture(path)).and_then(|text| text.to_str());
        let extension = extension.unwrap_or(format.extensions_str()[0]);

        let mut seen = lock(&self.seen);
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            // A name that has been answered must go on meaning the same picture.
            let is_taken =
                seen.pictures.get(&name).is_some_and(|old| old.as_deref() != Ok(&picture));
            if !is_taken && self.keep_copy(&name, &bytes).map_err(named)? {
                break;
            }
            name = format!("{stem}-{number}.{extension}");
        }
        let names = seen.names.get_or_insert_with(|| self.list());
        if !names.contains(&name) {
            names.push(name.clone());
        }
        seen.pictures.insert(name.clone(), Ok(Arc::new(picture)));
        Ok(name)
    }

    fn is_listed(&self, seen: &mut Seen, name: &str) -> bool {
        seen.names.get_or_insert_with(|| self.list()).iter().any(|listed| listed == name)
    }

    /// Sees that the folder has these bytes under this name. It says false if another file does.
    fn keep_copy(&self, name: &str, bytes: &[u8]) -> Result<bool, String> {
        let Some(storage) = self.home.storage() else { return Ok(true) };
        if storage.size(&key(name)).is_some() {
            return Ok(read_kept(&**storage, name).is_ok_and(|old| old == bytes));
        }
        let created = storage.create(&key(name), bytes);
        created.map_err(|error| format!("cannot keep a copy: {}", cause(&error)))
    }

    fn list(&self) -> Vec<String> {
        let Some(storage) = self.home.storage() else { return Vec::new() };
        let mut names = storage.list(FOLDER);
        names.retain(|name| {
            !name.starts_with('.')
                && is_picture(Path::new(name))
                && storage.size(&key(name)).is_some()
        });
        names.sort();
        names
    }
}

impl Album for Photos {
    /// Only a listed name is opened, so a cart reaches nothing else.
    fn picture(&self, name: &str) -> Result<Arc<Picture>, String> {
        let mut seen = lock(&self.seen);
        if !self.is_listed(&mut seen, name) {
            return Err(format!("no picture \"{name}\""));
        }
        let load = || {
            let storage = self.home.storage().ok_or("it was not recorded")?;
            let (picture, _) = fit(&read_kept(&**storage, name)?)?;
            Ok(Arc::new(picture))
        };
        let answer = seen.pictures.entry(name.into());
        answer.or_insert_with(|| load().map_err(|cause: String| format!("{name}: {cause}"))).clone()
    }

    fn is_unread(&self, name: &str) -> bool {
        let mut seen = lock(&self.seen);
        !seen.pictures.contains_key(name) && self.is_listed(&mut seen, name)
    }
}

fn is_picture(path: &Path) -> bool {
    ImageFormat::from_path(path).is_ok_and(|format| FORMATS.contains(&format))
}

fn key(name: &str) -> String {
    format!("{FOLDER}/{name}")
}

fn read_kept(storage: &dyn Storage, name: &str) -> Result<Vec<u8>, String> {
    check_size(storage.size(&key(name)).unwrap_or(0))?;
    storage.read(&key(name)).map_err(|error| cause(&error))
}

fn read_dropped(store: &dyn CartStore, path: &Path) -> Result<Vec<u8>, String> {
    store.resolve(path).map_err(|error| cause(&error))?;
    let info = store.info(path).filter(|info| !info.is_folder).ok_or("it is not a file")?;
    check_size(info.length)?;
    store.read(path, BYTE_LIMIT as usize).map_err(|error| cause(&error))
}

fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > BYTE_LIMIT {
        return Err(format!("it is larger than {} MiB", BYTE_LIMIT >> 20));
    }
    Ok(())
}
