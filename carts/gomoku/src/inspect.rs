//! What test scripts see. Black is 1 and white is 2.

use cartwheel_sdk::prelude::*;

use crate::board::{Outcome, Point, Stone};
use crate::game::Game;
use crate::opponent::Mood;
use crate::opponent::advice::Reason;
use crate::{Gomoku, Screen};

#[derive(Serialize)]
pub struct Inspected {
    state: &'static str,
    width: i32,
    height: i32,
    moves: Vec<Cell>,
    cursor: Cell,
    turn: u8,
    you: u8,
    winner: Option<u8>,
    wins: [u32; 2],
    rank: Option<usize>,
    /// The point that the hint on the screen suggests, and why.
    hint: Option<Cell>,
    reason: Option<Reason>,
    /// How the second player feels.
    mood: Mood,
}

/// A point, counted from 1.
#[derive(Serialize)]
struct Cell {
    x: i32,
    y: i32,
}

impl From<Point> for Cell {
    fn from((x, y): Point) -> Self {
        Self { x: x + 1, y: y + 1 }
    }
}

impl Inspected {
    pub fn of(cart: &Gomoku) -> Self {
        let Game { board, cursor, outcome, yours, advice, .. } = &cart.game;
        let number = |stone: Stone| stone as u8 + 1;
        let (state, winner) = match (cart.screen, outcome) {
            (Screen::Playing, _) => ("playing", None),
            (Screen::Result, Some(Outcome::Won(winner, _))) => ("won", Some(number(*winner))),
            (Screen::Result, _) => ("draw", None),
            _ => ("title", None),
        };
        Self {
            state,
            width: board.size(),
            height: board.size(),
            moves: board.stones().iter().map(|(point, _)| Cell::from(*point)).collect(),
            cursor: Cell::from((cursor.column, cursor.row)),
            turn: number(board.turn()),
            you: number(*yours),
            winner,
            wins: cart.wins,
            rank: cart.rank,
            hint: advice.map(|advice| advice.point.into()),
            reason: advice.map(|advice| advice.reason),
            mood: cart.game.mood(),
        }
    }
}
