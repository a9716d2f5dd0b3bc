//! The files that a new cart starts with: a template's or another cart's, and editor set-up.

use cartwheel_core::{Fault, Files};
use cartwheel_formats::manifest::{Identity, renamed};
use cartwheel_formats::paths::CARGO_MANIFEST;
use cartwheel_native::cargo;
use cartwheel_runtime::cart::{Source, pack};

macro_rules! sdk_files {
    ($folder:literal: $($path:literal),*) => {
        &[$(($path, include_bytes!(concat!("../../../../sdk/", $folder, "/", $path)))),*]
    };
}

type Embedded = &'static [(&'static str, &'static [u8])];

const LUA_TEMPLATE: Embedded = sdk_files!("templates/lua":
    "README.md", "cart.toml", "cover.png", "main.lua", "rules.toml", "sounds.toml", "sprites.png",
    "tests/game.lua"
);
const EDITOR: Embedded = sdk_files!("templates/editor": ".luarc.json", ".vscode/extensions.json");
const STUBS: Embedded = sdk_files!("stubs": "cart.lua", "script.lua");

/// The Lua template.
pub(super) fn lua(identity: &Identity) -> Result<Files, Fault> {
    Ok(with_editor(renamed(&LUA_TEMPLATE.iter().copied().collect(), identity)?))
}

/// The Rust template.
pub(super) fn rust(identity: &Identity) -> Files {
    with_editor(cargo::template(&identity.id, &identity.title))
}

/// A copy of a cart that needs nothing from where the original is.
pub(super) fn copy(source: &Source, identity: &Identity) -> Result<Files, Fault> {
    let files = renamed(&pack::stand_alone(source, &source.read()?)?, identity)?;
    let is_package = files.get(CARGO_MANIFEST).is_some();
    Ok(with_editor(if is_package { cargo::standalone(&files)? } else { files }))
}

/// Adds what lua-language-server needs to know the API and the SDK's modules. A Rust cart gets it
/// too, for its test scripts.
fn with_editor(mut files: Files) -> Files {
    for (path, bytes) in EDITOR {
        files = files.with(path, *bytes);
    }
    for (path, bytes) in STUBS {
        files = files.with(&format!(".cartwheel/stubs/{path}"), *bytes);
    }
    for (path, bytes) in cartwheel_lua::sdk_modules().iter() {
        files = files.with(&format!(".cartwheel/lua/{path}"), bytes.clone());
    }
    files
}
