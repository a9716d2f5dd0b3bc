//! Files become carts: the Lua VM, plugin processes, assets, the watcher and storage.

pub mod cart;
pub mod catalog;
pub mod check;
pub mod game;
pub mod overwrite;
pub mod photos;
pub mod playback;
pub mod rust;
pub mod script;
pub mod storage;
mod watcher;
