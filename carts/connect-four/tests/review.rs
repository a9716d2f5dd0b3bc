//! The review's assessments, with no console.

use cartwheel_sdk::Job;
use connect_four::board::{Board, Outcome, Player, Shape};
use connect_four::opponent::exact::Ending;
use connect_four::opponent::{Opponent, Think};
use connect_four::review::assess::{Assess, Assessment, Flaw};

fn assess(board: &Board, column: i32) -> Assessment {
    Assess { board: board.clone(), column, budget: 50_000 }.run().unwrap()
}

/// Where a column leads, by trying every game to its end: 1 is a win, 0 a draw and -1 a loss.
fn true_value(board: &Board, column: i32) -> i32 {
    let mut after = board.clone();
    after.play(column);
    match after.outcome() {
        Some(Outcome::Won(..)) => 1,
        Some(Outcome::Draw) => 0,
        None => {
            let mut worst = 1;
            for reply in after.open_columns() {
                worst = worst.min(-true_value(&after, reply));
                if worst == -1 {
                    break;
                }
            }
            worst
        }
    }
}

#[test]
fn on_the_empty_standard_board_only_the_centre_wins_and_only_its_neighbours_draw() {
    let board = Board::new(Shape::STANDARD, Player::Red);
    let (loses, draws) = (Some(Flaw::Blunder), Some(Flaw::MissedWin));
    for (column, flaw) in (0..).zip([loses, loses, draws, None, draws, loses, loses]) {
        let assessment = assess(&board, column);
        assert_eq!((assessment.flaw(), assessment.best_column), (flaw, 3));
        assert!(assessment.is_exact());
    }
}

#[test]
fn an_early_move_on_a_big_board_is_only_estimated() {
    let board = Board::new(Shape { width: 8, height: 8, connect: 4 }, Player::Red);
    let assessment = assess(&board, 0);
    assert!(!assessment.is_exact() && [3, 4].contains(&assessment.best_column));
}

#[test]
fn what_the_search_claims_to_have_proved_is_true() {
    let value = |ending| match ending {
        Ending::Win => 1,
        Ending::Draw => 0,
        Ending::Loss => -1,
    };
    let mut seen = [0; 3];
    for seed in 0..40 {
        let mut board = Board::new(Shape { width: 5, height: 4, connect: 4 }, Player::Red);
        while let Some(column) =
            (Think { board: board.clone(), level: Opponent::Easy, budget: 0, seed }).run()
        {
            if board.moves().len() >= 11 {
                let Assessment { played, best, best_column } = assess(&board, column);
                let truth = true_value(&board, column);
                let best_truth = board.open_columns().map(|it| true_value(&board, it)).max();
                assert_eq!(played.ending().map(value), Some(truth), "{board:?}");
                assert_eq!(best.ending().map(value), best_truth, "{board:?}");
                assert_eq!(Some(true_value(&board, best_column)), best_truth, "{board:?}");
                seen[(truth + 1) as usize] += 1;
            }
            board.play(column);
        }
    }
    assert!(seen.iter().all(|&count| count >= 5), "losses, draws and wins: {seen:?}");
}
