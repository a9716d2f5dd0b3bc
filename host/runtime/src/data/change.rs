//! Changes to a cart's data. Each is made to whatever the file holds when it is written, so two
//! consoles keep each other's keys and scores.

use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_core::{Choice, Contest, Record, Replay, SaveData, Score, Scores};
use cartwheel_formats::stored::Remembered;
use cartwheel_sdk::Value;

/// One change to a cart's data.
#[derive(Clone)]
pub(crate) enum Change {
    Save(String, Arc<Value>),
    /// It is compared again with what the file holds, which another console may have raised.
    Record(String, Record),
    Score(Contest, Score),
    Name(Contest, Score, String),
    Medal(String),
    /// The session that made the score whose run has this id.
    Replay(u64, Arc<Replay>),
    /// The player went from one choice to another. Only the difference is remembered, so that
    /// `--set` and `--preset` last for one run.
    Choose(Choice, Choice),
    OwnPreset(String, Option<Choice>),
}

/// Changes to the save file, without those that a later one makes pointless.
pub(super) fn without_replaced(changes: Vec<Change>) -> Vec<Change> {
    let mut by_key = BTreeMap::<String, Vec<Change>>::new();
    for change in changes {
        if let Change::Save(key, _) | Change::Record(key, _) = &change {
            let earlier = by_key.entry(key.clone()).or_default();
            earlier.retain(|older| !change.replaces(older));
            earlier.push(change);
        }
    }
    by_key.into_values().flatten().collect()
}

impl Change {
    pub(super) fn onto_save(&self, save: &mut SaveData) {
        match self {
            Self::Save(key, value) => save.merge(key, value.clone()),
            Self::Record(key, record) => save.merge_record(key, record),
            _ => {}
        }
    }

    /// Whether an older change to the save file would have no effect once this one has been made.
    fn replaces(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Save(key, _), Self::Save(old_key, _) | Self::Record(old_key, _)) => {
                key == old_key
            }
            (Self::Record(key, new), Self::Record(old_key, old)) => {
                key == old_key && new.lowest == old.lowest && new.beats(&old.value)
            }
            _ => false,
        }
    }

    pub(super) fn onto_scores(&self, scores: &mut Scores) {
        match self {
            Self::Score(contest, score) => _ = scores.submit(contest, score.clone()),
            Self::Name(contest, score, name) => scores.rename(contest, score, name),
            Self::Medal(id) => _ = scores.medals.insert(id.clone()),
            _ => {}
        }
    }

    pub(super) fn onto_rules(&self, remembered: &mut Remembered) {
        match self {
            Self::Choose(old, new) => remembered.choice.take_changes(old, new),
            Self::OwnPreset(name, Some(choice)) => {
                remembered.presets.insert(name.clone(), choice.clone());
            }
            Self::OwnPreset(name, None) => _ = remembered.presets.remove(name),
            _ => {}
        }
    }
}
