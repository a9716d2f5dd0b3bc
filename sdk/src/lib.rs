//! What a cart author touches: the [`Cart`] trait, the [`Console`], and the canvas, input and sound
//! types behind them. Start at [`Cart`].

#![forbid(unsafe_code)]

mod calls;
mod cart;
pub mod console;
mod failure;
pub mod gfx;
mod input;
mod job;
pub mod kit;
#[doc(hidden)]
pub mod protocol;
mod records;
pub mod sound;
mod state;
mod value;
#[doc(hidden)]
pub mod wire;

pub use cart::Cart;
pub use console::Console;
pub use input::{Button, Input, InputFrame, PLAYERS, Side, Stick};
pub use job::{Job, JobKind, Pending, job_cancelled};
pub use protocol::run;
pub use sound::{MusicOptions, PlayOptions, ToneOptions, Wave};
pub use value::Value;

/// What nearly every cart needs: `use cartwheel_sdk::prelude::*;`
pub mod prelude {
    pub use serde::{Deserialize, Serialize};

    pub use crate::console::{RecordOptions, ScoreOptions, Texture};
    pub use crate::gfx::{
        BlendMode, BlitOptions, Color, Font, HEIGHT, ImageId, ImageOptions, LineOptions,
        TRANSPARENT, TextOptions, WIDTH, color,
    };
    pub use crate::{
        Button, Cart, Console, Job, JobKind, MusicOptions, Pending, PlayOptions, ToneOptions, Wave,
    };
}
