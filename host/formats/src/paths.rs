//! What a file's name says about its part in a cart.

use std::path::Path;
use std::sync::Arc;

use cartwheel_core::Files;

/// The Lua file that a cart starts from.
pub const MAIN: &str = "main.lua";
/// The file that makes a cart a Rust one.
pub const CARGO_MANIFEST: &str = "Cargo.toml";

/// The kinds of file that belong to a Lua cart. Whatever else lies in its folder is left alone.
const KINDS: &[&str] = &[
    "lua", "toml", "png", "jpg", "jpeg", "bmp", "ase", "aseprite", "tmx", "tsx", "tx", "tmj",
    "wav", "ogg", "md", "txt", "replay",
];
/// More kinds that a cart can read, but that often lie in a folder for other reasons. Such a file is
/// shared only if a string in the cart could name it.
const NAMED_KINDS: &[&str] = &[
    "json", "xml", "tsj", "tj", "gif", "mp3", "flac", "aif", "aiff", "oga", "ttf", "otf", "ttc",
    "bdf", "gpl", "hex",
];
/// What editors, and the console's own commands, leave beside a Rust cart's files.
const LITTER: &[&str] = &["swp", "swo", "swx", "tmp", "bak", "orig", "log", "cart", "zip"];

/// Whether a file of this name is part of a cart. Rust code can include any kind of file.
pub fn belongs(name: &str, every_kind: bool) -> bool {
    match extension(name).as_str() {
        "" => name.starts_with("LICEN") || name == "COPYING",
        kind if every_kind => !LITTER.contains(&kind) && !kind.contains("___jb_"),
        kind => KINDS.contains(&kind) || NAMED_KINDS.contains(&kind),
    }
}

/// Whether a file is of a kind that may have nothing to do with the cart.
pub fn must_be_named(path: &str) -> bool {
    NAMED_KINDS.contains(&extension(path).as_str())
}

/// Whether a file is of a kind that holds a recording.
pub fn is_sound(path: &str) -> bool {
    matches!(extension(path).as_str(), "wav" | "ogg" | "oga" | "mp3" | "flac" | "aif" | "aiff")
}

/// Whether a file is of a kind that may hold a Tiled map, tileset or template.
pub fn is_map(path: &str) -> bool {
    matches!(extension(path).as_str(), "tmx" | "tsx" | "tx" | "xml" | "tmj" | "tsj" | "tj" | "json")
}

/// Whether a running cart could notice this file: it is no test, note or lock file.
pub fn affects_play(path: &str) -> bool {
    !path.starts_with("tests/")
        && !matches!(extension(path).as_str(), "" | "md" | "txt" | "lock" | "replay")
}

/// Whether a replay holds this file: Lua, settings and assets, but nothing that cargo could build.
pub fn is_recorded(path: &str) -> bool {
    affects_play(path) && belongs(path, false) && !path.ends_with(CARGO_MANIFEST)
}

/// A path's extension, in lower case.
pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What a file is wanted as.
#[derive(Clone, Copy)]
pub(crate) enum Asset {
    Picture,
    Map,
    Font,
    Sound,
    Palette,
}

/// The file that a cart asked for. One of a kind that the console does not read is no part of the cart,
/// so the message says what to use in its place.
pub(crate) fn read<'a>(
    files: &'a Files,
    path: &str,
    asset: Asset,
) -> Result<&'a Arc<[u8]>, String> {
    files.read(path).map_err(|missing| {
        let kind = extension(path);
        let sorted = |path: &str| {
            let mut letters = path.as_bytes().to_vec();
            letters.sort();
            letters
        };
        // As in `hero.pgn`.
        let is_slip = files.near(path).into_iter().any(|other| sorted(other) == sorted(path));
        if kind.is_empty() || belongs(path, false) || is_slip || Files::normalise(path).is_err() {
            return missing;
        }
        let advice = match asset {
            Asset::Map if kind == "ldtk" => "export it from LDtk as Tiled TMX files",
            Asset::Map => "save or export it as a Tiled map (.tmx or .tmj)",
            Asset::Picture => "export it as PNG",
            Asset::Font => "use a TTF, OTF or BDF font, or a PNG of letters",
            Asset::Sound => "export it as Ogg Vorbis, WAV, FLAC or MP3",
            Asset::Palette => "export it as .gpl, .hex or .png",
        };
        format!("\"{path}\": .{kind} files are not supported; {advice}")
    })
}
