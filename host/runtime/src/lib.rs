//! Files become carts: the Lua VM, plugin processes, assets, the watcher and storage.

pub mod art;
mod guard;
pub mod lua;
pub mod rust;
pub mod sounds;
pub mod text;
