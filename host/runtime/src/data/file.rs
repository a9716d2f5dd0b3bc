//! Versioned files that are never half written and never silently lost.

use std::io::{self, ErrorKind};

use cartwheel_core::text::cause;
use cartwheel_formats::stored::{self, Format, Unreadable};

use crate::platform::Storage;

enum Unusable {
    Damaged,
    /// The file may be good, so it has to stay as it is.
    Untouchable(String),
}

/// The file's contents, or the default if there is no file. Otherwise the message says why not:
/// a damaged file has been set aside, and one from a newer console is left as it is.
pub fn load<T: Format>(storage: &dyn Storage, key: &str) -> Result<T, String> {
    match read(storage, key) {
        Ok(value) => Ok(value.unwrap_or_default()),
        Err(Unusable::Untouchable(why)) => Err(why),
        Err(Unusable::Damaged) => {
            let _lock = storage.lock(key).map_err(|error| cannot_move(storage, key, &error))?;
            // Another console may have dealt with it meanwhile.
            match read(storage, key) {
                Ok(value) => Ok(value.unwrap_or_default()),
                Err(_) => Err(set_aside(storage, key)?),
            }
        }
    }
}

/// Whether the file is there, and cannot be read as what it should hold.
pub fn is_damaged<T: Format>(storage: &dyn Storage, key: &str) -> bool {
    matches!(read::<T>(storage, key), Err(Unusable::Damaged))
}

/// Changes the file's contents as one step, even among several consoles.
///
/// `held` is what this console last saw in the file. It stands in if the file is damaged or gone, and
/// afterwards it is what was written. A message is returned if a damaged file had to be set aside. On
/// an error, the file is as it was.
pub fn update<T: Format>(
    storage: &dyn Storage,
    key: &str,
    held: &mut T,
    change: impl FnOnce(&mut T),
) -> Result<Option<String>, String> {
    let cannot_write = |error| failed(storage, key, "cannot be written", &error);
    let _lock = storage.lock(key).map_err(cannot_write)?;
    let (value, warning) = match read(storage, key) {
        Ok(value) => (value, None),
        Err(Unusable::Damaged) => (None, Some(set_aside(storage, key)?)),
        Err(Unusable::Untouchable(why)) => return Err(why),
    };
    let mut value = value.unwrap_or_else(|| held.clone());
    change(&mut value);
    storage.replace(key, &stored::encode(&value)).map_err(cannot_write)?;
    *held = value;
    Ok(warning)
}

/// The file's contents, if there is a file.
fn read<T: Format>(storage: &dyn Storage, key: &str) -> Result<Option<T>, Unusable> {
    let bytes = match storage.read(key) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => {
            return Err(Unusable::Untouchable(failed(storage, key, "cannot be read", &error)));
        }
    };
    match stored::decode(&bytes) {
        Ok(value) => Ok(Some(value)),
        Err(Unreadable::Damaged) => Err(Unusable::Damaged),
        Err(Unreadable::Newer(version)) => Err(Unusable::Untouchable(format!(
            "{}: this is from a newer Cartwheel (format {version}; this one reads {}), so it is \
             left as it is and nothing is saved to it",
            storage.path(key).display(),
            T::VERSION
        ))),
    }
}

/// Moves a damaged file to a name that is free, and says so.
fn set_aside(storage: &dyn Storage, key: &str) -> Result<String, String> {
    let mut keys = (1..).map(|number| format!("{key}.damaged-{number}"));
    let aside = keys.find(|aside| storage.size(aside).is_none()).unwrap_or_default();
    storage.rename(key, &aside).map_err(|error| cannot_move(storage, key, &error))?;
    let name = aside.rsplit('/').next().unwrap_or_default();
    Ok(format!("{}: the file is damaged, and was set aside as {name}", storage.path(key).display()))
}

fn cannot_move(storage: &dyn Storage, key: &str, error: &io::Error) -> String {
    failed(storage, key, "is damaged, and cannot be moved", error)
}

fn failed(storage: &dyn Storage, key: &str, what: &str, error: &io::Error) -> String {
    format!("{}: the file {what}: {}", storage.path(key).display(), cause(error))
}
