//! The player's own pictures: those in a folder, and those dropped on the window.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use cartwheel_core::common::lock;
use cartwheel_core::gfx::Picture;
use cartwheel_core::text::cause;
use cartwheel_formats::art::{Album, FORMATS, decode_png, encode_png, fit};
use image::ImageFormat;

const BYTE_LIMIT: u64 = 64 << 20;

/// The player's pictures. Each answer is kept, so that history and replays see what play saw.
pub struct Photos {
    folder: Option<PathBuf>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    names: Option<Vec<String>>,
    pictures: BTreeMap<String, Result<Arc<Picture>, String>>,
}

/// Pictures by name, as a replay holds them: each a PNG file, or why it could not be had.
type Recorded = BTreeMap<String, Result<Vec<u8>, String>>;

impl Photos {
    /// The pictures in `folder`. With none, there are only those that are imported.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, seen: Mutex::default() }
    }

    /// Gives a replay's answers again, and reads no folder.
    pub fn from_recorded(recorded: &Recorded) -> Self {
        let mut seen = Seen { names: Some(recorded.keys().cloned().collect()), ..Seen::default() };
        for (name, png) in recorded {
            let picture = png.as_ref().map_err(String::clone).and_then(|png| decode_png(png));
            seen.pictures.insert(name.clone(), picture.map(Arc::new));
        }
        Self { folder: None, seen: Mutex::new(seen) }
    }

    /// The answers that were given for these names.
    pub fn record<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Recorded {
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
    pub fn import(&self, path: &Path) -> Result<String, String> {
        let given = path.file_name().unwrap_or_default().to_string_lossy();
        let named = |cause: String| format!("{given}: {cause}");
        let bytes = read(path).map_err(named)?;
        let (picture, format) = fit(&bytes).map_err(named)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let extension =
            path.extension().filter(|_| is_picture(path)).and_then(|text| text.to_str());
        let extension = extension.unwrap_or(format.extensions_str()[0]);

        let mut seen = lock(&self.seen);
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            let file = self.folder.as_ref().map(|folder| folder.join(&name));
            let on_disk = file.filter(|file| file.exists()).map(|file| read(&file).ok());
            let answered = seen.pictures.get(&name).map(|old| old.as_deref() == Ok(&picture));
            if on_disk.is_none_or(|old| old.as_ref() == Some(&bytes)) && answered != Some(false) {
                break;
            }
            name = format!("{stem}-{number}.{extension}");
        }
        if let Some(folder) = self.folder.as_ref().filter(|folder| !folder.join(&name).exists()) {
            write(folder, &name, &bytes)
                .map_err(|error| named(format!("cannot keep a copy: {}", cause(&error))))?;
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

    fn list(&self) -> Vec<String> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut names: Vec<String> = entries
            .filter(|entry| is_picture(&entry.path()) && entry.path().is_file())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| !name.starts_with('.'))
            .collect();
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
            let folder = self.folder.as_ref().ok_or("it was not recorded")?;
            Ok(Arc::new(fit(&read(&folder.join(name))?)?.0))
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

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let details = fs::metadata(path).map_err(|error| cause(&error))?;
    if !details.is_file() {
        return Err("it is not a file".into());
    }
    if details.len() > BYTE_LIMIT {
        return Err(format!("it is larger than {} MiB", BYTE_LIMIT >> 20));
    }
    fs::read(path).map_err(|error| cause(&error))
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist_noclobber(folder.join(name))?;
    Ok(())
}
