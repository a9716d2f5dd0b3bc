//! Pictures, maps, sounds, manifests, rules, packs and stored data: bytes in, values out.

#![forbid(unsafe_code)]

pub mod art;
mod document;
pub mod gif;
mod guard;
pub mod language;
pub mod manifest;
pub mod pack;
pub mod paths;
pub mod png_file;
pub mod rules;
pub mod slips;
pub mod sounds;
pub mod stored;

/// Whether a cart with this file may need the feature `large-decoders`.
pub fn needs_large_decoders(path: &str, bytes: &[u8]) -> bool {
    let holds = |text: &str| bytes.windows(text.len()).any(|part| part == text.as_bytes());
    if paths::is_map(path) {
        return holds("zstd") || holds("format=\"jp");
    }
    if paths::is_sound(path) {
        return !sounds::wav::is_plain(bytes);
    }
    // The player's own pictures are often JPEG files.
    let shows_photos = paths::extension(path) == "lua" && holds(".picture");
    shows_photos || bytes.starts_with(b"\xFF\xD8") || art::fonts::is_outline_font(bytes)
}
