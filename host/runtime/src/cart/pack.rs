//! Packs: a Lua cart as one zip. Any zip of a cart's folder is read the same way.

use std::io::{BufReader, Cursor, Read, Seek, Write};
use std::path::Path;

use cartwheel_core::{CART_LIMIT, Fault, Files};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use super::{MAIN, Place, Source, extension, scan};
use crate::rust::is_rust;
use crate::stored::replay;
use crate::text;
use crate::text::cause;

/// The zip's comment is this, and then the version.
const COMMENT: &str = "Cartwheel pack ";
const VERSION: u32 = 1;
const ENTRY_LIMIT: usize = 20_000;
const NO_RUST: &str = "a pack or an exported program cannot hold a Rust cart: native code is not \
                       sandboxed, and they must be safe to open. Share the cart's folder instead";

/// The files of the pack at a path.
pub fn open(path: &Path) -> Result<Files, Fault> {
    let file = std::fs::File::open(path).map_err(|error| cause(&error));
    let files = file.and_then(|file| read(BufReader::new(file)));
    files.map_err(|why| Fault::in_file(path.display().to_string(), why))
}

/// The files of a pack, or why it is refused.
pub fn read(zip: impl Read + Seek) -> Result<Files, String> {
    let mut zip = ZipArchive::new(zip).map_err(explain)?;
    let comment = String::from_utf8_lossy(zip.comment());
    let version = comment.strip_prefix(COMMENT).and_then(|version| version.parse::<u32>().ok());
    if let Some(version) = version.filter(|version| *version > VERSION) {
        return Err(format!(
            "the pack is from a newer Cartwheel (format {version}; this one reads {VERSION})"
        ));
    }
    if zip.len() > ENTRY_LIMIT {
        return Err(format!("the pack holds more than {ENTRY_LIMIT} files"));
    }
    let (mut files, mut room) = (Vec::new(), CART_LIMIT as u64);
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).map_err(explain)?;
        // Many file managers write UTF-8 names without saying so.
        let name = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(explain)?.into_owned(),
        };
        let path = Files::normalise(&name)
            .map_err(|_| format!("the path \"{name}\" leaves the pack's folder"))?;
        if path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX") {
            continue;
        }
        if entry.is_symlink() {
            return Err(format!("\"{name}\" is a link, which a pack may not hold"));
        }
        let wanted = !entry.is_dir() && scan::belongs(path.rsplit('/').next().unwrap_or(""), false);
        if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&entry.compression()) {
            return Err("the pack's compression is not supported; zip it again with deflate".into());
        }
        // The size that an entry claims may be a lie, so the reading is bounded too.
        let (claimed, mut bytes) = (entry.size(), Vec::new());
        if wanted && claimed <= room {
            let read = (&mut entry).take(room + 1).read_to_end(&mut bytes);
            read.map_err(|error| format!("the pack is damaged: {path}: {}", cause(&error)))?;
        }
        let size = claimed.max(bytes.len() as u64);
        room = room.checked_sub(size).ok_or("the pack unpacks to more than 64 MiB")?;
        files.extend(wanted.then_some((path, bytes)));
    }
    from_top_folder(&files.into_iter().collect())
}

fn explain(error: ZipError) -> String {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            "the pack has a password; zip it again without one".into()
        }
        ZipError::InvalidArchive(why) if why.contains("EOCD") => {
            "the pack is damaged: it is cut short, or is no zip".into()
        }
        error => format!("the pack is damaged: {error}"),
    }
}

/// The files from the folder that holds `main.lua`, since a zip often has one around them.
fn from_top_folder(files: &Files) -> Result<Files, String> {
    let folders = files.paths().filter_map(|path| {
        let folder = path.strip_suffix(MAIN).or(path.strip_suffix("Cargo.toml"))?;
        (folder.is_empty() || folder.ends_with('/')).then_some(folder)
    });
    let folders: Vec<_> = folders.collect();
    let Some(&top) = folders.iter().min_by_key(|folder| folder.len()) else {
        let miscased = files.paths().find(|path| path.to_lowercase().ends_with(MAIN));
        let hint = miscased.map(|path| format!(", only \"{path}\"")).unwrap_or_default();
        return Err(format!("the pack holds no {MAIN}{hint}"));
    };
    if let Some(other) = folders.iter().find(|folder| !folder.starts_with(top)) {
        return Err(format!("the pack holds more than one cart: \"{top}\" and \"{other}\""));
    }
    let inside = files.iter().filter_map(|(path, b)| Some((path.strip_prefix(top)?, b.clone())));
    let files: Files = inside.collect();
    if is_rust(&files) { Err(NO_RUST.into()) } else { Ok(files) }
}

/// A cart as a pack.
pub struct Pack {
    /// The zip. The same files always give the same bytes.
    pub bytes: Vec<u8>,
    /// The replays in `tests` that were left out, because they hold the author's own data.
    pub private_replays: Vec<String>,
}

/// Packs a cart.
pub fn write(source: &Source) -> Result<Pack, Fault> {
    let source = &as_shared(source);
    let files = source.read()?;
    if is_rust(&files) {
        return Err(Fault::in_file("Cargo.toml", NO_RUST));
    }
    // A replay outside `tests` is a stray, and may hold older versions of the cart.
    let is_replay = |path: &str| extension(path) == "replay";
    let files = files.only(|path| !is_replay(path) || path.starts_with("tests/"));
    let mut private_replays = Vec::new();
    for (path, bytes) in files.iter().filter(|(path, _)| is_replay(path)) {
        if replay::decode(bytes).map_or(true, |replay| replay.holds_player_data()) {
            private_replays.push(path.to_owned());
        }
    }
    let files = files.only(|path| !private_replays.iter().any(|private| private == path));
    let bytes = zip_up(&stand_alone(source, &files)?)
        .map_err(|error| Fault::new(format!("cannot write the pack: {error}")))?;
    Ok(Pack { bytes, private_replays })
}

/// A `main.lua` that was named by itself, with no `cart.toml`, may be lying on the desktop. It is
/// shared as a lone file.
fn as_shared(source: &Source) -> Source {
    match &source.place {
        Place::Folder(folder) if source.is_named_by_main && !folder.join("cart.toml").exists() => {
            Source { place: Place::File(folder.join(MAIN)), ..source.clone() }
        }
        _ => source.clone(),
    }
}

/// The cart's files, made independent of its name: it starts from `main.lua`, and `cart.toml` gives
/// its id and title, so that a renamed copy keeps its save data.
pub fn stand_alone(source: &Source, files: &Files) -> Result<Files, Fault> {
    let manifest = source.manifest(files)?;
    let mut text =
        files.get("cart.toml").map_or(Ok(String::new()), |b| text::decode("cart.toml", b))?;
    let given: toml::Table = text.parse().unwrap_or_default();
    for (name, value) in [("title", manifest.title), ("id", manifest.id)] {
        if !given.contains_key(name) {
            text = format!("{name} = {}\n{text}", toml::Value::String(value));
        }
    }
    let (main, files) = (source.main(), files.with("cart.toml", text.into_bytes()));
    Ok(match files.get(&main) {
        Some(code) => files.only(|path| path != main).with(MAIN, code.clone()),
        None => files,
    })
}

fn zip_up(files: &Files) -> zip::result::ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .system(zip::System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(format!("{COMMENT}{VERSION}"))?;
    for (path, bytes) in files.iter() {
        zip.start_file(path, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
