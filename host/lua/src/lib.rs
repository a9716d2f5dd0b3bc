//! Lua carts: the sandboxed state, its API, its snapshots and the reload rule.

#![deny(unsafe_code)]

mod api;
mod args;
#[allow(unsafe_code)]
mod cache;
mod code;
mod data;
mod failed;
mod faults;
mod graph;
mod hints;
mod inspect;
mod load;
mod outline;
mod package;
mod program;
mod prompt;
mod recipes;
mod reload;
mod sandbox;
mod script;
mod tokens;
#[allow(unsafe_code)]
pub mod vm;
mod world;

pub use api::api_names;
pub use faults::{split_place, syntax as syntax_fault};
pub use inspect::literal;
pub use package::{DEFAULT_PATH, PACKAGE_CONFIG, find_module, sdk_modules};
pub use program::LuaProgram;
pub use script::with_script_state;
pub use tokens::{StringLiteral, string_literals};
