//! The "win in N" puzzles. The `puzzles` example writes the two lists, a puzzle a line.

pub(crate) mod attempt;
pub(crate) mod daily;
pub(crate) mod picker;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Player, Shape};

/// A row of the picker.
pub struct Grade {
    pub name: &'static str,
    /// The length of its puzzles.
    pub moves: i32,
}

pub const GRADES: [Grade; 6] = [
    Grade { name: "Starter", moves: 2 },
    Grade { name: "Easy", moves: 3 },
    Grade { name: "Medium", moves: 4 },
    Grade { name: "Hard", moves: 5 },
    Grade { name: "Expert", moves: 6 },
    Grade { name: "Master", moves: 7 },
];
pub const PER_GRADE: usize = 10;

/// The lengths of a day's puzzles.
pub const DAILY_LENGTHS: [i32; 5] = [2, 3, 4, 5, 6];
/// How many days pass before the same puzzles come round again.
pub const DAILY_SETS: usize = 183;

/// The picker's puzzles, easiest first.
pub static GRADED: LazyLock<Vec<Puzzle>> = LazyLock::new(|| parse(include_str!("graded.txt")));
/// The puzzles of every day, none of which is in the picker.
pub static DAILY: LazyLock<Vec<Puzzle>> = LazyLock::new(|| parse(include_str!("daily.txt")));

/// A position on the standard board, in which only one column wins in time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    /// The columns played from the empty board, from 1.
    pub digits: String,
    /// How many discs the side to move needs to win.
    pub moves: i32,
}

impl Puzzle {
    /// The position, with red to move.
    pub fn board(&self) -> Board {
        let first = if self.digits.len().is_multiple_of(2) { Player::Red } else { Player::Yellow };
        let mut board = Board::new(Shape::STANDARD, first);
        board.play_digits(&self.digits).expect("a puzzle's moves can be played");
        board
    }
}

/// The puzzles of one day.
pub fn of_day(day: u32) -> &'static [Puzzle] {
    let first = day as usize % DAILY_SETS * DAILY_LENGTHS.len();
    &DAILY[first..first + DAILY_LENGTHS.len()]
}

fn parse(text: &str) -> Vec<Puzzle> {
    let puzzle = |line: &str| {
        let (digits, moves) = line.split_once(' ')?;
        Some(Puzzle { digits: digits.into(), moves: moves.parse().ok()? })
    };
    text.lines().map(|line| puzzle(line).expect("a puzzle is its moves and its length")).collect()
}
