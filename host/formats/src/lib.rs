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
pub mod rules;
pub mod slips;
pub mod sounds;
pub mod stored;

/// Whether reading this file may need the feature `large-decoders`.
pub fn needs_large_decoders(path: &str, bytes: &[u8]) -> bool {
    art::fonts::is_outline_font(bytes) || (paths::is_sound(path) && !sounds::wav::is_plain(bytes))
}
