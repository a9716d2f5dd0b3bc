//! What a cart author touches: the canvas, input and sound types, and the `Cart` trait.

pub mod gfx;
mod input;
mod value;

pub use input::{Button, Input, InputFrame, PLAYERS};
pub use value::Value;
pub mod sound;

pub use sound::{PlayOptions, ToneOptions, Wave};
