//! The analysis view's knowledge: a verdict on each column, filled in one job at a time.

use cartwheel_sdk::kit::Question;
use cartwheel_sdk::prelude::*;

use crate::board::Board;
use crate::opponent::exact::{Analyse, Verdict};
use crate::solver::WIDTH;

#[derive(Default, Serialize, Deserialize)]
pub struct Analysis {
    /// The position being analysed, while one is.
    board: Option<Board>,
    verdicts: [Option<Verdict>; WIDTH],
    question: Question<Analyse>,
}

impl Analysis {
    /// Works on a standard `board`, taking the columns nearest the `cursor` first.
    pub fn update(&mut self, console: &Console, board: &Board, cursor: i32) {
        if self.board.as_ref() != Some(board) {
            self.stop(console);
            self.board = Some(board.clone());
        }
        let unknown = board.open_columns().filter(|&column| self.verdict(column).is_none());
        let nearest = unknown.min_by_key(|column| column.abs_diff(cursor));
        let Some(column) = self.question.asked().map(|job| job.column).or(nearest) else { return };
        if let Some(verdict) = self.question.ask(console, Analyse { board: board.clone(), column })
        {
            self.verdicts[column as usize] = Some(verdict);
            self.question.forget(console);
        }
    }

    pub fn stop(&mut self, console: &Console) {
        self.question.forget(console);
        *self = Self::default();
    }

    pub fn is_running(&self) -> bool {
        self.board.is_some()
    }

    pub fn verdict(&self, column: i32) -> Option<Verdict> {
        *self.verdicts.get(column as usize)?
    }
}
