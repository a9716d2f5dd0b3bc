//! Lua carts.

pub mod args;
pub mod data;
pub mod vm;
