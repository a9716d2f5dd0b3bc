//! `cartwheel pack` and `cartwheel export`.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use cartwheel_core::Fault;
use cartwheel_runtime::cart::{Source, pack};
use cartwheel_runtime::game::{Game, Options};
use cartwheel_runtime::storage;
use cartwheel_runtime::text::cause;

use super::exported;

/// Writes a cart as a pack, and returns what to tell its author.
pub fn pack(source: &Source, output: &Path) -> Result<String, Fault> {
    let bytes = tried_pack(source)?;
    check_output(output, source)?;
    storage::save(output, &bytes)?;
    Ok(wrote(output, &bytes))
}

/// Writes a program that plays a cart, and returns what to tell its author.
pub fn export(source: &Source, output: &Path) -> Result<String, Fault> {
    let pack = tried_pack(source)?;
    let unreadable =
        |error: std::io::Error| Fault::new(format!("cannot read the console: {}", cause(&error)));
    let console = std::env::current_exe().map_err(unreadable)?;
    let output: &Path = match output.extension() {
        None => &output.with_extension(std::env::consts::EXE_EXTENSION),
        Some(_) => output,
    };
    check_output(output, source)?;
    if same_file(output, &console) {
        return Err(refusal(output, "this is the console itself"));
    }
    let bytes = exported::join(fs::read(console).map_err(unreadable)?, &pack);
    storage::save(output, &bytes)?;
    allow_running(output).map_err(|error| {
        Fault::in_file(output.display().to_string(), format!("cannot be run: {}", cause(&error)))
    })?;
    Ok(wrote(output, &bytes))
}

/// The cart's pack, once the cart has been seen to load from it.
fn tried_pack(source: &Source) -> Result<Vec<u8>, Fault> {
    let bytes = pack::write(source)?;
    let packed = Source::memory(&source.name, pack::read(Cursor::new(&bytes)).map_err(Fault::new)?);
    let game = Game::open(packed, Options::default()).map_err(Fault::new)?;
    match game.fault().cloned() {
        // A lone file is `main.lua` only within the pack.
        Some(fault) if fault.file == cartwheel_runtime::cart::MAIN => {
            Err(Fault { file: source.main(), ..fault })
        }
        Some(fault) => Err(fault),
        None => Ok(bytes),
    }
}

/// Refuses an output that would replace what the cart is made from.
fn check_output(output: &Path, source: &Source) -> Result<(), Fault> {
    if output.is_dir() {
        return Err(refusal(output, "this is a folder"));
    }
    let files = source.read()?;
    let mut own = files.paths().filter_map(|path| Some(source.folder()?.join(path)));
    if source.path().is_some_and(|path| same_file(output, path))
        || own.any(|path| same_file(output, &path))
    {
        return Err(refusal(output, "this is one of the cart's own files"));
    }
    Ok(())
}

fn same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

fn refusal(output: &Path, why: &str) -> Fault {
    Fault::in_file(output.display().to_string(), format!("{why}; give -o another name"))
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

fn wrote(output: &Path, bytes: &[u8]) -> String {
    format!("Wrote {} ({} KiB)", output.display(), bytes.len().div_ceil(1024))
}
