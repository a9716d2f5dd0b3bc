//! What an author tests a cart with: `cartwheel check`, `cartwheel test` and `--script`.

#![forbid(unsafe_code)]

pub mod check;
pub mod script;
