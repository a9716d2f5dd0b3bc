//! What a cart author touches: the canvas, input and sound types, and the `Cart` trait.

pub mod gfx;
