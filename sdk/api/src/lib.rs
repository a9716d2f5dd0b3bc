//! Reads the description of the API, and writes the code and text that follow from it.

pub mod description;
mod host;
mod manual;
mod sdk;
mod stubs;

pub use host::{handlers, lua_bindings};

/// The files that are made from the description and kept in the repository, by path.
pub fn kept_files() -> Vec<(&'static str, String)> {
    let lua: Vec<_> = description::cart().into_iter().chain(description::script()).collect();
    vec![
        ("docs/api.md", manual::manual(&lua)),
        ("sdk/stubs/cart.lua", stubs::stubs(&description::cart())),
        ("sdk/stubs/script.lua", stubs::stubs(&description::script())),
        ("sdk/src/calls/call.rs", sdk::messages()),
        ("sdk/src/console/described.rs", sdk::methods()),
    ]
}
