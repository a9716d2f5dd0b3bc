//! A cart as a pack, or as the files for a page: what `cartwheel pack` and `cartwheel export` make.

use std::io::Cursor;

use cartwheel_core::{Fault, Files, Manifest};
use cartwheel_formats::pack as zip;
use cartwheel_formats::paths::is_recorded;
use cartwheel_runtime::cart::{Source, pack};
use cartwheel_runtime::game::{Game, Options};
use cartwheel_sdk::protocol::wire;
use serde_bytes::Bytes;

use super::{News, cover_png, tell};

/// A pack is the only way out of the browser for unfinished work, so a cart that does not load is
/// packed too, with all of its files.
pub fn send_pack(source: &Source) -> Result<(), Fault> {
    let tried = pack::write(source).and_then(|pack| {
        load(source, &unpacked(&pack.bytes)?)?;
        Ok(pack.bytes)
    });
    match tried {
        Ok(bytes) => tell(News::Pack { fault: None }, &bytes),
        Err(fault) => {
            tell(News::Pack { fault: Some(fault.to_string()) }, &zip::write(&source.read()?)?);
        }
    }
    Ok(())
}

/// Sends the files that a page needs to play the cart, in the form that `player.rs` reads.
pub fn send_page(source: &Source) -> Result<(), Fault> {
    let files = unpacked(&pack::write(source)?.bytes)?;
    let files = files.only(|path| is_recorded(path) || is_licence(path));
    let manifest = load(source, &files)?;

    let mut held: Vec<_> =
        files.iter().map(|(path, bytes)| (format!("game/{path}"), Bytes::new(bytes))).collect();
    // The page gets the player that is running now.
    let build = wire::encode(&source.platform.build.unwrap_or_default()).expect("it is a number");
    held.push(("player/build".into(), Bytes::new(&build)));

    let cover = manifest.cover.as_ref().and_then(|path| files.read(path).ok());
    let news = News::Page { title: &manifest.title, cover: cover_png(cover.map(|file| &**file)) };
    tell(news, &wire::encode(&held).expect("files are plain data"));
    Ok(())
}

fn unpacked(pack: &[u8]) -> Result<Files, Fault> {
    zip::read(Cursor::new(pack)).map_err(Fault::new)
}

/// Loads the cart from these files alone.
fn load(source: &Source, files: &Files) -> Result<Manifest, Fault> {
    let shared = Source::memory(&source.platform, &source.name, files.clone());
    let game = Game::open(shared, Options::default()).map_err(Fault::new)?;
    match game.fault() {
        Some(fault) => Err(fault.clone()),
        None => source.manifest(files),
    }
}

fn is_licence(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_uppercase();
    name.starts_with("LICEN") || name.starts_with("COPYING")
}
