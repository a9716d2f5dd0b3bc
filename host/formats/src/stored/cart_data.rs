//! The stored forms of a cart's save data, scores and remembered rules. Replays use them too.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cartwheel_core::scores::ScoreTable;
use cartwheel_core::{Choice, Contest, Run, SaveData, Score, Scores};
use cartwheel_sdk::Value;
use serde::{Deserialize, Serialize};

use super::Format;

/// The player's own rules for a cart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remembered {
    /// What the next launch starts with.
    pub choice: Choice,
    /// The presets that the player saved, by name.
    pub presets: BTreeMap<String, Choice>,
}

/// Values by key. A [`Value`] is stored as plain CBOR, with no names of its own.
pub type StoredSave = BTreeMap<String, Arc<Value>>;

impl Format for SaveData {
    const KIND: &str = "save";
    const VERSION: u32 = 1;
    type Stored = StoredSave;

    fn to_stored(&self) -> StoredSave {
        self.iter().map(|(key, value)| (key.clone(), value.clone())).collect()
    }

    fn from_stored(stored: StoredSave) -> Self {
        let mut save = Self::default();
        for (key, value) in stored {
            save.merge(&key, value);
        }
        save
    }
}

/// Version 1 had no medals, days or runs, and reads as having none.
#[derive(Serialize, Deserialize)]
pub struct StoredScores {
    tables: Vec<StoredTable>,
    last_name: String,
    #[serde(default)]
    medals: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredTable {
    contest: StoredContest,
    scores: Vec<StoredScore>,
}

#[derive(Serialize, Deserialize)]
struct StoredContest {
    mode: String,
    preset: String,
    day: Option<u32>,
    lowest: bool,
    time: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredScore {
    name: String,
    value: f64,
    marked: bool,
    /// Its id and first frame.
    run: Option<(u64, u64)>,
}

impl Format for Scores {
    const KIND: &str = "scores";
    const VERSION: u32 = 2;
    type Stored = StoredScores;

    fn to_stored(&self) -> StoredScores {
        let mut tables = Vec::new();
        for table in self.tables.iter().cloned() {
            let Contest { mode, preset, day, lowest, time } = table.contest;
            let store = |Score { name, value, marked, run }| StoredScore {
                name,
                value,
                marked,
                run: run.map(|run| (run.id, run.first_frame)),
            };
            tables.push(StoredTable {
                contest: StoredContest { mode, preset, day, lowest, time },
                scores: table.scores.into_iter().map(store).collect(),
            });
        }
        StoredScores { tables, last_name: self.last_name.clone(), medals: self.medals.clone() }
    }

    fn from_stored(stored: StoredScores) -> Self {
        let mut tables = Vec::new();
        for table in stored.tables {
            let StoredContest { mode, preset, day, lowest, time } = table.contest;
            let load = |StoredScore { name, value, marked, run }| Score {
                name,
                value,
                marked,
                run: run.map(|(id, first_frame)| Run { id, first_frame }),
            };
            tables.push(ScoreTable {
                contest: Contest { mode, preset, day, lowest, time },
                scores: table.scores.into_iter().map(load).collect(),
            });
        }
        Self { tables, last_name: stored.last_name, medals: stored.medals }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredRules {
    choice: StoredChoice,
    presets: BTreeMap<String, StoredChoice>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredChoice {
    preset: String,
    overrides: BTreeMap<String, Value>,
}

impl From<Choice> for StoredChoice {
    fn from(Choice { preset, overrides }: Choice) -> Self {
        Self { preset, overrides }
    }
}

impl From<StoredChoice> for Choice {
    fn from(StoredChoice { preset, overrides }: StoredChoice) -> Self {
        Self { preset, overrides }
    }
}

impl Format for Remembered {
    const KIND: &str = "rules";
    const VERSION: u32 = 1;
    type Stored = StoredRules;

    fn to_stored(&self) -> StoredRules {
        let Self { choice, presets } = self.clone();
        let presets = presets.into_iter().map(|(name, choice)| (name, choice.into()));
        StoredRules { choice: choice.into(), presets: presets.collect() }
    }

    fn from_stored(StoredRules { choice, presets }: StoredRules) -> Self {
        let presets = presets.into_iter().map(|(name, choice)| (name, choice.into()));
        Self { choice: choice.into(), presets: presets.collect() }
    }
}
