//! Taking a cart's data out as one file, and putting such a file back.

use std::path::Path;

use cartwheel_core::text::cause;
use cartwheel_core::{Event, Fault, Scores};
use cartwheel_formats::stored::{Backup, Unreadable};

use super::Game;
use crate::data::Change;

/// Far more than a cart's save data and all its score tables come to.
const BYTE_LIMIT: usize = 32 << 20;

impl Game {
    /// All the data that the console keeps for this cart.
    pub fn backup(&self) -> Backup {
        Backup {
            id: self.data.id.clone(),
            save: self.data.save.clone(),
            scores: Scores::clone(&self.data.scores),
            remembered: self.data.remembered.clone(),
        }
    }

    /// Reads a backup, which must be of this cart.
    pub fn read_backup(&self, path: &Path) -> Result<Backup, Fault> {
        let refuse =
            |why| Fault::in_file(path.file_name().unwrap_or_default().to_string_lossy(), why);
        let bytes = self.source.platform.store.read(path, BYTE_LIMIT);
        match Backup::decode(&bytes.map_err(|error| refuse(cause(&error)))?) {
            Ok(backup) if backup.id == self.data.id => Ok(backup),
            Ok(backup) => {
                Err(refuse(format!("these are the saves of another game, {:?}", backup.id)))
            }
            Err(Unreadable::Damaged) => Err(refuse("the file is damaged".into())),
            Err(Unreadable::Newer(_)) => Err(refuse("this is from a newer Cartwheel".into())),
        }
    }

    /// Whether restoring this backup would replace any save data.
    pub fn is_replaced_by(&self, backup: &Backup) -> bool {
        self.data.save.iter().any(|(key, value)| *backup.save.read(key) != **value)
    }

    /// Takes a backup's save data in place of this cart's, and adds its scores, medals and presets. The game
    /// in progress goes on.
    pub fn restore(&mut self, backup: &Backup) {
        let saved = backup.save.changes_since(&self.data.save);
        let mut changes = Vec::new();
        for (key, value) in &saved {
            changes.push(Change::Save(key.clone(), value.clone()));
        }
        for table in &backup.scores.tables {
            let held = self.data.scores.of(&table.contest);
            for score in table.scores.iter().filter(|score| !held.contains(score)) {
                changes.push(Change::Score(table.contest.clone(), score.clone()));
            }
        }
        changes.extend(backup.scores.medals.iter().cloned().map(Change::Medal));
        for (name, choice) in &backup.remembered.presets {
            if !self.own_presets().contains_key(name) {
                changes.push(Change::OwnPreset(name.clone(), Some(choice.clone())));
            }
        }
        self.data.change(changes);

        // A cart that has not started will read all this when it does.
        let scores = self.data.scores.clone();
        let _ = self.change(|session| session.apply(Event::Saved(saved)));
        let _ = self.change(|session| session.apply(Event::Scores(scores)));
    }
}
