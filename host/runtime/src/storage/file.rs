//! Versioned files that are never half written and never silently lost.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use cartwheel_core::text::cause;
use cartwheel_formats::stored;
use cartwheel_formats::stored::{Format, Unreadable};

use super::Draft;

enum Unusable {
    Damaged,
    /// The file may be good, so it has to stay as it is.
    Untouchable(String),
}

/// The file's contents, or the default if there is no file. Otherwise the message says why not:
/// a damaged file has been set aside, and one from a newer console is left as it is.
pub fn load<T: Format>(path: &Path) -> Result<T, String> {
    match read(path) {
        Ok(value) => Ok(value.unwrap_or_default()),
        Err(Unusable::Untouchable(why)) => Err(why),
        Err(Unusable::Damaged) => {
            let _lock =
                lock(path).map_err(|e| failed(path, "is damaged, and cannot be moved", &e))?;
            // Another console may have dealt with it meanwhile.
            read(path).map(Option::unwrap_or_default).or_else(|_| Err(set_aside(path)?))
        }
    }
}

/// Whether the file is there, and cannot be read as what it should hold.
pub fn is_damaged<T: Format>(path: &Path) -> bool {
    matches!(read::<T>(path), Err(Unusable::Damaged))
}

/// Changes the file's contents as one step, even among several consoles.
///
/// `held` is what this console last saw in the file. It stands in if the file is damaged or gone, and
/// afterwards it is what was written. A message is returned if a damaged file had to be set aside. On
/// an error, the file is as it was.
pub fn update<T: Format>(
    path: &Path,
    held: &mut T,
    change: impl FnOnce(&mut T),
) -> Result<Option<String>, String> {
    let cannot = |error| failed(path, "cannot be written", &error);
    let _lock = lock(path).map_err(cannot)?;
    let (value, warning) = match read(path) {
        Ok(value) => (value, None),
        Err(Unusable::Damaged) => (None, Some(set_aside(path)?)),
        Err(Unusable::Untouchable(why)) => return Err(why),
    };
    let mut value = value.unwrap_or_else(|| held.clone());
    change(&mut value);
    let draft = Draft::under_lock(path).map_err(cannot)?;
    draft.save(&stored::encode(&value)).map_err(cannot)?;
    *held = value;
    Ok(warning)
}

/// The file's contents, if there is a file.
fn read<T: Format>(path: &Path) -> Result<Option<T>, Unusable> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(Unusable::Untouchable(failed(path, "cannot be read", &error))),
    };
    match stored::decode(&bytes) {
        Ok(value) => Ok(Some(value)),
        Err(Unreadable::Damaged) => Err(Unusable::Damaged),
        Err(Unreadable::Newer(version)) => Err(Unusable::Untouchable(format!(
            "{}: this is from a newer Cartwheel (format {version}; this one reads {}), so it is \
             left as it is and nothing is saved to it",
            path.display(),
            T::VERSION
        ))),
    }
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
pub(super) fn lock(path: &Path) -> io::Result<File> {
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
