//! What the page tells the console. `page/wasm.ts` has the same list.

use cartwheel_core::pad::{PadButton, PadEvent};
use cartwheel_sdk::{Side, Stick};
use cartwheel_shell::{Event, MouseButton};
use serde::Deserialize;

use crate::link::Link;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    /// Starts the console. The files that the page holds follow.
    Start(Setup),
    /// A file that the player has dropped or opened, by its name. Its bytes follow.
    Dropped(String),
    Input(Input),
    /// The page is out of sight, and may be closed without another frame.
    Hidden {},
    /// Asks for the frame count and the picture's hash.
    Inspect {},
    /// For a Worker: run a job of the linked cart with this number. The request follows.
    RunJob(usize),
    /// The job with this ticket has ended. Its encoded result follows.
    JobEnded(u32),
    /// The Worker that had the job with this ticket has failed, for this reason.
    JobLost(u32, String),
    #[cfg(feature = "full")]
    Playground(crate::playground::Order),
}

#[derive(Deserialize)]
pub struct Setup {
    /// The page's host and path.
    pub address: String,
    /// The browser's language, such as `zh-CN`.
    pub locale: String,
    pub link: Link,
    /// Whether the browser lets the page keep data.
    pub has_storage: bool,
}

/// The shell's [`Event`]s, in the terms that the page has for them.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    KeyDown(String, bool),
    KeyUp(String),
    Text(char),
    Paste(String),
    Layout(Vec<(char, char)>),
    Pointer(i32, i32),
    /// The button's number, as in the DOM, and whether it went down.
    Mouse(u8, bool),
    Wheel(i32),
    PadConnected(usize, String),
    PadDisconnected(usize),
    PadButton(usize, String, bool),
    /// A pad, whether it is the right stick, and its x and y in hundredths.
    PadStick(usize, bool, i8, i8),
    Focus(bool),
    Fullscreen(bool),
    Room(bool),
    LinkCopied {},
    TouchPad {},
    Warning(String),
}

impl Input {
    pub fn into_event(self) -> Option<Event> {
        Some(match self {
            Self::KeyDown(key, chord) => Event::KeyDown { key, chord },
            Self::KeyUp(key) => Event::KeyUp(key),
            Self::Text(letter) => Event::Text(letter),
            Self::Paste(text) => Event::Paste(text),
            Self::Layout(layout) => Event::Layout(layout),
            Self::Pointer(x, y) => Event::MouseAt(x, y),
            Self::Mouse(number, down) => {
                let buttons = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
                Event::Mouse { button: *buttons.get(usize::from(number))?, down }
            }
            Self::Wheel(notches) => Event::Wheel(notches),
            Self::PadConnected(pad, name) => Event::Pad(PadEvent::Connected { pad, name }),
            Self::PadDisconnected(pad) => Event::Pad(PadEvent::Disconnected { pad }),
            Self::PadButton(pad, name, down) => {
                Event::Pad(PadEvent::Button { pad, button: PadButton::from_name(&name)?, down })
            }
            Self::PadStick(pad, is_right, x, y) => {
                let side = if is_right { Side::Right } else { Side::Left };
                Event::Pad(PadEvent::Stick {
                    pad,
                    side,
                    stick: Stick::leaning(f32::from(x) / 100.0, f32::from(y) / 100.0),
                })
            }
            Self::Focus(focused) => Event::Focus(focused),
            Self::Fullscreen(on) => Event::Fullscreen(on),
            Self::Room(has_room) => Event::Room(has_room),
            Self::LinkCopied {} => Event::LinkCopied,
            Self::TouchPad {} => Event::TouchPad,
            Self::Warning(text) => Event::Warning(text),
        })
    }
}
