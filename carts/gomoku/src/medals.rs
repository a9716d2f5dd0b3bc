//! The medals of cart.toml, and what earns them.

use cartwheel_sdk::prelude::*;

use crate::board::{Board, Goal, Stone};
use crate::game::{Game, Settings};
use crate::opponent::Opponent;

const QUICK_WIN_STONES: usize = 12;
const LONG_ATTACK_FOURS: usize = 4;

/// Awards what a win against the computer has earned, if it had no undo and no hint.
pub fn award_for_win(console: &Console, game: &Game) {
    let Settings { goal, opponent } = Settings::read(console);
    let is_strong = matches!(opponent, Opponent::Medium | Opponent::Hard);
    let feats = [
        ("easy", opponent == Opponent::Easy),
        ("medium", opponent == Opponent::Medium),
        ("daily", console.sys.daily().is_some()),
        ("exact", is_strong && goal.exact),
        ("quick", is_strong && game.your_stones() <= QUICK_WIN_STONES),
        ("fours", is_strong && closing_fours(&game.board, goal) >= LONG_ATTACK_FOURS),
        ("hard", opponent == Opponent::Hard),
        ("hard_as_white", opponent == Opponent::Hard && game.yours == Stone::White),
    ];
    for (medal, is_earned) in feats {
        if is_earned {
            console.scores.award_medal(medal);
        }
    }
}

/// How many of the winner's moves, one after another before the last, made a four.
fn closing_fours(won: &Board, goal: Goal) -> usize {
    let winner = won.turn().other();
    let mut board = won.clone();
    let mut fours = 0;
    while let Some(kept) = board.stones().len().checked_sub(2) {
        board.take_back_to(kept);
        if board.winning_points(winner, goal).is_empty() {
            break;
        }
        fours += 1;
    }
    fours
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_unbroken_run_of_fours_before_the_win_counts() {
        let mut board = Board::new(15);
        // Black lays out two threes, makes a four that is blocked, then an open four, and wins.
        let black = [(0, 0), (1, 0), (2, 0), (5, 5), (6, 5), (7, 5), (3, 0), (8, 5)];
        let white = [(0, 14), (2, 14), (4, 14), (6, 14), (8, 14), (10, 14), (4, 0), (9, 5)];
        for (black, white) in black.into_iter().zip(white) {
            assert!(board.play(black) && board.play(white));
        }
        board.play((4, 5));
        assert_eq!(closing_fours(&board, Goal::FREESTYLE), 2);
    }
}
