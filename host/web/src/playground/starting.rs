//! Makes a cart of the player's own from another, as `cartwheel new` does.

use std::path::Path;

use cartwheel_core::{Fault, Files, text};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::cart::pack::stand_alone;
use serde::Deserialize;
use toml_edit::{DocumentMut, Item};

const MANIFEST: &str = "cart.toml";

/// What tells a new cart from every other.
#[derive(Deserialize)]
pub struct Identity {
    id: String,
    title: String,
}

pub fn create(from: &Source, folder: &Path, identity: Option<&Identity>) -> Result<(), Fault> {
    let files = from.read()?;
    let files = match identity {
        Some(identity) => renamed(&stand_alone(from, &files)?, identity)?,
        // A pack whose `cart.toml` is broken still opens, so that it can be mended.
        None => stand_alone(from, &files).unwrap_or(files),
    };
    for (path, bytes) in files.iter() {
        from.platform.store.write(&folder.join(path), bytes).expect("memory can be written");
    }
    Ok(())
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
