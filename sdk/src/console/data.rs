//! `rules`, `save` and `scores`: the data that the console keeps for a cart.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Link, or_raise};
use crate::protocol::Call;
use crate::{Value, state};

/// The values of `rules.toml`. Read them every frame, so that a change shows at once.
#[derive(Clone, Copy)]
pub struct Rules<'a>(pub(super) Link<'a>);

impl Rules<'_> {
    /// The value in force, as any type that fits: a number, `String`, enum, `Vec` or struct.
    #[track_caller]
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> T {
        let value = self.0.value(Call::Rule(name.into()));
        or_raise(&format!("rules.{name}"), state::from_value(&value))
    }

    /// The name of every rule, in the order of the file.
    #[track_caller]
    pub fn names(&self) -> Vec<String> {
        self.0.ask(Call::RuleNames)
    }

    /// The value that a menu should show: for a `restart` rule, the one that the next game gets.
    #[track_caller]
    pub fn chosen(&self, name: &str) -> Value {
        self.0.value(Call::Chosen(name.into()))
    }

    /// The values that a menu should offer: its `choices`, both booleans, or its range by `step`.
    #[track_caller]
    pub fn choices(&self, name: &str) -> Vec<Value> {
        self.0.ask(Call::Choices(name.into()))
    }
}

/// Plain data that outlasts the session: at most 1 MiB.
#[derive(Clone, Copy)]
pub struct Save<'a>(pub(super) Link<'a>);

impl Save<'_> {
    /// Stores a value. `None` removes the key.
    #[track_caller]
    pub fn write(&self, key: &str, value: impl Serialize) {
        let value = or_raise("save.write", state::to_value(&value));
        self.0.tell(Call::SaveWrite(key.into(), value));
    }

    /// The stored value, or `None` if there is none or it is not a `T`. Read a [`Value`] to tell
    /// the two apart.
    #[track_caller]
    pub fn read<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        state::from_value(&self.0.value(Call::SaveRead(key.into()))).unwrap_or(None)
    }

    /// Stores a number only if it is higher than every one stored under the key before, and returns
    /// the best. Neither a rewind nor a second console can lower it.
    #[track_caller]
    pub fn record<T: Serialize + DeserializeOwned>(&self, key: &str, number: T) -> T {
        self.record_with(key, number, RecordOptions::default())
    }

    /// Keeps a record such as a time, with [`RecordOptions::LOWEST`].
    #[track_caller]
    pub fn record_with<T>(&self, key: &str, number: T, options: RecordOptions) -> T
    where
        T: Serialize + DeserializeOwned,
    {
        let value = or_raise("save.record", state::to_value(&number));
        self.0.ask(Call::SaveRecord(key.into(), value, options))
    }
}

/// How a record is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RecordOptions {
    /// Whether the lowest number is the best.
    pub lowest: bool,
}

impl RecordOptions {
    /// For times and counts of moves.
    pub const LOWEST: Self = Self { lowest: true };
}

/// One line of a score table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Who made it.
    pub name: String,
    /// Points, seconds, moves or whatever the cart counts.
    pub value: f64,
    /// Whether the run used rewind, changed rules or edited code.
    pub marked: bool,
}

/// Which table a score goes in, and how that table is kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreOptions {
    /// The cart's name for the mode; empty if it has only one.
    pub mode: String,
    /// Whether the lowest value is the best.
    pub lowest: bool,
    /// Whether values are seconds, to be shown as a time.
    pub time: bool,
}

/// The top five scores of each mode and preset.
#[derive(Clone, Copy)]
pub struct Scores<'a>(pub(super) Link<'a>);

impl Scores<'_> {
    /// Enters a score, and returns its rank from 1 if the table keeps it. The console then asks for
    /// the player's name, so call this once, as the result screen appears.
    #[track_caller]
    pub fn submit(&self, value: impl Into<f64>) -> Option<usize> {
        self.submit_with(value, ScoreOptions::default())
    }

    /// Enters a score in a mode's table.
    #[track_caller]
    pub fn submit_with(&self, value: impl Into<f64>, options: ScoreOptions) -> Option<usize> {
        self.0.ask(Call::Submit(value.into(), options))
    }

    /// Whether this run has used rewind, changed rules or edited code.
    #[track_caller]
    pub fn marked(&self) -> bool {
        self.0.ask(Call::Marked)
    }

    /// Marks this run, as when it continues a saved game that was marked.
    #[track_caller]
    pub fn mark(&self) {
        self.0.tell(Call::Mark);
    }

    /// The current preset's table, best first.
    #[track_caller]
    pub fn top(&self) -> Vec<Score> {
        self.top_with("", None)
    }

    /// A mode's table, under the current preset unless another is named.
    #[track_caller]
    pub fn top_with(&self, mode: &str, preset: Option<&str>) -> Vec<Score> {
        self.0.ask(Call::Top(mode.into(), preset.map(Into::into)))
    }
}
