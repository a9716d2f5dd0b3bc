//! Moves a cart's own types to and from the self-describing forms that the console keeps.

mod error;
mod initial;
#[cfg(test)]
mod keeping;
mod parts;
mod reader;
mod store;
#[cfg(test)]
mod tests;
mod types;
mod writer;

use ciborium::Value as Tree;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Value;
use crate::wire::{decode, encode};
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
    Ok(reader::read(&tree(bytes)?, None)?.0)
}

/// Reads what an older build stored. Fields that it lacked are taken from `initial`.
pub fn adopt<T: Serialize + DeserializeOwned>(bytes: &[u8], initial: &T) -> Result<T, String> {
    let initial = store::write(initial, Purpose::Store, &mut Types::default())?.bytes;
    Ok(reader::read(&tree(bytes)?, Some(&tree(&initial)?))?.0)
}

/// A value as the plain data that Lua would see.
pub fn to_value<T: Serialize + ?Sized>(value: &T) -> Result<Value, String> {
    plain(&encode(value)?)
}

/// Reads plain data as a `T`.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    Ok(reader::read(&tree_of(value)?, None)?.0)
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
