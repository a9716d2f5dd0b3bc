//! The console: command line, window, launcher and menus.

mod author;
pub mod capture;
mod cli;
mod headless;
pub mod shell;
pub mod shipped;
mod stop;
mod terminal;
mod window;

pub use cli::{Failure, main};
