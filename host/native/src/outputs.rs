//! Files that a person asks for: screenshots, replays and the like.

use std::path::{Path, PathBuf};
use std::{fs, io};

use cartwheel_core::Fault;
use cartwheel_core::gfx::Gfx;
use cartwheel_core::text::cause;
use cartwheel_formats::art::encode_png;
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

use crate::draft::Draft;

/// Starts a draft of a file, and makes its folder if need be.
pub fn draft(path: &Path) -> Result<Draft, Fault> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| Draft::create(path)).map_err(|error| unwritten(path, &error))
}

/// Writes a file whole or not at all, and makes its folder if need be.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    draft(path)?.save(bytes).map_err(|error| unwritten(path, &error))
}

/// Lets whoever may read a file run it.
#[cfg(unix)]
pub fn allow_running(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let about = fs::metadata(path)?;
    let mode = about.permissions().mode();
    if !about.is_file() {
        return Ok(());
    }
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

/// Here any file may be run.
#[cfg(not(unix))]
pub fn allow_running(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The fault of a file that could not be written.
pub fn unwritten(path: &Path, error: &io::Error) -> Fault {
    Fault::in_file(path.display().to_string(), format!("cannot be written: {}", cause(error)))
}

/// Writes the cart's screen as a PNG file.
pub fn save_screenshot(screen: &Gfx, path: &Path) -> Result<(), Fault> {
    let mut rgba = vec![0; WIDTH as usize * HEIGHT as usize * 4];
    screen.write_rgba(&mut rgba);
    save(path, &encode_png(WIDTH as u32, HEIGHT as u32, &rgba))
}

/// `FOLDER/NAME-N.EXTENSION`, with the first number that no file has. `name` may be a cart's id:
/// whatever does not belong in a file's name is left out.
pub fn free_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    let name: String =
        name.chars().filter(|c| c.is_alphanumeric() || "-_".contains(*c)).take(60).collect();
    let mut paths = (1..).map(|number| folder.join(format!("{name}-{number}.{extension}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
