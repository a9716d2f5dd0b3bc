//! Decides what of a cart goes into its pack.

use cartwheel_core::text;
use cartwheel_core::{Fault, Files};
use cartwheel_formats::pack;
use cartwheel_formats::paths::{MAIN, extension};
use cartwheel_formats::stored::replay;

use super::{Location, Source, without_strays};

/// A cart as a pack.
pub struct Pack {
    /// The zip. The same files always give the same bytes.
    pub bytes: Vec<u8>,
    /// The replays in `tests` that were left out, because they hold the author's own data.
    pub private_replays: Vec<String>,
}

/// Packs a cart.
pub fn write(source: &Source) -> Result<Pack, Fault> {
    let source = &as_shared(source);
    let files = without_strays(&source.read()?);
    // A replay outside `tests` is a stray, and may hold older versions of the cart.
    let is_replay = |path: &str| extension(path) == "replay";
    let files = files.only(|path| !is_replay(path) || path.starts_with("tests/"));
    let mut private_replays = Vec::new();
    for (path, bytes) in files.iter().filter(|(path, _)| is_replay(path)) {
        if replay::decode(bytes).map_or(true, |replay| replay.holds_player_data()) {
            private_replays.push(path.to_owned());
        }
    }
    let files = files.only(|path| !private_replays.iter().any(|private| private == path));
    let bytes = pack::write(&stand_alone(source, &files)?)?;
    Ok(Pack { bytes, private_replays })
}

/// A `main.lua` that was named by itself, with no `cart.toml`, may be lying on the desktop. It is
/// shared as a lone file.
fn as_shared(source: &Source) -> Source {
    let mut shared = source.clone();
    if let Location::Folder(folder) = &source.location
        && source.is_named_by_main
        && !source.platform.store.is_file(&folder.join("cart.toml"))
    {
        shared.location = Location::File(folder.join(MAIN));
    }
    shared
}

/// The cart's files, made independent of its name: it starts from `main.lua`, and `cart.toml` gives
/// its id and title, so that a renamed copy keeps its save data.
pub fn stand_alone(source: &Source, files: &Files) -> Result<Files, Fault> {
    let manifest = source.manifest(files)?;
    let mut text = match files.get("cart.toml") {
        Some(bytes) => text::decode("cart.toml", bytes)?,
        None => String::new(),
    };
    let given: toml::Table = text.parse().unwrap_or_default();
    for (name, value) in [("title", manifest.title), ("id", manifest.id)] {
        if !given.contains_key(name) {
            text = format!("{name} = {}\n{text}", toml::Value::String(value));
        }
    }
    let files = files.with("cart.toml", text.into_bytes());
    let main = source.main();
    Ok(match files.get(&main) {
        Some(code) => files.only(|path| path != main).with(MAIN, code.clone()),
        None => files,
    })
}
