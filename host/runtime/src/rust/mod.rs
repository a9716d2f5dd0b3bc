//! Rust carts: linked into the console, or built by cargo and run as plugin processes.
//!
//! A [`Compiler`] turns a cart's files into a build, and a [`RustProgram`] runs whichever build
//! the machine's edition has.

mod calls;
mod cargo;
mod code;
mod compiler;
mod freshness;
#[cfg(test)]
mod fuzz;
mod jobs;
mod meter;
mod plugin;
mod process;
mod program;
mod source;
mod spawn;
mod template;

pub use code::Linked;
pub use compiler::Compiler;
pub use program::RustProgram;
pub use source::{is_rust, source_hash, standalone};
pub use template::template;
