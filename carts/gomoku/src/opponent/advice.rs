//! What the computer's knowledge can tell a person: a hint, and who is attacking.

use cartwheel_sdk::prelude::*;

use super::position::Position;
use super::search::Search;
use super::{Opponent, Think};
use crate::board::{Board, Goal, Point, Stone};

/// Why a move is suggested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Wins,
    BlocksFour,
    /// It begins a run of fours that cannot be stopped.
    ForcesWin,
    BlocksThree,
    MakesFour,
    MakesThree,
    /// The search likes it, for no reason that a few words can give.
    Builds,
}

/// A hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub point: Point,
    pub reason: Reason,
}

/// The job of finding the top level's move and explaining it. It gives `None` on a full board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advise {
    pub board: Board,
    pub goal: Goal,
}

impl Job for Advise {
    type Output = Option<Advice>;

    fn run(self) -> Option<Advice> {
        let Self { board, goal } = self;
        let point = Think { board: board.clone(), goal, level: Opponent::Hard, seed: 0 }.run()?;
        let us = board.turn();
        let them = us.other();
        let mut after = board.clone();
        after.play(point);
        let mut search = Search::new(Position::new(&board, goal), Opponent::Hard.effort(), 0);

        let reason = if board.winning_points(us, goal).contains(&point) {
            Reason::Wins
        } else if board.winning_points(them, goal).contains(&point) {
            Reason::BlocksFour
        } else if search.forced_win(us).is_some() {
            Reason::ForcesWin
        } else if !after.winning_points(us, goal).is_empty() {
            Reason::MakesFour
        } else if has_open_three(&board, goal, them) && !has_open_three(&after, goal, them) {
            Reason::BlocksThree
        } else if has_open_three(&after, goal, us) {
            Reason::MakesThree
        } else {
            Reason::Builds
        };
        Some(Advice { point, reason })
    }
}

/// Whether one more stone would give `stone` two ways to win, which is too many to block.
pub fn has_open_three(board: &Board, goal: Goal, stone: Stone) -> bool {
    let mut position = Position::new(board, goal);
    position.fours(stone).into_iter().any(|cell| {
        position.put(cell, stone);
        let (_, second_win) = position.wins(stone);
        position.take(cell, stone);
        second_win.is_some()
    })
}
