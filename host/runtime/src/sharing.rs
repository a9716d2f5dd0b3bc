//! What of a cart goes into a pack, a page or a program, once it has been seen to load from that.

use std::io::Cursor;

use cartwheel_core::{Edition, Fault, Files};
use cartwheel_formats::paths::is_recorded;

use crate::cart::pack::Pack;
use crate::cart::{Source, pack};
use crate::game::{Game, Options};

/// The cart's pack and the files in it, once the cart has been seen to load from it.
pub fn tried_pack(source: &Source) -> Result<(Pack, Files), Fault> {
    let pack = pack::write(source)?;
    let files = cartwheel_formats::pack::read(Cursor::new(&pack.bytes)).map_err(Fault::new)?;
    loaded(source, &files)?;
    Ok((pack, files))
}

/// Loads the cart from these files alone.
pub fn loaded(source: &Source, files: &Files) -> Result<Edition, Fault> {
    let mut shared = Source::memory(&source.platform, &source.name, files.clone());
    shared.shipped = source.shipped.clone();
    let game = Game::open(shared, Options::default()).map_err(Fault::new)?;
    match game.fault().cloned() {
        // A lone file is `main.lua` only within the pack.
        Some(fault) if fault.file == cartwheel_formats::paths::MAIN => {
            Err(Fault { file: source.main(), ..fault })
        }
        Some(fault) => Err(fault),
        None => Ok(game.edition().expect("a game with no fault has loaded").clone()),
    }
}

/// The files that a cart plays with, and its licences. Tests, notes and Rust source stay behind.
pub fn needed_for_play(files: &Files) -> Files {
    files.only(|path| is_recorded(path) || is_licence(path))
}

/// Whether a file's name says that it is a licence.
pub fn is_licence(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_uppercase();
    name.starts_with("LICEN") || name.starts_with("COPYING")
}
