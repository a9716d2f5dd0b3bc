//! The files that a new cart starts with: a template's or another cart's, and editor set-up.

use cartwheel_core::{Fault, Files, text};
use cartwheel_formats::paths::CARGO_MANIFEST;
use cartwheel_native::cargo;
use cartwheel_runtime::cart::{Source, pack};
use toml_edit::{DocumentMut, Item};

macro_rules! sdk_files {
    ($folder:literal: $($path:literal),*) => {
        &[$(($path, include_bytes!(concat!("../../../../sdk/", $folder, "/", $path)))),*]
    };
}

type Embedded = &'static [(&'static str, &'static [u8])];

const MANIFEST: &str = "cart.toml";
const LUA_TEMPLATE: Embedded = sdk_files!("templates/lua":
    "README.md", "cart.toml", "cover.png", "main.lua", "rules.toml", "sounds.toml", "sprites.png",
    "tests/game.lua"
);
const EDITOR: Embedded = sdk_files!("templates/editor": ".luarc.json", ".vscode/extensions.json");
const STUBS: Embedded = sdk_files!("stubs": "cart.lua", "script.lua");

/// What tells a new cart from every other.
pub(super) struct Identity {
    pub id: String,
    pub title: String,
}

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

/// The files, with another id and title in `cart.toml`. Its comments stay.
fn renamed(files: &Files, identity: &Identity) -> Result<Files, Fault> {
    let text = text::decode(MANIFEST, files.read(MANIFEST).map_err(Fault::new)?)?;
    let parsed = text.parse::<DocumentMut>();
    let mut manifest = parsed.map_err(|error| Fault::in_file(MANIFEST, error.message()))?;
    for (name, text) in [("id", &identity.id), ("title", &identity.title)] {
        let mut new = toml_edit::Value::from(text);
        if let Some(old) = manifest.get(name).and_then(Item::as_value) {
            *new.decor_mut() = old.decor().clone();
        }
        manifest[name] = Item::Value(new);
    }
    Ok(files.with(MANIFEST, manifest.to_string().into_bytes()))
}
