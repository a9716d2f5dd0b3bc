//! The cart API. Each part has the name and calls of the Lua table that it mirrors.
//!
//! A call that Lua would refuse, such as playing a sound that does not exist, is a fault at the
//! line that made it. So no call returns a `Result` for a mistake in the cart.
//!
//! Most methods are in `described.rs`, which is made from `sdk/api`.

mod assets;
mod audio;
mod data;
#[rustfmt::skip]
mod described;
mod gfx;
mod input;
mod maps;
mod options;
mod sys;
mod textures;

use std::fmt::Display;
use std::panic::{self, Location};

use serde::de::DeserializeOwned;

use crate::calls::{Call, FrameInput, Host};
use crate::failure::raise;
pub use crate::records::{RecordOptions, Score, ScoreOptions};
use crate::{JobKind, Value, state};
pub use assets::{ImageInfo, Slice};
pub use audio::Audio;
pub use data::{Rules, Save, Scores};
pub use gfx::{Coord, Gfx};
pub use input::Controls;
pub use maps::{Map, MapInfo};
pub use sys::{Jobs, Random, Sys};
pub use textures::Texture;

/// The console, for one frame. Take it apart for short names:
/// `let Console { gfx, input, .. } = console;`
#[non_exhaustive]
pub struct Console<'a> {
    /// Drawing, images and maps.
    pub gfx: Gfx<'a>,
    /// Buttons, keys and the mouse.
    pub input: Controls<'a>,
    /// Effects and music.
    pub audio: Audio<'a>,
    /// The values of `rules.toml`.
    pub rules: Rules<'a>,
    /// Data that outlasts the session.
    pub save: Save<'a>,
    /// Score tables.
    pub scores: Scores<'a>,
    /// The frame count, presets, language and pause menu.
    pub sys: Sys<'a>,
    /// The seeded generator, which is Lua's `math.random`.
    pub random: Random<'a>,
    /// Long thinking.
    pub jobs: Jobs<'a>,
}

impl<'a> Console<'a> {
    pub(crate) fn new(host: Host<'a>, now: &'a FrameInput, kinds: &'static [JobKind]) -> Self {
        let link = Link(host);
        Self {
            gfx: Gfx { link },
            input: Controls { link, input: &now.input, players: (1, 1) },
            audio: Audio { link },
            rules: Rules { link },
            save: Save { link },
            scores: Scores { link },
            sys: Sys { link, now },
            random: Random { link },
            jobs: Jobs { link, kinds },
        }
    }

    /// Prints a line, as Lua's `print` does: it is not repeated when history runs the frame again.
    #[track_caller]
    pub fn print(&self, line: impl Display) {
        self.sys.link.tell(Call::Print(line.to_string()));
    }
}

/// The way to the machine.
#[derive(Clone, Copy)]
struct Link<'a>(Host<'a>);

impl Link<'_> {
    #[track_caller]
    fn value(self, call: Call) -> Value {
        (self.0)(call, Location::caller())
            .unwrap_or_else(|failure| panic::resume_unwind(Box::new(failure)))
    }

    #[track_caller]
    fn tell(self, call: Call) {
        self.value(call);
    }

    #[track_caller]
    fn ask<T: DeserializeOwned>(self, call: Call) -> T {
        let name = call.effect().name;
        or_raise(name, state::from_value(&self.value(call)))
    }
}

/// The value, or a fault in the call named `name` at the cart's own line.
#[track_caller]
fn or_raise<T>(name: &str, result: Result<T, String>) -> T {
    match result {
        Ok(value) => value,
        Err(cause) => raise(format!("{name}: {cause}"), Location::caller()),
    }
}
