//! Stores a state, and refuses one that would not come back as it is.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::Error;
use super::types::Types;
use super::writer::{Checksums, Purpose, Writer};
use super::{reader, tree};

/// A state of up to this many bytes is read back every time that it is stored.
const SMALL: usize = 4096;

/// Stores one type's values. Reading a large one back takes several times as long as writing it, so
/// that is done only when it holds a new type, or has ever left serde something to guess.
#[derive(Default)]
pub struct Store {
    types: Types,
    /// How many types there were when a value was last read back.
    checked_types: usize,
    in_doubt: bool,
}

impl Store {
    /// The value's bytes, or a message that names the field which cannot be kept.
    pub fn store<T: Serialize + DeserializeOwned>(&mut self, value: &T) -> Result<Vec<u8>, String> {
        let Writer { bytes, in_doubt, .. } = write(value, Purpose::Store, &mut self.types)?;
        self.in_doubt |= in_doubt;
        if self.in_doubt || bytes.len() <= SMALL || self.types.count() > self.checked_types {
            let mut notes = reader::Notes::default();
            let copy = reader::read::<T>(&tree(&bytes)?, None, &mut notes)?;
            let before = write(value, Purpose::Compare, &mut self.types)?.checksums;
            let after = write(&copy, Purpose::Compare, &mut self.types)?.checksums;
            self.in_doubt |= notes.guessed.get();
            compare(&before, &after)?;
            self.checked_types = self.types.count();
        }
        Ok(bytes)
    }
}

pub(super) fn write<'a, T: Serialize + ?Sized>(
    value: &T,
    purpose: Purpose,
    types: &'a mut Types,
) -> Result<Writer<'a>, String> {
    let mut writer = Writer::new(purpose, types);
    match writer.value(value) {
        Ok(()) => Ok(writer),
        Err(error) => Err(writer.explain(error)),
    }
}

fn compare(before: &Checksums, after: &Checksums) -> Result<(), String> {
    // The longest path says the most.
    let places = before.keys().chain(after.keys());
    let changed = places.filter(|place| before.get(*place) != after.get(*place));
    let Some(place) = changed.max_by_key(|place| place.len()) else { return Ok(()) };
    let (path, type_name) = place.split_at(place.len() - 1);
    let error: Error = serde::ser::Error::custom(format!(
        "a `{}` would come back changed; look for a serde attribute that loses something, such as \
         `untagged`, `flatten` or `skip_deserializing`",
        type_name[0].trim_start_matches('&')
    ));
    Err(error.within(path).to_string())
}
