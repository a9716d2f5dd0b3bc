//! The solver against a plain search, and its book.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use connect_four::solver::{Book, Position, Solver};

/// A game of random moves that reaches `ply` with no win on offer to either side on the way.
fn random_position(seed: u64, ply: i32) -> Position {
    let mut state = seed;
    let mut position = Position::default();
    while position.ply() < ply {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let quiet = |next: &Position| !next.open_columns().any(|column| next.wins_with(column));
        let moves = position.open_columns().map(|column| position.after(column));
        let moves: Vec<_> = moves.filter(quiet).collect();
        position =
            moves.get((state >> 33) as usize % moves.len().max(1)).copied().unwrap_or_default();
    }
    position
}

/// The score by its definition, with no pruning.
fn minimax(position: Position, known: &mut HashMap<Position, i32>) -> i32 {
    if position.open_columns().any(|column| position.wins_with(column)) {
        return position.winning_score();
    } else if let Some(&score) = known.get(&position) {
        return score;
    }
    let scores = position.open_columns().map(|column| -minimax(position.after(column), known));
    let score = scores.max().unwrap_or(0);
    known.insert(position, score);
    score
}

#[test]
fn scores_and_best_columns_agree_with_plain_minimax() {
    let mut solver = Solver::new(1);
    for seed in 0..1500 {
        let position = random_position(seed, 26 + seed as i32 % 16);
        let known = &mut HashMap::new();
        let score = minimax(position, known);
        assert_eq!(solver.solve(&position), score, "seed {seed}");
        let column = solver.best_column(&position, seed % 2 == 0).unwrap();
        assert_eq!(-minimax(position.after(column), known), score, "seed {seed}");
    }
}

#[test]
fn a_search_that_was_given_up_leaves_later_answers_exact() {
    static STOP: AtomicBool = AtomicBool::new(true);
    let position: Position = "4444412".parse().unwrap();
    let mut fresh = Solver::new(16);
    let score = fresh.solve(&position);
    let mut stopped = Solver::new(16).stopping_when(|| STOP.load(Ordering::Relaxed));
    for _ in 0..3 {
        stopped.solve(&position);
    }
    assert!(stopped.nodes() < fresh.nodes() / 2);
    STOP.store(false, Ordering::Relaxed);
    assert_eq!(stopped.solve(&position), score);
}

#[test]
fn a_move_string_that_cannot_be_solved_says_which_move_and_why() {
    let cause = |moves: &str| moves.parse::<Position>().unwrap_err();
    assert_eq!(cause("128"), "move 3 is '8', not a column from 1 to 7");
    assert_eq!(cause("1111111"), "move 7 is in column 1, which is full");
    assert_eq!(cause("1212121"), "move 7 wins, so there is nothing to solve");
}

#[test]
fn the_shipped_book_is_small_and_knows_the_first_moves() {
    let book = Book::shipped();
    assert!(book.to_bytes() == include_bytes!("../src/solver/openings.bin"));
    assert!(book.to_bytes().len() < Book::SIZE_LIMIT);
    let scores = ["1", "2", "3", "4"].map(|moves| book.score(&moves.parse().unwrap()));
    assert_eq!(scores, [2, 1, 0, -1].map(Some));
}

#[test]
fn the_book_changes_no_answer() {
    let mut with = Solver::new(16).with_book(Book::shipped());
    let mut without = Solver::new(16);
    for moves in ["41414", "4444412", "444441236"] {
        let position = moves.parse().unwrap();
        assert_eq!(with.solve(&position), without.solve(&position), "{moves}");
    }
    assert!(with.nodes() < without.nodes());
}

#[test]
fn a_version_1_book_opens_and_a_damaged_one_is_refused() {
    let sample = b"C4BOOK\x01\0\0\0\0\0\0\0\x01\x01";
    assert_eq!(Book::from_bytes(sample).unwrap().score(&Position::default()), Some(1));
    let cause = |bytes: &[u8]| Book::from_bytes(bytes).unwrap_err();
    assert_eq!(cause(&sample[..12]), "the book is cut short");
    assert_eq!(cause(b"C4BOOK\x02"), "the book is version 2, and this program reads 1");
    assert_eq!(cause(b"C4BOOK\x01\0\0\0\0\0\0\0\x02\x01"), "the book holds an impossible score");
    assert_eq!(cause(b"PNG"), "this is not an opening book");
}
