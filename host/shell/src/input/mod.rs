//! From keys, pads and the mouse to a cart's buttons and a menu's commands.

mod bindings;
mod event;
mod held;
mod labels;
mod nav;
mod pads;

pub use bindings::{BUTTONS, Bindings, Column, Remap};
pub use event::{Control, Device, Event, MouseButton};
pub use held::HeldInput;
pub use labels::{Labels, pad_label};
pub use nav::{Nav, Repeater};
pub use pads::PadState;
