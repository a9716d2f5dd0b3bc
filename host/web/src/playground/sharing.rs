//! A cart as a pack, or as the files for a page: what `cartwheel pack` and `cartwheel export` make.

use cartwheel_core::Fault;
use cartwheel_formats::pack;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::sharing::{needed_for_play, tried_pack};
use cartwheel_sdk::protocol::wire;
use serde_bytes::Bytes;

use super::{News, cover_png, tell};

/// A pack is the only way out of the browser for unfinished work, so a cart that does not load is
/// packed too, with all of its files.
pub fn send_pack(source: &Source) -> Result<(), Fault> {
    match tried_pack(source) {
        Ok((pack, _)) => tell(News::Pack { fault: None }, &pack.bytes),
        Err(fault) => {
            tell(News::Pack { fault: Some(fault.to_string()) }, &pack::write(&source.read()?)?);
        }
    }
    Ok(())
}

/// Sends the files that a page needs to play the cart, in the form that `player.rs` reads.
pub fn send_page(source: &Source) -> Result<(), Fault> {
    let files = needed_for_play(&tried_pack(source)?.1);
    let manifest = source.manifest(&files)?;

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
