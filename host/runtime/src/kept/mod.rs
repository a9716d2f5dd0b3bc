//! Kept games: every game reaches the disk as it is played, and can be continued.
//!
//! The [`Keeper`] hands what is new in a session to the `writer`, about once a second. The `folder`
//! lists a cart's games, and drops old ones. `game/opening.rs` continues one.

mod folder;
mod keeper;
mod writer;

pub use folder::KeptGame;
pub(crate) use folder::{Folder, OpenFile, files_hash};
pub(crate) use keeper::Keeper;
