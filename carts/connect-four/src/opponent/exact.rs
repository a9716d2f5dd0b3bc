//! Perfect play and analysis on the standard board, by the solver.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use cartwheel_sdk::job_cancelled;
use cartwheel_sdk::prelude::*;

use crate::board::Board;
use crate::solver::{Book, CELLS, Position, Solver};

/// The most memory that the solver takes.
pub const TABLE_MEBIBYTES: usize = 128;

/// One solver serves every job. Its answers are exact, so what it remembers is only a cache.
static SOLVER: LazyLock<Mutex<Solver>> = LazyLock::new(|| {
    Mutex::new(Solver::new(TABLE_MEBIBYTES).with_book(Book::shipped()).stopping_when(job_cancelled))
});

pub(crate) fn solver() -> MutexGuard<'static, Solver> {
    SOLVER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The board as the solver sees it, if it is a standard one and the game is not over.
pub fn position(board: &Board) -> Option<Position> {
    (board.is_standard() && board.outcome().is_none()).then(|| {
        board.moves().iter().fold(Position::default(), |from, &column| from.after(column as usize))
    })
}

/// The quickest win, else a draw, else the slowest loss.
pub(super) fn best_column(position: &Position, prefer_left: bool) -> Option<i32> {
    solver().best_column(position, prefer_left).map(|column| column as i32)
}

/// A best move that also looks like one: with two threats to meet, it still blocks one of them.
pub fn best_defence(solver: &mut Solver, position: &Position) -> Option<usize> {
    let win = position.open_columns().find(|&column| position.wins_with(column));
    win.or(position.column_to_block()).or_else(|| solver.best_column(position, true))
}

/// How a game ends for the side to move, if both sides play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Win,
    Draw,
    Loss,
}

/// What playing a column leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub ending: Ending,
    /// Discs that the winner has yet to play; in a draw, the side to move.
    pub moves: i32,
}

impl Verdict {
    /// What the solver's `score` means for the side to move in `position`.
    pub fn of(position: &Position, score: i32) -> Self {
        let (ending, moves) = match score {
            0 => (Ending::Draw, (CELLS + 1 - position.ply()) / 2),
            1.. => (Ending::Win, position.moves_to_win(score)),
            _ => (Ending::Loss, position.moves_to_win(score)),
        };
        Self { ending, moves }
    }
}

/// The job of judging one column. It gives `None` if that cannot be played or solved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Analyse {
    pub board: Board,
    pub column: i32,
}

impl Job for Analyse {
    type Output = Option<Verdict>;

    fn run(self) -> Option<Verdict> {
        self.board.landing(self.column)?;
        let position = position(&self.board)?;
        Some(Verdict::of(&position, solver().score_of(&position, self.column as usize)))
    }
}
