//! The replay of each score in a cart's tables, in a file of its own.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use cartwheel_core::text::cause;
use cartwheel_core::{Fault, Replay, Score, Scores};
use cartwheel_formats::stored::replay;

use super::owners::Claim;
use crate::platform::Storage;

/// The most that one cart's replays may take together. Each holds the files that its session read.
const BYTE_LIMIT: u64 = 256 << 20;

/// The folder of a cart's replays.
#[derive(Clone)]
pub struct ScoreReplays {
    storage: Arc<dyn Storage>,
    folder: String,
}

impl ScoreReplays {
    pub(crate) fn of(claim: &Claim) -> Self {
        Self { storage: claim.storage.clone(), folder: claim.key("replays") }
    }

    /// Whether this score's replay is there.
    pub fn has(&self, score: &Score) -> bool {
        score.run.is_some_and(|run| self.storage.size(&self.key(run.id)).is_some())
    }

    /// The session that made the score whose run has this id.
    pub fn read(&self, id: u64) -> Result<Replay, Fault> {
        let key = self.key(id);
        let refuse = |why| Fault::in_file(self.storage.path(&key).display().to_string(), why);
        let bytes = self.storage.read(&key).map_err(|error| refuse(cause(&error)))?;
        replay::decode(&bytes).map_err(refuse)
    }

    pub(super) fn ids(&self) -> Vec<u64> {
        let names = self.storage.list(&self.folder);
        let id = |name: &String| u64::from_str_radix(name.strip_suffix(".replay")?, 16).ok();
        names.iter().filter_map(id).collect()
    }

    /// Writes the `new` replays, and removes those of the `old` whose scores have left the tables.
    pub(super) fn update(
        &self,
        scores: &Scores,
        old: &[u64],
        new: &[(u64, Arc<Replay>)],
    ) -> Result<(), String> {
        // Past the limit, the lowest ranks go first, and among those the oldest days.
        let mut worth = BTreeMap::new();
        for table in &scores.tables {
            for (rank, score) in table.scores.iter().enumerate() {
                let day = table.contest.day.unwrap_or(u32::MAX);
                worth.extend(score.run.map(|run| (run.id, (Reverse(rank), day))));
            }
        }
        let mut ids = old.to_vec();
        for (id, session) in new.iter().filter(|(id, _)| worth.contains_key(id)) {
            let refuse = |why: String| format!("the score's replay cannot be kept: {why}");
            let bytes = replay::encode(session).map_err(refuse)?;
            let is_new = self.storage.create(&self.key(*id), &bytes);
            ids.extend(is_new.map_err(|error| refuse(cause(&error)))?.then_some(id));
        }

        ids.sort_by_key(|id| Reverse(worth.get(id)));
        let mut total = 0;
        for id in ids {
            total += self.storage.size(&self.key(id)).unwrap_or(0);
            if total > BYTE_LIMIT || !worth.contains_key(&id) {
                // One that cannot be removed now is tried again with the next score.
                let _ = self.storage.remove(&self.key(id));
            }
        }
        Ok(())
    }

    fn key(&self, id: u64) -> String {
        format!("{}/{id:016x}.replay", self.folder)
    }
}
