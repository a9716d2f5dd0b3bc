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
