//! The player's data: whose it is, and how it is read and written without loss.

mod cart_data;
mod change;
mod file;
mod owners;
mod writer;

pub(crate) use cart_data::CartData;
pub(crate) use change::Change;
pub use file::{is_damaged, load, update};
pub(crate) use owners::last_manifest;
