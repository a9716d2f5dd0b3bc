//! What a file's name says about its part in a cart.

use std::path::Path;

/// The Lua file that a cart starts from.
pub const MAIN: &str = "main.lua";
/// The file that makes a cart a Rust one.
pub const CARGO_MANIFEST: &str = "Cargo.toml";

/// The kinds of file that belong to a Lua cart. Whatever else lies in its folder is left alone.
const KINDS: &[&str] = &[
    "lua", "toml", "png", "jpg", "jpeg", "bmp", "ase", "aseprite", "tmx", "tsx", "tx", "tmj",
    "wav", "ogg", "md", "txt", "replay",
];
/// What editors, and the console's own commands, leave beside a Rust cart's files.
const LITTER: &[&str] = &["swp", "swo", "swx", "tmp", "bak", "orig", "log", "gif", "cart", "zip"];

/// Whether a file of this name is part of a cart. Rust code can include any kind of file.
pub fn belongs(name: &str, every_kind: bool) -> bool {
    match extension(name).as_str() {
        "" => name.starts_with("LICEN") || name == "COPYING",
        kind if every_kind => !LITTER.contains(&kind) && !kind.contains("___jb_"),
        kind => KINDS.contains(&kind),
    }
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
