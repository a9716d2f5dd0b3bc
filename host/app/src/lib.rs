//! The console: command line, window, launcher and menus.

pub mod capture;
mod cli;
mod headless;
pub mod shipped;
mod terminal;

pub use cli::main;
