//! Files become carts: the Lua VM, plugin processes, assets, the watcher and storage.

pub mod art;
mod guard;
pub mod text;
pub mod rust;
