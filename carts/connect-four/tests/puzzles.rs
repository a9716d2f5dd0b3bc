//! The solver proves every puzzle.

use std::collections::BTreeSet;

use connect_four::board::Player;
use connect_four::opponent::exact;
use connect_four::puzzles::{DAILY, DAILY_LENGTHS, DAILY_SETS, GRADED, GRADES, PER_GRADE, of_day};
use connect_four::solver::{CELLS, Position, Solver};

#[test]
fn every_puzzle_has_one_first_move_that_wins_in_time_and_none_that_is_quicker() {
    let mut solver = Solver::new(64);
    for puzzle in GRADED.iter().chain(DAILY.iter()) {
        let position = exact::position(&puzzle.board()).unwrap();
        assert_eq!(puzzle.board().turn(), Player::Red);
        // The game needs room on the board to answer even a last wrong move.
        assert!(position.ply() + 2 * puzzle.moves <= CELLS, "{puzzle:?}");

        // These are full solutions, and not the shallow questions that found the puzzles.
        let scores = position.open_columns().map(|column| solver.score_of(&position, column));
        let wins = scores.filter(|&score| score > 0).map(|score| position.moves_to_win(score));
        let in_time: Vec<i32> = wins.filter(|&moves| moves <= puzzle.moves).collect();
        assert_eq!(in_time, [puzzle.moves], "{puzzle:?}");
    }
}

#[test]
fn the_lists_are_in_order_and_no_position_or_its_mirror_image_comes_twice() {
    let lengths: Vec<i32> = GRADED.iter().map(|puzzle| puzzle.moves).collect();
    assert_eq!(lengths, GRADES.map(|grade| [grade.moves; PER_GRADE]).concat());
    assert!(include_str!("../cart.toml").contains(&format!("total = {} ", GRADED.len())));
    for day in 0..=DAILY_SETS as u32 {
        assert!(of_day(day).iter().map(|puzzle| puzzle.moves).eq(DAILY_LENGTHS));
    }
    let all = GRADED.iter().chain(DAILY.iter());
    let keys = all.map(|puzzle| puzzle.digits.parse::<Position>().unwrap().key());
    assert_eq!(keys.collect::<BTreeSet<_>>().len(), GRADED.len() + DAILY.len());
}
