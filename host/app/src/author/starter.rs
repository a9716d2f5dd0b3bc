//! The files that a new cart starts with: a template's or another cart's, and editor set-up.

use cartwheel_core::{Fault, Files};
use cartwheel_formats::manifest::{Identity, renamed};
use cartwheel_formats::paths::CARGO_MANIFEST;
use cartwheel_native::cargo;
use cartwheel_runtime::cart::{Source, pack};

use crate::embedded::{EDITOR_SETTINGS, Folder, SDK_MODULES, STUBS};

/// The Lua template, or the manual's sample cart.
pub(super) fn lua(folder: Folder, identity: &Identity) -> Result<Files, Fault> {
    Ok(with_editor(renamed(&folder.iter().copied().collect(), identity)?))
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
    let folders =
        [("", EDITOR_SETTINGS), (".cartwheel/stubs/", STUBS), (".cartwheel/lua/", SDK_MODULES)];
    for (prefix, folder) in folders {
        for (path, bytes) in folder {
            files = files.with(&format!("{prefix}{path}"), *bytes);
        }
    }
    files
}
