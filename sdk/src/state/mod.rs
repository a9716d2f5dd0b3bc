//! Moves a cart's own types to and from the self-describing forms that the console keeps.

mod carrying;
mod error;
mod fields;
mod initial;
#[cfg(test)]
mod keeping;
mod migrating;
mod parts;
mod reader;
mod store;
#[cfg(test)]
mod tests;
mod types;
mod writer;

use ciborium::Value as Tree;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Value;
use crate::wire::{decode, encode};
use carrying::Carrying;
pub use carrying::{Carried, Enums, SetAside};
use reader::Notes;
pub use store::Store;
use types::Types;
use writer::{Purpose, Writer};

/// The bytes of a value that is stored once, or a message that names what cannot be kept.
pub fn store<T: Serialize + DeserializeOwned>(value: &T) -> Result<Vec<u8>, String> {
    Store::default().store(value)
}

/// A value as plain CBOR, to be looked at and never read back.
pub fn show<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, String> {
    Ok(store::write(value, Purpose::Show, &mut Types::default())?.bytes)
}

/// The numbers of the images that a value holds, encoded.
pub fn images<T: Serialize>(value: &T) -> Result<Vec<u8>, String> {
    let mut types = Types::default();
    let mut writer = Writer::new(Purpose::Show, &mut types);
    writer.images = Some(Vec::new());
    writer.value(value).map_err(|error| error.to_string())?;
    encode(&writer.images)
}

/// Reads stored bytes as a `T`.
pub fn load<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    reader::read(&tree(bytes)?, None, &mut Notes::default())
}

/// The enums in stored bytes, as this build has them, encoded.
pub fn enums<T: DeserializeOwned>(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let mut notes = Notes { enums: Some(Default::default()), ..Notes::default() };
    reader::read::<T>(&tree(bytes)?, None, &mut notes)?;
    encode(&notes.enums)
}

/// What an older build stored, and what else is known of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OldState {
    /// The state.
    pub bytes: ByteBuf,
    /// Its enums, if the old build could say.
    pub enums: Enums,
    /// What the rebuilds before have set aside.
    pub set_aside: SetAside,
}

/// Reads an older build's state. Fields that it lacks, or that do not fit, are taken from `initial`.
pub fn adopt<T: Serialize + DeserializeOwned>(
    old: &OldState,
    initial: &T,
    migrate: fn(&mut Value),
) -> Result<(T, Carried), String> {
    let initial = tree(&store::write(initial, Purpose::Store, &mut Types::default())?.bytes)?;
    let saved = migrating::migrated(tree(&old.bytes)?, migrate)?;
    let carrying = Carrying {
        old_enums: &old.enums,
        set_aside: &old.set_aside,
        misfits: Vec::new(),
        pass: Default::default(),
    };
    let mut notes = Notes { carrying: Some(carrying), ..Notes::default() };
    let read = reader::read(&saved, Some(&initial), &mut notes);
    let mut carried = notes.carrying.map(Carrying::finish).unwrap_or_default();
    match read {
        Ok(state) => Ok((state, carried)),
        Err(cause) => {
            carried.warnings = vec![format!(
                "the game has started again, because its state does not fit: {cause}"
            )];
            Ok((reader::read(&initial, None, &mut Notes::default())?, carried))
        }
    }
}

/// A value as the plain data that Lua would see.
pub fn to_value<T: Serialize + ?Sized>(value: &T) -> Result<Value, String> {
    plain(&encode(value)?)
}

/// Reads plain data as a `T`.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    reader::read(&tree_of(value)?, None, &mut Notes::default())
}

// These are not generic, so they are compiled with the SDK and not at each rebuild of a cart.

fn tree(bytes: &[u8]) -> Result<Tree, String> {
    decode(bytes)
}

fn plain(bytes: &[u8]) -> Result<Value, String> {
    decode(bytes)
}

fn tree_of(value: &Value) -> Result<Tree, String> {
    Tree::serialized(value).map_err(|error| error.to_string())
}
