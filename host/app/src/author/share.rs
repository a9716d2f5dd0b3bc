//! `cartwheel pack` and `cartwheel export`.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use cartwheel_core::text::cause;
use cartwheel_core::{Edition, Fault, Files};
use cartwheel_native::outputs;
use cartwheel_native::overwrite::{OutputKind, OverwriteGuard};
use cartwheel_runtime::cart::pack::Pack;
use cartwheel_runtime::cart::{Source, pack};
use cartwheel_runtime::game::{Game, Options};

use super::{exported, web};

/// Writes a cart as a pack, and returns what to tell its author.
pub fn pack(source: &Source, output: &Path, guard: &mut OverwriteGuard) -> Result<String, Fault> {
    guard.check(output, OutputKind::Pack)?;
    let (pack, files) = tried_pack(source)?;
    outputs::save(output, &pack.bytes)?;
    Ok(report(output, &pack.bytes, files.paths(), &pack.private_replays))
}

/// Writes a page or a program that plays a cart, and returns what to tell its author.
pub fn export(source: &Source, output: &Path, guard: &mut OverwriteGuard) -> Result<String, Fault> {
    if web::is_for_browser(output) {
        return web::export(source, output, guard);
    }
    let unreadable =
        |error: std::io::Error| Fault::new(format!("cannot read the console: {}", cause(&error)));
    let console = std::env::current_exe().map_err(unreadable)?;
    let output: &Path = match output.extension() {
        None => &output.with_extension(std::env::consts::EXE_EXTENSION),
        Some(_) => output,
    };
    guard.protect(&console);
    guard.check(output, OutputKind::Program)?;
    let (pack, files) = tried_pack(source)?;
    let bytes = exported::join(fs::read(console).map_err(unreadable)?, &pack.bytes);
    outputs::save(output, &bytes)?;
    allow_running(output).map_err(|error| {
        Fault::in_file(output.display().to_string(), format!("cannot be run: {}", cause(&error)))
    })?;
    Ok(report(output, &bytes, files.paths(), &pack.private_replays))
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

/// Lets whoever may read a file run it.
#[cfg(unix)]
fn allow_running(path: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let about = fs::metadata(path)?;
    let mode = about.permissions().mode();
    if !about.is_file() {
        return Ok(());
    }
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

#[cfg(not(unix))]
fn allow_running(_: &Path) -> std::io::Result<()> {
    Ok(())
}

/// Lists what is about to be shared, so that the author sees a file that should not be there.
pub(super) fn report<'a>(
    output: &Path,
    bytes: &[u8],
    paths: impl Iterator<Item = &'a str>,
    private_replays: &[String],
) -> String {
    let mut report =
        format!("Wrote {} ({} KiB), which holds:", output.display(), bytes.len().div_ceil(1024));
    for path in paths {
        report += &format!("\n  {}", path.replace('\n', "\\n"));
    }
    for path in private_replays {
        report += &format!("\nLeft out {path}, which may hold your save data, scores or pictures");
    }
    report
}
