//! Decides what of a cart goes into its pack.

use std::io::BufReader;
use std::path::Path;

use cartwheel_core::text::{self, cause};
use cartwheel_core::{Fault, Files};
use cartwheel_formats::pack;
use cartwheel_formats::paths::{MAIN, extension};
use cartwheel_formats::stored::replay;

use super::{Place, Source};

pub use cartwheel_formats::pack::read;

/// The files of the pack at a path.
pub fn open(path: &Path) -> Result<Files, Fault> {
    let file = std::fs::File::open(path).map_err(|error| cause(&error));
    let files = file.and_then(|file| read(BufReader::new(file)));
    files.map_err(|why| Fault::in_file(path.display().to_string(), why))
}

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
    let files = source.read()?;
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
    match &source.place {
        Place::Folder(folder) if source.is_named_by_main && !folder.join("cart.toml").exists() => {
            Source { place: Place::File(folder.join(MAIN)), ..source.clone() }
        }
        _ => source.clone(),
    }
}

/// The cart's files, made independent of its name: it starts from `main.lua`, and `cart.toml` gives
/// its id and title, so that a renamed copy keeps its save data.
pub fn stand_alone(source: &Source, files: &Files) -> Result<Files, Fault> {
    let manifest = source.manifest(files)?;
    let mut text =
        files.get("cart.toml").map_or(Ok(String::new()), |b| text::decode("cart.toml", b))?;
    let given: toml::Table = text.parse().unwrap_or_default();
    for (name, value) in [("title", manifest.title), ("id", manifest.id)] {
        if !given.contains_key(name) {
            text = format!("{name} = {}\n{text}", toml::Value::String(value));
        }
    }
    let (main, files) = (source.main(), files.with("cart.toml", text.into_bytes()));
    Ok(match files.get(&main) {
        Some(code) => files.only(|path| path != main).with(MAIN, code.clone()),
        None => files,
    })
}
