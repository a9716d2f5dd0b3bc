//! The console: command line, window, launcher and menus.

pub mod capture;
