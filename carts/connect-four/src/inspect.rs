//! What test scripts see. Columns count from 1; red is player 1 and yellow is player 2.

use cartwheel_sdk::prelude::*;

use crate::board::{Outcome, Player};
use crate::opponent::exact::Ending;
use crate::{ConnectFour, Screen};

#[derive(Serialize)]
pub struct Inspected {
    state: &'static str,
    width: i32,
    height: i32,
    moves: Vec<i32>,
    cursor: i32,
    turn: u8,
    winner: Option<u8>,
    /// The winning discs.
    line: Vec<Cell>,
    /// The match score.
    wins: [u32; 2],
    draws: u32,
    /// What the opponent is called on screen, in English.
    opponent: &'static str,
    /// The columns that the analysis view has judged so far.
    analysis: Vec<Judged>,
}

/// From 1 at the top left.
#[derive(Serialize)]
struct Cell {
    x: i32,
    y: i32,
}

#[derive(Serialize)]
struct Judged {
    column: i32,
    ending: Ending,
    moves: i32,
}

impl Inspected {
    pub fn of(cart: &ConnectFour) -> Self {
        let game = &cart.game;
        let shape = cart.game.board.shape();
        let number = |player: Player| player as u8 + 1;
        let (state, line) = match &game.outcome {
            _ if cart.screen != Screen::Table => ("title", &[][..]),
            None => ("playing", &[][..]),
            Some(Outcome::Draw) => ("draw", &[][..]),
            Some(Outcome::Won(_, cells)) => ("won", &cells[..]),
        };
        let judged = |column| {
            let verdict = game.analysis.verdict(column)?;
            Some(Judged { column: column + 1, ending: verdict.ending, moves: verdict.moves })
        };
        Self {
            state,
            width: shape.width,
            height: shape.height,
            moves: game.board.moves().iter().map(|column| column + 1).collect(),
            cursor: game.cursor.column + 1,
            turn: number(game.board.turn()),
            winner: game.winner().filter(|_| state == "won").map(number),
            line: line.iter().map(|&(x, y)| Cell { x: x + 1, y: shape.height - y }).collect(),
            wins: cart.tally().wins,
            draws: cart.tally().draws,
            opponent: game.opponent.name(shape),
            analysis: (0..shape.width).filter_map(judged).collect(),
        }
    }
}
