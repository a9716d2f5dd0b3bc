//! Moves a cart's own types to and from the self-describing forms that the console keeps.

mod error;
mod parts;
mod reader;
#[cfg(test)]
mod tests;

use ciborium::Value as Tree;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Value;
use crate::protocol::wire::{decode, encode};

/// Reads stored bytes as a `T`.
pub fn load<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    reader::read(&tree(bytes)?, None)
}

/// Reads what an older build stored. Fields that it lacked are taken from `initial`.
pub fn adopt<T: Serialize + DeserializeOwned>(bytes: &[u8], initial: &T) -> Result<T, String> {
    reader::read(&tree(bytes)?, Some(&tree(&encode(initial)?)?))
}

/// A value as the plain data that Lua would see.
pub fn to_value<T: Serialize + ?Sized>(value: &T) -> Result<Value, String> {
    plain(&encode(value)?)
}

/// Reads plain data as a `T`.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    reader::read(&tree_of(value)?, None)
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
