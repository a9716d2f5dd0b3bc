//! The solver and the rules against published figures: Pascal Pons's six sets of scored positions,
//! and the counts of positions from markus7800/Connect4-Strong-Solver (OEIS A212693).

use std::collections::{HashMap, HashSet};
use std::path::Path;

use connect_four::board::{Board, Player, Shape};
use connect_four::solver::{Book, Position, Solver};

fn read(name: &str) -> String {
    let folder = std::env::var_os("CARTWHEEL_TEST_DATA").expect("CARTWHEEL_TEST_DATA is not set");
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    std::fs::read_to_string(repository.join(folder).join("connect4").join(name)).unwrap()
}

/// Solves the first `rows` of a set with no book, and returns the mean nodes.
fn solve_set(name: &str, rows: usize) -> f64 {
    let text = read(name);
    let mut solver = Solver::new(256);
    let mut nodes = 0;
    assert!(text.lines().count() >= rows);
    for row in text.lines().take(rows) {
        let (moves, score) = row.split_once(' ').unwrap();
        solver.reset();
        assert_eq!(solver.solve(&moves.parse().unwrap()).to_string(), score.trim(), "{moves}");
        nodes += solver.nodes();
    }
    nodes as f64 / rows as f64
}

fn pons_nodes(name: &str) -> f64 {
    let table = read("published_benchmarks.tsv");
    let row = table.lines().find(|row| row.starts_with(name)).unwrap();
    row.split('\t').nth(3).unwrap().parse().unwrap()
}

/// The rows of ply, won by the first player, drawn, lost, total and finished.
fn counts() -> Vec<Vec<usize>> {
    let numbers = |row: &str| row.split('\t').map(|number| number.parse().unwrap()).collect();
    read("positions_per_ply_7x6.tsv").lines().skip(1).take(11).map(numbers).collect()
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn the_easy_sets_are_solved_exactly() {
    for name in ["Test_L3_R1", "Test_L2_R1", "Test_L1_R1"] {
        solve_set(name, 500);
    }
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn the_medium_sets_are_solved_exactly_in_half_the_published_nodes() {
    for name in ["Test_L2_R2", "Test_L1_R2"] {
        assert!(solve_set(name, 500) <= pons_nodes(name) / 2.0, "{name}");
    }
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA, and takes many minutes"]
fn slow_the_hard_set_is_solved_exactly() {
    solve_set("Test_L1_R3", 500);
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn the_rules_and_the_solver_reach_the_published_positions_to_ply_10() {
    let mut boards = vec![Board::new(Shape::STANDARD, Player::Red)];
    let mut positions = HashSet::from([Position::default()]);
    for row in &counts()[1..] {
        let mut next = HashMap::new();
        for board in &boards {
            for column in board.open_columns() {
                let mut board = board.clone();
                board.play(column);
                let bit = |(column, row), player| 1_u128 << (column * 12 + row * 2 + player as i32);
                let discs: u128 = board.discs().map(|disc| bit(disc.cell, disc.player)).sum();
                next.entry(discs).or_insert(board);
            }
        }
        let total = next.len();
        boards = next.into_values().filter(|board| board.outcome().is_none()).collect();
        positions = successors(&positions);
        assert_eq!([total, total - boards.len()], row[4..], "ply {}", row[0]);
        assert_eq!(positions.len(), row[4] - row[5], "ply {}", row[0]);
    }
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn the_book_has_the_published_wins_draws_and_losses_of_the_first_plies() {
    let book = Book::shipped();
    let mut positions = HashSet::from([Position::default()]);
    for row in &counts()[..=Book::COMPLETE_PLY] {
        let mut found = [0; 3];
        for position in &positions {
            let for_first = book.score(position).unwrap() * if row[0] % 2 == 0 { 1 } else { -1 };
            found[(1 - for_first.signum()) as usize] += 1;
        }
        assert_eq!(found, row[1..4], "ply {}", row[0]);
        positions = successors(&positions);
    }
}

/// Every position one move after any of `positions`, but for won ones.
fn successors(positions: &HashSet<Position>) -> HashSet<Position> {
    let moves = |from: Position| {
        from.open_columns().filter(move |&c| !from.wins_with(c)).map(move |c| from.after(c))
    };
    positions.iter().copied().flat_map(moves).collect()
}
