//! Builds Rust carts with cargo, and makes the files of new ones.

mod command;
mod compiler;
mod freshness;
mod package;
mod template;

pub(crate) use compiler::compiler;
pub use compiler::{BuiltCart, build_to_share};
pub(crate) use package::resolve;
pub use package::{standalone, workspace_advice};
pub use template::template;
