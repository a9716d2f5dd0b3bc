//! Makes a cart of the player's own from another, as `cartwheel new` does.

use std::path::Path;

use cartwheel_core::Fault;
use cartwheel_formats::manifest::{Identity, renamed};
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::cart::pack::stand_alone;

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
