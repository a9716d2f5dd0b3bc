//! The trait that a Rust cart implements.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Console, JobKind, Value};

/// A game. The struct is its whole state: the console stores it through serde to rewind, to recover
/// from a panic and to carry the game over to a new build.
///
/// A frame must depend only on that state and the [`Console`]. So use no clock, no statics other
/// than caches, and `BTreeMap` rather than `HashMap`, whose order differs from run to run.
///
/// ```no_run
/// use cartwheel_sdk::prelude::*;
///
/// #[derive(Serialize, Deserialize)]
/// struct Game {
///     x: i32,
/// }
///
/// impl Cart for Game {
///     fn init(_: &Console) -> Self {
///         Self { x: 128 }
///     }
///
///     fn update(&mut self, console: &Console) {
///         if console.input.down(Button::Right) {
///             self.x += console.rules.get::<i32>("speed");
///         }
///     }
///
///     fn draw(&self, Console { gfx, .. }: &Console) {
///         gfx.clear(color::SLATE);
///         gfx.circle_fill(self.x, 112, 8, color::YELLOW);
///     }
/// }
///
/// cartwheel_sdk::run::<Game>();
/// ```
pub trait Cart: Serialize + DeserializeOwned + 'static {
    /// The jobs that the cart may start, such as `&[JobKind::of::<Think>()]`.
    const JOBS: &[JobKind] = &[];

    /// The state before the first frame. After a rebuild it also gives added fields their values.
    fn init(console: &Console) -> Self;

    /// Moves the game on by one frame.
    fn update(&mut self, console: &Console);

    /// Draws the frame. The screen keeps its pixels between frames.
    fn draw(&self, console: &Console);

    /// Reshapes the state of the last build before this one reads it, for a change that the console cannot
    /// follow by itself. It runs at every rebuild, so it must leave alone what has the new shape already.
    ///
    /// ```
    /// # use cartwheel_sdk::Value;
    /// // `moves` was a `Vec<i32>`, and is now a `Vec<Move>`.
    /// fn migrate(old: &mut Value) {
    ///     if let Some(Value::List(moves)) = old.field_mut("moves") {
    ///         for item in moves.iter_mut().filter(|item| item.as_i64().is_some()) {
    ///             *item = Value::Table(vec![(Value::Text("column".into()), item.clone())]);
    ///         }
    ///     }
    /// }
    /// ```
    fn migrate(_old: &mut Value) {}

    /// What `console.inspect()` gives a test script: by default, the whole state.
    fn inspect(&self) -> impl Serialize {
        self
    }
}
