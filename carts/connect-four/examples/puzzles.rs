//! Finds the cart's puzzles in seeded games between its computer players.
//!
//! `cargo run --release -p connect-four --example puzzles -- FOLDER` writes `graded.txt` and
//! `daily.txt` there. The same code always writes the same files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::ExitCode;

use cartwheel_sdk::Job;
use connect_four::board::{Board, Player, Shape};
use connect_four::opponent::{Opponent, Think, exact};
use connect_four::puzzles::{DAILY_LENGTHS, DAILY_SETS, GRADES, PER_GRADE};
use connect_four::solver::{Position, Solver};

/// With fewer discs a wrong move takes long to judge, and with more there is little to choose from.
const DISCS: std::ops::RangeInclusive<i32> = 12..=28;
/// The most nodes that judging all the first moves may take, so that the game answers at once.
const MOST_NODES: u64 = 500_000;
/// Each grade is picked from this many times as many puzzles as it needs.
const SPARE: usize = 4;

struct Found {
    digits: String,
    /// The winner's moves that threaten nothing at once, which are the hard ones to see.
    quiet_moves: usize,
}

fn main() -> ExitCode {
    let Some(folder) = std::env::args().nth(1) else {
        eprintln!("usage: puzzles FOLDER");
        return ExitCode::from(2);
    };
    let mut found = collect();

    let mut graded = String::new();
    for grade in GRADES {
        let of_length = found.get_mut(&grade.moves).expect("every length was collected");
        let mut choice: Vec<Found> = of_length.drain(..PER_GRADE * SPARE).collect();
        choice.sort_by_key(|puzzle| (puzzle.quiet_moves, puzzle.digits.len()));
        for puzzle in choice.iter().step_by(SPARE) {
            graded += &format!("{} {}\n", puzzle.digits, grade.moves);
        }
    }
    let mut daily = String::new();
    for set in 0..DAILY_SETS {
        for (moves, list) in found.iter().filter(|(moves, _)| DAILY_LENGTHS.contains(moves)) {
            daily += &format!("{} {moves}\n", list[set].digits);
        }
    }

    for (name, text) in [("graded.txt", graded), ("daily.txt", daily)] {
        let path = Path::new(&folder).join(name);
        if let Err(cause) = std::fs::write(&path, text) {
            eprintln!("cannot write {}: {cause}", path.display());
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// Enough different puzzles of each length, by length.
fn collect() -> BTreeMap<i32, Vec<Found>> {
    let wanted =
        |moves| PER_GRADE * SPARE + if DAILY_LENGTHS.contains(&moves) { DAILY_SETS } else { 0 };
    let mut solver = Solver::new(exact::TABLE_MEBIBYTES);
    let mut found = BTreeMap::from(GRADES.map(|grade| (grade.moves, Vec::new())));
    let mut seen = BTreeSet::new();
    let mut seed = 0;
    while found.iter().any(|(&moves, list)| list.len() < wanted(moves)) {
        seed += 1;
        let mut board = Board::new(Shape::STANDARD, Player::Red);
        while let Some(position) = exact::position(&board) {
            if let Some((moves, column)) = only_quickest_win(&mut solver, &position)
                && let Some(list) = found.get_mut(&moves).filter(|list| list.len() < wanted(moves))
                && seen.insert(position.key())
                && let Some(quiet_moves) = quiet_moves(&mut solver, position, moves)
                && stands_out(&mut solver, &position, column)
            {
                let digits = board.moves().iter().map(|column| (column + 1).to_string()).collect();
                list.push(Found { digits, quiet_moves });
                // A second puzzle from one game would be much like the first.
                break;
            }
            // A careless move now and then makes the games differ, and leaves wins to find.
            let is_careless =
                position.ply() < 4 || (seed + position.ply() as u64).is_multiple_of(5);
            let level = if is_careless { Opponent::Easy } else { Opponent::Medium };
            let column = Think { board: board.clone(), level, budget: 0, seed }.run();
            board.play(column.expect("the game is not over"));
        }
    }
    found
}

/// The length and first move of the quickest win, if no other column is as quick.
fn only_quickest_win(solver: &mut Solver, position: &Position) -> Option<(i32, usize)> {
    let has_choice = position.column_to_block().is_none() && position.open_columns().count() >= 5;
    if !DISCS.contains(&position.ply()) || !has_choice {
        return None;
    }
    for moves in 1..=GRADES[GRADES.len() - 1].moves {
        let wins = |&column: &usize| solver.wins_within(position, column, moves);
        match position.open_columns().filter(wins).collect::<Vec<_>>()[..] {
            [] => {}
            [column] => return Some((moves, column)),
            _ => return None,
        }
    }
    None
}

/// Plays the solution through. It gives `None` if the loser only makes it long with idle threats.
fn quiet_moves(solver: &mut Solver, mut position: Position, moves: i32) -> Option<usize> {
    let mut quiet = 0;
    let mut blocks = 0;
    for _ in 1..moves {
        let is_block = position.column_to_block().is_some();
        position = position.after(solver.best_column(&position, true)?);
        blocks += i32::from(is_block);
        quiet += usize::from(!is_block && position.column_to_block().is_none());
        position = position.after(exact::best_defence(solver, &position)?);
    }
    (blocks <= (moves - 2) / 3).then_some(quiet)
}

/// Whether every other column wins much later or not at all, and can be judged quickly.
fn stands_out(solver: &mut Solver, position: &Position, answer: usize) -> bool {
    solver.reset();
    let best = solver.score_of(position, answer);
    let mut others = position.open_columns().filter(|&column| column != answer);
    others.all(|column| {
        solver.score_of(position, column) <= (best - 4).max(0) && solver.nodes() <= MOST_NODES
    })
}
