//! The author's commands: making a cart's folder, and turning a cart into one file to share.

mod exported;
mod new;
mod page;
mod share;
mod starter;
mod web;

pub use exported::exported_cart;
pub use new::{Starter, new};
pub use share::{export, pack};
pub use web::site;
