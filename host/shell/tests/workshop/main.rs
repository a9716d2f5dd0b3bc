//! The workshop as an author uses it, on a platform in memory.

mod frame;
mod inspector;
mod maps;
mod rig;
mod sound;
mod sprites;
