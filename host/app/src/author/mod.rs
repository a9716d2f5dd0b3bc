//! The author's commands: making a cart's folder, and turning a cart into one file to share.

mod new;
mod page;
mod program;
mod share;
mod starter;
mod web;

pub use new::{Starter, new};
pub use program::Contents;
pub use share::{export, pack};
pub use web::site;
