//! Packs: a Lua cart as one zip. Any zip of a cart's folder is read the same way.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek, Write};

use cartwheel_core::text::cause;
use cartwheel_core::{CART_LIMIT, Fault, Files};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use crate::paths::{CARGO_MANIFEST, MAIN, belongs};

/// The zip's comment is this, and then the version.
const COMMENT: &str = "Cartwheel pack ";
const VERSION: u32 = 1;
const ENTRY_LIMIT: usize = 20_000;
const TOO_LARGE: &str = "the pack unpacks to more than 64 MiB";
const NO_RUST: &str = "a pack cannot hold a Rust cart: native code is not sandboxed, and a pack must \
                       be safe to open. Share the cart's folder, or export it as a program";

/// What a zip is read from. With one type for all of them, a page carries the reader only once.
pub(crate) trait ZipBytes: Read + Seek {}

impl<T: Read + Seek> ZipBytes for T {}

/// The files of a pack, or why it is refused.
pub fn read(zip: impl Read + Seek) -> Result<Files, String> {
    read_only(zip, &|_| true)
}

/// The same, but it unpacks only the files whose paths are `wanted`.
pub fn read_only(
    mut zip: impl Read + Seek,
    wanted: &dyn Fn(&str) -> bool,
) -> Result<Files, String> {
    read_zip(&mut zip, wanted)
}

fn read_zip(zip: &mut dyn ZipBytes, wanted: &dyn Fn(&str) -> bool) -> Result<Files, String> {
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
    let listing = list(&mut zip)?;
    let top = top_folder(&listing.paths)?;

    let mut files = Vec::new();
    let mut room = CART_LIMIT as u64;
    for (path, &index) in &listing.paths {
        let Some(inside) = path.strip_prefix(top).filter(|inside| wanted(inside)) else { continue };
        // The size that an entry claims may be a lie, so the reading is bounded too.
        let mut bytes = Vec::new();
        let read = zip.by_index(index).map_err(explain)?.take(room + 1).read_to_end(&mut bytes);
        read.map_err(|error| format!("the pack is damaged: {path}: {}", cause(&error)))?;
        room = room.checked_sub(bytes.len() as u64).ok_or(TOO_LARGE)?;
        files.push((inside, bytes));
    }
    let files = Files::from_iter(files);
    Ok(if listing.has_legacy_names { files.with_legacy_names() } else { files })
}

/// The entries of a zip that can be part of a cart.
#[derive(Default)]
struct Listing {
    /// The index of each.
    paths: BTreeMap<String, usize>,
    has_legacy_names: bool,
}

fn list(zip: &mut ZipArchive<&mut dyn ZipBytes>) -> Result<Listing, String> {
    let mut listing = Listing::default();
    let mut room = CART_LIMIT as u64;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(explain)?;
        // Many file managers write UTF-8 names without saying so.
        let name = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => {
                listing.has_legacy_names = true;
                entry.name().map_err(explain)?.into_owned()
            }
        };
        // Dropbox starts a zip with this folder.
        if name == "/" {
            continue;
        }
        let path = Files::normalise(&name)
            .map_err(|_| format!("the path \"{name}\" leaves the pack's folder"))?;
        if path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX") {
            continue;
        }
        if entry.is_symlink() {
            return Err(format!("\"{name}\" is a link, which a pack may not hold"));
        }
        if entry.encrypted() {
            return Err("the pack has a password; zip it again without one".into());
        }
        if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&entry.compression()) {
            return Err("the pack's compression is not supported; zip it again with deflate".into());
        }
        room = room.checked_sub(entry.size()).ok_or(TOO_LARGE)?;
        if !entry.is_dir() && belongs(path.rsplit('/').next().unwrap_or(""), false) {
            listing.paths.insert(path, index);
        }
    }
    Ok(listing)
}

fn explain(error: ZipError) -> String {
    match error {
        ZipError::InvalidArchive(why) if why.contains("EOCD") => {
            "the pack is damaged: it is cut short, or is no zip".into()
        }
        error => format!("the pack is damaged: {error}"),
    }
}

/// The folder that holds `main.lua`, since a zip often has one around the cart.
fn top_folder(paths: &BTreeMap<String, usize>) -> Result<&str, String> {
    let folders = paths.keys().filter_map(|path| {
        let folder = path.strip_suffix(MAIN).or(path.strip_suffix(CARGO_MANIFEST))?;
        (folder.is_empty() || folder.ends_with('/')).then_some(folder)
    });
    let folders: Vec<_> = folders.collect();
    let Some(&top) = folders.iter().min_by_key(|folder| folder.len()) else {
        let miscased = paths.keys().find(|path| path.to_lowercase().ends_with(MAIN));
        let hint = miscased.map(|path| format!(", only \"{path}\"")).unwrap_or_default();
        return Err(format!("the pack holds no {MAIN}{hint}"));
    };
    if let Some(other) = folders.iter().find(|folder| !folder.starts_with(top)) {
        return Err(format!("the pack holds more than one cart: \"{top}\" and \"{other}\""));
    }
    if paths.contains_key(&format!("{top}{CARGO_MANIFEST}")) {
        Err(NO_RUST.into())
    } else {
        Ok(top)
    }
}

/// A pack of these files. The same files always give the same bytes.
pub fn write(files: &Files) -> Result<Vec<u8>, Fault> {
    if files.peek(CARGO_MANIFEST).is_some() {
        return Err(Fault::in_file(CARGO_MANIFEST, NO_RUST));
    }
    zip(files, &format!("{COMMENT}{VERSION}"))
}

/// A zip of any files, with a comment that says what it is.
pub fn zip(files: &Files, comment: &str) -> Result<Vec<u8>, Fault> {
    zip_up(files, comment).map_err(|error| Fault::new(format!("cannot write the zip: {error}")))
}

fn zip_up(files: &Files, comment: &str) -> zip::result::ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .system(zip::System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(comment)?;
    for (path, bytes) in files.iter() {
        zip.start_file(path, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
