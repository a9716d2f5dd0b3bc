//! `rules`, `save` and `scores`: the data that the console keeps for a cart.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Link, or_raise};
use crate::calls::Call;
use crate::records::{RecordOptions, Score};
use crate::state;

/// The values of `rules.toml`. Read them every frame, so that a change shows at once.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub(super) link: Link<'a>,
}

impl Rules<'_> {
    /// The value in force, as any type that fits: a number, `String`, enum, `Vec` or struct.
    #[track_caller]
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> T {
        let value = self.link.value(Call::RulesGet(name.into()));
        or_raise(&format!("rules.{name}"), state::from_value(&value))
    }
}

/// Plain data that outlasts the session: at most 1 MiB.
#[derive(Clone, Copy)]
pub struct Save<'a> {
    pub(super) link: Link<'a>,
}

impl Save<'_> {
    /// Stores a value. `None` removes the key.
    #[track_caller]
    pub fn write(&self, key: &str, value: impl Serialize) {
        let value = or_raise("save.write", state::to_value(&value));
        self.link.tell(Call::SaveWrite(key.into(), value));
    }

    /// The stored value, or `None` if there is none or it is not a `T`. Read a [`Value`](crate::Value) to tell
    /// the two apart.
    #[track_caller]
    pub fn read<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        state::from_value(&self.link.value(Call::SaveRead(key.into()))).unwrap_or(None)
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
        self.link.ask(Call::SaveRecord(key.into(), value, options))
    }
}

/// The top five scores of each mode and preset.
#[derive(Clone, Copy)]
pub struct Scores<'a> {
    pub(super) link: Link<'a>,
}

impl Scores<'_> {
    /// The current preset's table, best first.
    #[track_caller]
    pub fn top(&self) -> Vec<Score> {
        self.top_with("", None)
    }

    /// A mode's table, under the current preset unless another is named.
    #[track_caller]
    pub fn top_with(&self, mode: &str, preset: Option<&str>) -> Vec<Score> {
        self.link.ask(Call::ScoresTop(mode.into(), preset.map(Into::into)))
    }

    /// Opens the console's score tables after this frame, at a mode's. A game with one mode gives "".
    #[track_caller]
    pub fn show(&self, mode: &str) {
        self.link.tell(Call::ScoresShow(Some(mode.into())));
    }
}
