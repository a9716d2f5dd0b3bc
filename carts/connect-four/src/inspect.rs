//! What test scripts see. Columns count from 1; red is player 1 and yellow is player 2.

use cartwheel_sdk::prelude::*;

use crate::board::{Outcome, Player};
use crate::opponent::exact::Ending;
use crate::puzzles::attempt::{Attempt, Stage};
use crate::puzzles::picker::Mark;
use crate::review::Review;
use crate::review::assess::Flaw;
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
    /// Each of these is there only on its own screen.
    review: Option<InspectedReview>,
    picker: Option<InspectedPicker>,
    puzzle: Option<InspectedPuzzle>,
    daily: Option<InspectedDaily>,
}

/// Moves count from 1.
#[derive(Serialize)]
struct InspectedReview {
    shown: usize,
    is_complete: bool,
    is_exact: bool,
    turning_point: Option<usize>,
    errors: Vec<InspectedError>,
}

#[derive(Serialize)]
struct InspectedError {
    number: usize,
    flaw: Flaw,
    better: i32,
}

#[derive(Serialize)]
struct InspectedPicker {
    chosen: usize,
    marks: Vec<Mark>,
}

#[derive(Serialize)]
struct InspectedPuzzle {
    number: usize,
    stage: &'static str,
    moves_left: i32,
    errors: u32,
    hints: u32,
    hint: Option<i32>,
}

#[derive(Serialize)]
struct InspectedDaily {
    seconds: f64,
    is_finished: bool,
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
        let attempt = cart.screen.attempt();
        let game = attempt.map_or(&cart.game, |attempt| &attempt.game);
        let has_board =
            attempt.is_some() || matches!(cart.screen, Screen::Table | Screen::Review(_));
        let shape = game.board.shape();
        let number = |player: Player| player as u8 + 1;
        let (state, line) = match &game.outcome {
            _ if !has_board => ("title", &[][..]),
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
            review: match &cart.screen {
                Screen::Review(review) => Some(InspectedReview::of(review)),
                _ => None,
            },
            picker: match &cart.screen {
                Screen::Picker(it) => {
                    Some(InspectedPicker { chosen: it.chosen() + 1, marks: it.marks.clone() })
                }
                _ => None,
            },
            puzzle: attempt.map(InspectedPuzzle::of),
            daily: match &cart.screen {
                Screen::Daily(it) => {
                    Some(InspectedDaily { seconds: it.seconds(), is_finished: it.is_finished })
                }
                _ => None,
            },
        }
    }
}

impl InspectedReview {
    fn of(review: &Review) -> Self {
        let mut errors = Vec::new();
        for (number, assessment) in (1..).zip(&review.assessments) {
            if let Some(assessment) = assessment
                && let Some(flaw) = assessment.flaw()
            {
                errors.push(InspectedError { number, flaw, better: assessment.best_column + 1 });
            }
        }
        Self {
            shown: review.shown + 1,
            is_complete: review.is_complete(),
            is_exact: review.assessments.iter().flatten().all(|it| it.is_exact()),
            turning_point: review.turning_point().map(|number| number + 1),
            errors,
        }
    }
}

impl InspectedPuzzle {
    fn of(attempt: &Attempt) -> Self {
        Self {
            number: attempt.number + 1,
            stage: match attempt.stage {
                Stage::Choosing => "choosing",
                Stage::Judging | Stage::Defending(_) => "waiting",
                Stage::Wrong(_) => "wrong",
                Stage::Solved => "solved",
            },
            moves_left: attempt.moves_left,
            errors: attempt.errors,
            hints: attempt.hints,
            hint: attempt.hint.map(|column| column + 1),
        }
    }
}
