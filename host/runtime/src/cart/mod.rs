//! Where a cart is, and how its files become an [`Edition`](cartwheel_core::Edition).

mod location;
mod mentions;
pub mod pack;
mod scan;
mod source;

pub use location::Location;
pub use mentions::without_strays;
pub use scan::Scanner;
pub use source::Source;
