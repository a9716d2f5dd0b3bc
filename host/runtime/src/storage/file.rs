//! Versioned files that are never half written and never silently lost.
//!
//! A file is the line `cartwheel KIND VERSION HASH`, and then CBOR. The hash is the XXH3 of that
//! CBOR, in hexadecimal.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::Draft;
use crate::text::cause;

/// Something that is stored in a file of its own.
pub trait Format: Serialize + DeserializeOwned + Default {
    /// One word for what the file holds.
    const KIND: &str;
    /// The version that is written, and the newest that can be read. Raise it with any change that
    /// an older console would misread or drop.
    const VERSION: u32;
}

enum Unusable {
    Damaged,
    /// The file may be good, so it has to stay as it is.
    Untouchable(String),
}

/// The file's contents, or the default if there is no file. Otherwise the message says why not:
/// a damaged file has been set aside, and one from a newer console is left as it is.
pub fn load<T: Format>(path: &Path) -> Result<T, String> {
    match read(path) {
        Ok(value) => Ok(value),
        Err(Unusable::Untouchable(why)) => Err(why),
        Err(Unusable::Damaged) => {
            let _lock =
                lock(path).map_err(|e| failed(path, "is damaged, and cannot be moved", &e))?;
            // Another console may have dealt with it meanwhile.
            read(path).or_else(|_| Err(set_aside(path)?))
        }
    }
}

/// Changes the file's contents as one step, even among several consoles. It returns a message if it
/// had to set a damaged file aside. On an error, the file is as it was.
pub fn update<T: Format>(
    path: &Path,
    change: impl FnOnce(&mut T),
) -> Result<Option<String>, String> {
    let cannot = |error| failed(path, "cannot be written", &error);
    let _lock = lock(path).map_err(cannot)?;
    let (mut value, warning) = match read(path) {
        Ok(value) => (value, None),
        Err(Unusable::Damaged) => (T::default(), Some(set_aside(path)?)),
        Err(Unusable::Untouchable(why)) => return Err(why),
    };
    change(&mut value);
    let mut body = Vec::new();
    ciborium::into_writer(&value, &mut body).map_err(|error| cannot(io::Error::other(error)))?;
    let header = format!("cartwheel {} {} {:016x}\n", T::KIND, T::VERSION, xxh3_64(&body));
    let draft = Draft::under_lock(path).map_err(cannot)?;
    draft.save(&[header.as_bytes(), &body].concat()).map_err(cannot)?;
    Ok(warning)
}

fn read<T: Format>(path: &Path) -> Result<T, Unusable> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
        Err(error) => return Err(Unusable::Untouchable(failed(path, "cannot be read", &error))),
    };
    let end = bytes.iter().position(|byte| *byte == b'\n').ok_or(Unusable::Damaged)?;
    let (header, body) = (String::from_utf8_lossy(&bytes[..end]), &bytes[end + 1..]);
    let words: Vec<_> = header.split(' ').collect();
    let ["cartwheel", kind, version, rest @ ..] = &words[..] else { return Err(Unusable::Damaged) };
    let version: u32 = version.parse().map_err(|_| Unusable::Damaged)?;
    if version > T::VERSION {
        return Err(Unusable::Untouchable(format!(
            "{}: this is from a newer Cartwheel (format {version}; this one reads {}), so it is \
             left as it is and nothing is saved to it",
            path.display(),
            T::VERSION
        )));
    }
    if *kind != T::KIND || rest != [format!("{:016x}", xxh3_64(body))] {
        return Err(Unusable::Damaged);
    }
    ciborium::from_reader(body).map_err(|_| Unusable::Damaged)
}

/// Moves a damaged file to a name that is free, and says so.
fn set_aside(path: &Path) -> Result<String, String> {
    let names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let aside = names.into_iter().find(|name| !name.exists()).unwrap_or_default();
    fs::rename(path, &aside).map_err(|e| failed(path, "is damaged, and cannot be moved", &e))?;
    let name = aside.file_name().unwrap_or_default().to_string_lossy();
    Ok(format!("{}: the file is damaged, and was set aside as {name}", path.display()))
}

/// Holds other consoles off until it is dropped.
fn lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::create(hidden_beside(path, "lock"))?;
    match file.lock() {
        Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
        _ => Ok(file),
    }
}

fn hidden_beside(path: &Path, ending: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!(".{name}.{ending}"))
}

fn failed(path: &Path, what: &str, error: &io::Error) -> String {
    format!("{}: the file {what}: {}", path.display(), cause(error))
}
