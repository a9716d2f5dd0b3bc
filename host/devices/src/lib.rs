//! The sound card and gamepads. Neither ever blocks a frame, and the console runs without them.

mod pads;
mod speaker;

pub use pads::{MAX_PADS, PadButton, PadEvent, Pads};
pub use speaker::Speaker;
