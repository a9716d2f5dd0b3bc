//! A running game with no screens: Lua and linked Rust carts, edits, rules and playback.
//!
//! It opens no file, starts no thread and reads no clock of its own. It asks its
//! [`Platform`](platform::Platform) instead.

#![forbid(unsafe_code)]

pub mod cart;
pub mod catalog;
pub mod data;
pub mod game;
pub mod kept;
pub mod lua;
pub mod memory;
pub mod photos;
pub mod platform;
pub mod playback;
pub mod rust;
pub mod sharing;
