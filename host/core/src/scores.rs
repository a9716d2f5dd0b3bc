//! Score tables, with the best five for each mode and preset, and the medals that have been earned.

use std::collections::BTreeSet;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

/// How many scores a table keeps.
pub const TABLE_SIZE: usize = 5;
/// How many tables a cart may have: a new one every day for over fifty years.
pub const TABLE_LIMIT: usize = 20_000;

/// One line of a table. A cart sees it as the SDK's `Score`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    /// Who made it.
    pub name: String,
    /// Points, seconds, moves or whatever the cart counts.
    pub value: f64,
    /// Whether the run was marked.
    pub marked: bool,
    /// The run that made it. The first release did not note that.
    #[serde(skip)]
    pub run: Option<Run>,
}

/// Where to find the run that made a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// Names the file of its session's replay.
    pub id: u64,
    /// The frame of that session in which it began.
    pub first_frame: u64,
}

/// Which table a score belongs in, and how that table is ordered and shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contest {
    /// The cart's name for the mode; empty if it has only one.
    pub mode: String,
    /// The preset that was played.
    pub preset: String,
    /// The day, if it was a daily game.
    pub day: Option<u32>,
    /// Whether the lowest value is the best.
    pub lowest: bool,
    /// Whether values are seconds, to be shown as a time.
    pub time: bool,
}

/// The best scores of one contest, best first.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoreTable {
    /// What was played.
    pub contest: Contest,
    /// At most [`TABLE_SIZE`] scores.
    pub scores: Vec<Score>,
}

/// All of a cart's tables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    /// The tables, in the order that they were first played.
    pub tables: Vec<ScoreTable>,
    /// The name last entered, which a new score has until it is given another.
    pub last_name: String,
    /// The ids of the medals that have been earned.
    pub medals: BTreeSet<String>,
}

impl Scores {
    /// The scores of one mode and preset, best first.
    pub fn top(&self, mode: &str, preset: &str) -> &[Score] {
        self.of(&Contest { mode: mode.into(), preset: preset.into(), ..Contest::default() })
    }

    /// The same for any contest, such as one of a daily game.
    pub fn of(&self, contest: &Contest) -> &[Score] {
        self.find(contest).map_or(&[], |index| &self.tables[index].scores)
    }

    /// Enters a score and returns its rank from 1, if the table keeps it. An equal, older score
    /// stays ahead. A full table gives up its worst marked score before any clean one.
    pub fn submit(&mut self, contest: &Contest, score: Score) -> Option<usize> {
        let index = self.find(contest).unwrap_or_else(|| {
            self.tables.push(ScoreTable { contest: contest.clone(), scores: Vec::new() });
            self.tables.len() - 1
        });
        let table = &mut self.tables[index];
        table.contest = contest.clone();
        let key = |score: &Score| if contest.lowest { score.value } else { -score.value };
        let scores = &mut table.scores;
        scores.sort_by(|a, b| key(a).total_cmp(&key(b)));
        let place = scores.partition_point(|other| key(other) <= key(&score));
        scores.insert(place, score);
        if scores.len() <= TABLE_SIZE {
            return Some(place + 1);
        }
        let dropped = scores.iter().rposition(|score| score.marked).unwrap_or(scores.len() - 1);
        scores.remove(dropped);
        (dropped != place).then_some(if dropped < place { place } else { place + 1 })
    }

    /// Gives the newest score that equals `score` another name, and remembers the name.
    pub fn rename(&mut self, contest: &Contest, score: &Score, name: &str) {
        self.last_name = name.to_owned();
        let Some(index) = self.find(contest) else { return };
        if let Some(found) = self.tables[index].scores.iter_mut().rfind(|other| *other == score) {
            found.name = name.to_owned();
        }
    }

    /// A hash of the tables' values, and the medals. Names and marks are left out, since they are not the game's.
    pub(crate) fn checksum(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for table in &self.tables {
            hasher.update(table.contest.mode.as_bytes());
            hasher.update(table.contest.preset.as_bytes());
            for score in &table.scores {
                hasher.update(&score.value.to_le_bytes());
            }
        }
        for medal in &self.medals {
            hasher.update(medal.as_bytes());
        }
        hasher.digest()
    }

    fn find(&self, contest: &Contest) -> Option<usize> {
        self.tables.iter().position(|ScoreTable { contest: own, .. }| {
            own.day == contest.day && own.mode == contest.mode && own.preset == contest.preset
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn submit(scores: &mut Scores, lowest: bool, value: i32, marked: bool) -> Option<usize> {
        let score = Score { value: value.into(), marked, ..Score::default() };
        scores.submit(&Contest { lowest, ..Contest::default() }, score)
    }

    fn values(scores: &Scores) -> Vec<f64> {
        scores.top("", "").iter().map(|score| score.value).collect()
    }

    #[test]
    fn a_table_keeps_the_best_five_and_an_older_tie_stays_ahead() {
        let mut scores = Scores::default();
        let ranks = [30, 10, 20, 20, 50, 60, 5].map(|v| submit(&mut scores, true, v, false));
        assert_eq!(ranks, [Some(1), Some(1), Some(2), Some(3), Some(5), None, Some(1)]);
        assert_eq!(values(&scores), [5.0, 10.0, 20.0, 20.0, 30.0]);
    }

    #[test]
    fn a_marked_score_never_displaces_a_clean_one() {
        let mut scores = Scores::default();
        for value in [10, 20, 30, 40] {
            submit(&mut scores, false, value, false);
        }
        assert_eq!(submit(&mut scores, false, 90, true), Some(1));
        assert_eq!(submit(&mut scores, false, 99, true), Some(1));
        assert_eq!(values(&scores), [99.0, 40.0, 30.0, 20.0, 10.0]);
        assert_eq!(submit(&mut scores, false, 1, false), Some(5));
        assert_eq!(submit(&mut scores, false, 999, true), None);
        assert_eq!(values(&scores), [40.0, 30.0, 20.0, 10.0, 1.0]);
    }
}
