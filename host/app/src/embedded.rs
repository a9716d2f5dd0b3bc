//! The folders of the repository that are part of the program. `build.rs` lists them.

/// Each file's path in the folder, and its contents.
pub type Folder = &'static [(&'static str, &'static [u8])];

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
