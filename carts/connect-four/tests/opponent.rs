//! The computer players, with no console.

use cartwheel_sdk::Job;
use connect_four::board::{Board, Outcome, Player, Shape};
use connect_four::opponent::Opponent::{self, Easy, Hard, Medium, Perfect};
use connect_four::opponent::{Think, exact};
use connect_four::solver::{Book, Solver};

const BIG: Shape = Shape { width: 8, height: 8, connect: 4 };

fn board(shape: Shape, digits: &str) -> Board {
    let mut board = Board::new(shape, Player::Red);
    board.play_digits(digits).unwrap();
    board
}

fn think(board: &Board, level: Opponent, seed: u64) -> Option<i32> {
    Think { board: board.clone(), level, budget: 3000, seed }.run()
}

#[test]
fn every_level_plays_legally_to_the_end_on_the_smallest_and_largest_boards() {
    for (width, height) in [(4, 4), (4, 10), (10, 4), (10, 10)] {
        for (connect, levels) in (3..=6).flat_map(|n| [(n, [Easy, Hard]), (n, [Perfect, Medium])]) {
            let mut board = board(Shape { width, height, connect }, "");
            while let Some(column) = think(&board, levels[board.turn() as usize], 1) {
                assert!(board.play(column).is_some(), "{board:?}");
            }
            assert!(board.outcome().is_some(), "{board:?}");
        }
    }
}

#[test]
fn one_position_and_seed_give_one_move_however_the_position_arose() {
    for level in [Easy, Medium, Hard, Perfect] {
        let moves = |digits| (0..20).map(|seed| think(&board(BIG, digits), level, seed)).collect();
        let [one, other]: [Vec<_>; 2] = [moves("1287"), moves("8712")];
        assert_eq!(one, other);
        assert!(level != Easy || one.iter().any(|column| *column != one[0]), "seeds matter");
    }
}

#[test]
fn the_higher_levels_make_an_open_three_and_prevent_one() {
    for (level, seed) in (0..10).flat_map(|seed| [(Hard, seed), (Perfect, seed)]) {
        assert!(matches!(think(&board(BIG, "4455"), level, seed), Some(2 | 5)));
        assert!(matches!(think(&board(BIG, "445"), level, seed), Some(2 | 5)));
    }
}

#[test]
fn perfect_never_lets_its_score_fall() {
    let mut judge = Solver::new(32).with_book(Book::shipped());
    for seed in 0..8 {
        let mut board =
            Board::new(Shape::STANDARD, [Player::Red, Player::Yellow][seed as usize % 2]);
        while let Some(position) = exact::position(&board) {
            let perfect = board.turn() == Player::Yellow;
            let column = think(&board, if perfect { Perfect } else { Medium }, seed).unwrap();
            if perfect {
                assert_eq!(judge.score_of(&position, column as usize), judge.solve(&position));
            }
            board.play(column);
        }
        assert!(matches!(board.outcome(), Some(Outcome::Won(Player::Yellow, _))));
    }
}
