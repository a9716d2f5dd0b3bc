//! How good one move was, beside the best that could have been played.

use cartwheel_sdk::prelude::*;

use crate::board::Board;
use crate::opponent::exact::{self, Ending, Verdict};
use crate::opponent::search;

/// A move is doubtful if it is estimated to be this much worse than the best. A lasting threat is
/// worth 70.
const DOUBTFUL_LOSS: i32 = 45;

/// Where a move leads, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outlook {
    /// From the solver.
    Exact(Verdict),
    /// The search saw the game to its end, though perhaps not by the shortest way.
    Proven(Ending),
    /// The search's guess, which is positive if the player seems ahead.
    Estimate(i32),
}

impl Outlook {
    /// The ending with perfect play, if that is known.
    pub fn ending(self) -> Option<Ending> {
        match self {
            Self::Exact(Verdict { ending, .. }) | Self::Proven(ending) => Some(ending),
            Self::Estimate(_) => None,
        }
    }

    /// From -100 for a loss to 100 for a win. A distant ending counts for less, and a guess for
    /// less than a proof.
    pub fn advantage(self) -> i32 {
        let sign = |ending| match ending {
            Ending::Win => 1,
            Ending::Draw => 0,
            Ending::Loss => -1,
        };
        match self {
            Self::Exact(Verdict { ending, moves }) => sign(ending) * (103 - 3 * moves),
            Self::Proven(ending) => sign(ending) * 100,
            Self::Estimate(score) => 80 * score / (score.abs() + 70),
        }
    }
}

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    /// It loses, and the best move is not known to.
    Blunder,
    /// The best move wins, and this one is not known to.
    MissedWin,
    /// It only looks much worse than the best.
    Doubtful,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub played: Outlook,
    pub best: Outlook,
    /// The column that was played, if none is better.
    pub best_column: i32,
}

impl Assessment {
    pub fn flaw(&self) -> Option<Flaw> {
        if let (Outlook::Estimate(best), Outlook::Estimate(played)) = (self.best, self.played) {
            return (best - played >= DOUBTFUL_LOSS).then_some(Flaw::Doubtful);
        }
        match (self.best.ending(), self.played.ending()) {
            (best, played) if best == played => None,
            (_, Some(Ending::Loss)) => Some(Flaw::Blunder),
            (Some(Ending::Win), _) => Some(Flaw::MissedWin),
            _ => None,
        }
    }

    /// Whether to show the best column: after a flaw, or a win that could have been quicker.
    pub fn has_better_move(&self) -> bool {
        let is_slow = self.best.ending() == Some(Ending::Win) && self.played != self.best;
        self.flaw().is_some() || is_slow
    }

    /// Whether nothing in it is a guess.
    pub fn is_exact(&self) -> bool {
        self.played.ending().is_some() && self.best.ending().is_some()
    }
}

/// The job of assessing a move. It gives `None` if the move cannot be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assess {
    /// The position before the move.
    pub board: Board,
    pub column: i32,
    /// Positions to search where the solver cannot be used.
    pub budget: u64,
}

impl Job for Assess {
    type Output = Option<Assessment>;

    fn run(self) -> Option<Assessment> {
        let Self { board, column, budget } = self;
        board.landing(column)?;
        let Some(position) = exact::position(&board) else {
            return search::assess(&board, column, budget);
        };
        let mut solver = exact::solver();
        let played = solver.score_of(&position, column as usize);
        let best = solver.solve(&position);
        let best_column =
            if played == best { column } else { solver.best_column(&position, true)? as i32 };
        let outlook = |score| Outlook::Exact(Verdict::of(&position, score));
        Some(Assessment { played: outlook(played), best: outlook(best), best_column })
    }
}
