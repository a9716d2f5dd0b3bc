//! What passes between a Rust cart and the machine during a frame.

#[rustfmt::skip]
mod call;
mod effect;

use std::panic::Location;

use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::{Input, Value};
pub use call::Call;
pub use effect::{Answer, Effect, Parts};

/// Where a cart's calls go. It may put off a call that has no result, and refuse it later.
pub type Host<'a> = &'a dyn Fn(Call, &'static Location<'static>) -> Result<Value, Failure>;

/// What a cart reads too often to ask for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FrameInput {
    /// This frame's input.
    pub input: Input,
    /// Frames completed.
    pub frame: u64,
}
