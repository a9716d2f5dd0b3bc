//! Lua carts: the sandboxed state, its API, its snapshots and the reload rule.

mod api;
mod args;
mod code;
mod data;
mod faults;
mod hints;
mod load;
mod outline;
mod pages;
mod program;
mod prompt;
mod reload;
mod sandbox;
mod tokens;
mod vm;

pub use api::api_names;
pub(crate) use faults::{split_place, syntax as syntax_fault};
pub(crate) use load::find_module;
pub use load::sdk_modules;
pub use program::LuaProgram;
pub use tokens::{StringLiteral, string_literals};
