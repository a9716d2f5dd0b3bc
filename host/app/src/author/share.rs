//! `cartwheel pack` and `cartwheel export`.

use std::io::Cursor;
use std::path::Path;

use cartwheel_core::{Edition, Fault, Files};
use cartwheel_formats::paths::{CARGO_MANIFEST, is_recorded};
use cartwheel_native::outputs;
use cartwheel_native::overwrite::{OutputKind, OverwriteGuard};
use cartwheel_runtime::cart::pack::Pack;
use cartwheel_runtime::cart::{Source, pack};
use cartwheel_runtime::game::{Game, Options};

use super::{program, web};

/// Writes a cart as a pack, and returns what to tell its author.
pub fn pack(source: &Source, output: &Path, guard: &mut OverwriteGuard) -> Result<String, Fault> {
    guard.check(output, OutputKind::Pack)?;
    let (pack, files) = tried_pack(source)?;
    outputs::save(output, &pack.bytes)?;
    Ok(report(output, pack.bytes.len(), files.paths(), &pack.private_replays))
}

/// Writes a page or a program that plays a cart, and returns what to tell its author. `player` is the
/// console to make a program from.
pub fn export(
    source: &Source,
    output: &Path,
    player: Option<&Path>,
    guard: &mut OverwriteGuard,
) -> Result<String, Fault> {
    match (web::is_for_browser(output), player) {
        (true, None) => web::export(source, output, guard),
        (true, Some(_)) => Err(Fault::new("a page needs no --player; that is for a program")),
        (false, _) => program::export(source, output, player, guard),
    }
}

/// The files that a cart plays with, and its licences. Tests, notes and Rust source stay behind.
pub(super) fn needed_for_play(files: &Files) -> Files {
    files.only(|path| is_recorded(path) || is_licence(path))
}

pub(super) fn is_licence(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_uppercase();
    name.starts_with("LICEN") || name.starts_with("COPYING")
}

pub(super) fn is_rust(files: &Files) -> bool {
    files.peek(CARGO_MANIFEST).is_some()
}

/// The cart's pack and the files in it, once the cart has been seen to load from it.
pub(super) fn tried_pack(source: &Source) -> Result<(Pack, Files), Fault> {
    let pack = pack::write(source)?;
    let files = cartwheel_formats::pack::read(Cursor::new(&pack.bytes)).map_err(Fault::new)?;
    loaded(source, &files)?;
    Ok((pack, files))
}

/// Loads the cart from these files alone.
pub(super) fn loaded(source: &Source, files: &Files) -> Result<Edition, Fault> {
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

/// Lists what is about to be shared, so that the author sees a file that should not be there.
pub(super) fn report<'a>(
    output: &Path,
    size: usize,
    paths: impl Iterator<Item = &'a str>,
    private_replays: &[String],
) -> String {
    let mut report =
        format!("Wrote {} ({} KiB), which holds:", output.display(), size.div_ceil(1024));
    for path in paths {
        report += &format!("\n  {}", path.replace('\n', "\\n"));
    }
    for path in private_replays {
        report += &format!("\nLeft out {path}, which may hold your save data, scores or pictures");
    }
    report
}
