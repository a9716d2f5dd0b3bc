//! The computer players. Each thinks a fixed number of nodes, so one position and seed always give
//! one move.

pub mod advice;
mod position;
mod search;

use cartwheel_sdk::prelude::*;

use crate::board::{Board, Goal, Point};
use position::{Position, mix};
use search::{Effort, Search};

/// Who plays against the first player, as `rules.toml` names them. Every level takes a win and
/// blocks a four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    /// A second person.
    Human,
    /// Plays by eye, and often overlooks a three.
    Easy,
    /// Looks at your reply to its move.
    Medium,
    /// Looks far ahead, and finds forced wins by fours.
    Hard,
}

impl Opponent {
    /// The computer players, weakest first.
    pub const LEVELS: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The name that `rules.toml` and the score tables use.
    pub fn name(self) -> &'static str {
        ["human", "easy", "medium", "hard"][self as usize]
    }

    fn effort(self) -> Effort {
        match self {
            Self::Human | Self::Easy => Effort { nodes: 0, depth: 0, fours: 0, blur: 70 },
            Self::Medium => Effort { nodes: 400, depth: 2, fours: 0, blur: 20 },
            Self::Hard => Effort { nodes: 300_000, depth: 12, fours: 6, blur: 10 },
        }
    }
}

/// How a computer player feels about the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    Calm,
    Thinking,
    /// It is attacking.
    Sly,
    /// It is under attack.
    Worried,
    Glad,
    Sad,
}

/// The job of choosing a move. It gives `None` only on a full board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Think {
    /// The position.
    pub board: Board,
    /// What it takes to win.
    pub goal: Goal,
    /// Who is thinking.
    pub level: Opponent,
    /// Varies the choice among moves that are about as good.
    pub seed: u64,
}

impl Job for Think {
    type Output = Option<Point>;

    fn run(self) -> Option<Point> {
        if self.board.stones().is_empty() {
            return Some((self.board.size() / 2, self.board.size() / 2));
        }
        let position = Position::new(&self.board, self.goal);
        let seed = mix(self.seed ^ position.key);
        let mut effort = self.level.effort();
        // With one stone down there is nothing to foresee, and the eye picks a point beside it.
        if self.board.stones().len() == 1 {
            effort.depth = 0;
        }
        Search::new(position, effort, seed).choose(self.board.turn())
    }
}
