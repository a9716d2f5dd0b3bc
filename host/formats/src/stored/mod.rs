//! The formats in which the console stores things: bytes in, values out.
//!
//! Every format has types of its own here, and the live types are only ever stored through them.
//! The names of their fields are in people's files. To change a format, raise its version, move the
//! old types to [`migrations`], and add a sample to `tests/samples`.

mod backup;
mod cart_data;
mod envelope;
mod graphics;
pub mod kept;
mod migrations;
mod owner;
mod records;
pub mod replay;
mod replay_types;
mod settings;

pub use backup::Backup;
pub use cart_data::Remembered;
pub use envelope::{Format, Unreadable, decode, encode};
pub use owner::Owner;
pub use settings::{StoredRemap, StoredSettings};
