//! The player's data: whose it is, and how it is read and written without loss.

mod cart_data;
mod change;
mod file;
mod glance;
mod owners;
mod replays;
mod writer;

pub(crate) use cart_data::CartData;
pub(crate) use change::Change;
pub use file::{is_damaged, load, update};
pub use glance::Glance;
pub(crate) use owners::last_manifest;
pub use replays::ScoreReplays;
