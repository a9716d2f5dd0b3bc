//! The desktop program: the command line and the window.

mod author;
pub mod capture;
mod cli;
mod embedded;
mod failure;
mod headless;
pub mod shipped;
mod stop;
mod terminal;
mod window;

pub use cli::main;
