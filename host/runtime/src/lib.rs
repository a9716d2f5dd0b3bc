//! Files become carts: the Lua VM, plugin processes, assets, the watcher and storage.

pub mod art;
pub mod cart;
pub mod catalog;
pub mod check;
mod common;
pub mod game;
mod guard;
pub mod lua;
pub mod overwrite;
pub mod playback;
pub mod rust;
pub mod script;
pub mod sounds;
pub mod storage;
pub mod stored;
pub mod text;
mod watcher;
