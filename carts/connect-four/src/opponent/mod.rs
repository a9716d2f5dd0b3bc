//! The computer players. A move is a pure function of the position, the level and a seed.

pub mod exact;
mod lines;
pub(crate) mod search;

use cartwheel_sdk::prelude::*;

use crate::board::{Board, Shape};
use crate::scatter;
use search::Effort;

/// Who plays yellow. The levels are in order of strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Human,
    Easy,
    Medium,
    Hard,
    Perfect,
}

impl Opponent {
    /// What the players see it called. The top level is only called perfect where it is.
    pub fn name(self, shape: Shape) -> &'static str {
        match self {
            Self::Human => "Friend",
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
            Self::Perfect if shape == Shape::STANDARD => "Perfect",
            Self::Perfect => "Master",
        }
    }
}

/// The job of choosing a column. It gives `None` if the game is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Think {
    pub board: Board,
    pub level: Opponent,
    /// Positions that the top level may search where it cannot solve.
    pub budget: u64,
    pub seed: u64,
}

impl Job for Think {
    type Output = Option<i32>;

    fn run(self) -> Option<i32> {
        let Self { board, level, budget, seed } = self;
        if board.outcome().is_some() {
            return None;
        }
        // A sum, so that the order in which the position was reached does not matter.
        let luck = board.discs().fold(scatter(seed), |luck, disc| {
            let (column, row) = disc.cell;
            luck.wrapping_add(scatter((column * 32 + row * 2 + disc.player as i32) as u64))
        });
        let effort = match level {
            Opponent::Human | Opponent::Easy => return search::glance(&board, luck),
            Opponent::Medium => Effort { depth: 1, nodes: u64::MAX, whim: 90 },
            Opponent::Hard => Effort { depth: 4, nodes: u64::MAX, whim: 16 },
            Opponent::Perfect => match exact::position(&board) {
                Some(position) => return exact::best_column(&position, scatter(luck) & 1 == 0),
                None => Effort { depth: 100, nodes: budget, whim: 2 },
            },
        };
        search::best_column(&board, effort, luck)
    }
}
