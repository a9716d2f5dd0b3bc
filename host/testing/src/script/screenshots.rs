//! Where `console.screenshot` writes.

use std::path::{Path, PathBuf};

use cartwheel_core::Files;
use cartwheel_formats::paths::extension;

use cartwheel_runtime::cart::{Location, Source};

/// The folder, within the cart's, that its tests' pictures go to. It is hidden, and so is no part of
/// the cart or of its packs.
const FOLDER: [&str; 2] = [".cartwheel", "screenshots"];

/// The file for a picture that a cart's own test calls `name`. The cart may be a stranger's, so
/// neither the name nor a link that came with the cart can lead out of the one folder.
pub(super) fn path_for_test(cart: &Source, name: &str) -> Result<PathBuf, String> {
    if matches!(cart.location, Location::Pack(_)) {
        return Err("a pack's tests may not write files".into());
    }
    if extension(name) != "png" {
        return Err(format!("\"{name}\" must end in .png"));
    }
    // Of a path that leads elsewhere, only the file's name is kept. On Windows, a colon would start
    // the path again from a drive.
    let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let inside = Files::normalise(name).unwrap_or_else(|_| file_name.to_owned()).replace(':', "_");

    let mut path = cart.folder().unwrap_or(Path::new("")).to_owned();
    for part in FOLDER.into_iter().chain(inside.split('/')) {
        path.push(part);
        if path.symlink_metadata().is_ok_and(|about| !about.is_dir() && !about.is_file()) {
            let shown = path.display();
            return Err(format!("{shown} is a link or a device, which a test may not write to"));
        }
    }
    Ok(path)
}
