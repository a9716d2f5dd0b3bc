//! An application for macOS: a folder with the console, unchanged, and the game beside it. So it can be
//! signed like any other.

use std::path::Path;

use cartwheel_core::{Fault, Manifest};
use cartwheel_native::outputs;
use cartwheel_native::overwrite::APP_GAME;
use cartwheel_shell::Picture;

use crate::author::page::escape;

pub fn write(
    app: &Path,
    console: &[u8],
    game: &[u8],
    manifest: &Manifest,
    icon: &Picture,
) -> Result<(), Fault> {
    // This comes first, so that a folder that was left unfinished is known for an export.
    outputs::save(&app.join(APP_GAME), game)?;
    outputs::save(&app.join("Contents/Resources/game.icns"), &icns_file(icon))?;
    outputs::save(&app.join("Contents/Info.plist"), property_list(manifest).as_bytes())?;
    // An earlier export's signature would make macOS call this one damaged.
    let _ = std::fs::remove_dir_all(app.join("Contents/_CodeSignature"));
    super::save_program(&app.join("Contents/MacOS/game"), console)
}

fn property_list(manifest: &Manifest) -> String {
    let title = escape(&manifest.title.replace(char::is_control, " "));
    let id = manifest.id.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>CFBundleName</key><string>{title}</string>
  <key>CFBundleDisplayName</key><string>{title}</string>
  <key>CFBundleIdentifier</key><string>games.cartwheel.{id}</string>
  <key>CFBundleExecutable</key><string>game</string>
  <key>CFBundleIconFile</key><string>game.icns</string>
  <key>CFBundlePackageType</key><string>APPL</string>
  <key>CFBundleVersion</key><string>1</string>
  <key>LSApplicationCategoryType</key><string>public.app-category.games</string>
  <key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
"#
    )
}

/// An ICNS file. It and each PNG in it have a four-letter type, and a length that counts those 8 bytes.
fn icns_file(icon: &Picture) -> Vec<u8> {
    let block =
        |kind: &[u8; 4], body: &[u8]| [kind, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
    let sizes = [(b"ic07", 128), (b"ic08", 256), (b"ic09", 512), (b"ic10", 1024)];
    block(
        b"icns",
        &sizes.map(|(kind, side)| block(kind, &icon.resized(side, side).to_png())).concat(),
    )
}

/// The game beside this program, if that is inside an application.
#[cfg(target_os = "macos")]
pub fn own_game(program: &Path) -> Option<Vec<u8>> {
    std::fs::read(program.canonicalize().ok()?.ancestors().nth(3)?.join(APP_GAME)).ok()
}
