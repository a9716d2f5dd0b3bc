//! Questions about a cart's state and its past, and their answers, for Lua and Rust carts alike.

use std::ops::Range;

use cartwheel_sdk::Value;

/// How many of its entries a listed table comes with, for a glimpse of what it holds.
pub const GLIMPSE: usize = 4;
/// A listed table is counted no further than this, since it may have millions of entries.
pub const COUNT_LIMIT: usize = 1000;

/// One step of a path into the state. A path stays good from frame to frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// A global, a field or an index.
    Plain(Value),
    /// A key that is itself a table or a function, by its serial number.
    Object(u64),
    /// A file-level local. Those of the main file are at the top, beside the globals.
    Local(String),
    /// Another of the cart's files.
    File(String),
    /// What such a file returned to `require`.
    Module,
}

/// Asks for the value at the end of a path. The empty path leads to the top of the state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    /// The way to it.
    pub path: Vec<Key>,
    /// Which of its entries to list.
    pub entries: Range<usize>,
}

/// A value in the state.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// What it is.
    pub content: Content,
    /// What to type for it at the prompt, if the prompt can assign to it.
    pub code: Option<String>,
    /// The entries that were asked for, with functions last.
    pub entries: Vec<(Key, Node)>,
}

/// What a [`Node`] is.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A number, a boolean, a short string or nothing.
    Plain(Value),
    /// Anything that has entries.
    Table {
        /// How many. See [`COUNT_LIMIT`].
        size: usize,
        /// What tells it from other tables, where one can be reached by several paths.
        serial: Option<u64>,
    },
    /// Anything else, in words.
    Other(String),
}

/// A value to follow through history.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// It is read without running any of the cart's code.
    Path(Vec<Key>),
    /// It is worked out as at the prompt.
    Expression(String),
}

/// What to search history for.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// The frame in which a value last changed.
    LastChange(Subject),
    /// The call that last drew a pixel of the screen.
    Pixel(i32, i32),
}

/// How a search stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// It has been through this share of history.
    Searching(f32),
    /// The value has been the same since this many frames were complete. For a pixel, this means
    /// that an edit drew it, which cannot be traced.
    Changed(u64),
    /// This call drew the pixel.
    Drawn(DrawCall),
    /// There is nothing from this frame on, and history reaches no further. At 0, it never happened.
    NotSince(u64),
}

/// A drawing call, at the innermost line that is the cart's own.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawCall {
    /// The path within the cart, or `prompt`.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The calls that led there, innermost first, such as `main.lua:12: in _draw`.
    pub stack: Vec<String>,
    /// The text of the file as it ran. Code that has outlived an edit has none.
    pub source: Option<String>,
}
