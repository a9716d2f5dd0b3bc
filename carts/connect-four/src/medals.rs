//! The medals of cart.toml, and what earns them.

use cartwheel_sdk::prelude::*;

use crate::board::{Outcome, Player};
use crate::game::Game;
use crate::opponent::Opponent;
use crate::puzzles::attempt::Attempt;
use crate::puzzles::{GRADED, PER_GRADE};
use crate::review::Review;

pub fn after_game(console: &Console, game: &Game) {
    for medal in earned_by(game) {
        console.scores.award_medal(medal);
    }
}

fn earned_by(game: &Game) -> Vec<&'static str> {
    let discs_in_line = match &game.outcome {
        _ if game.is_aided => return Vec::new(),
        Some(Outcome::Won(Player::Red, cells)) => cells.len() as i32,
        Some(Outcome::Draw) => 0,
        _ => return Vec::new(),
    };
    let beat = |level| game.winner().is_some() && game.opponent >= level;
    let feats = [
        ("medium", beat(Opponent::Medium)),
        ("long_line", beat(Opponent::Medium) && discs_in_line > game.board.shape().connect),
        ("hard", beat(Opponent::Hard)),
        ("held", game.opponent == Opponent::Perfect),
        ("perfect", beat(Opponent::Perfect) && game.board.is_standard()),
    ];
    feats.into_iter().filter(|(_, is_earned)| *is_earned).map(|(medal, _)| medal).collect()
}

pub fn during_review(console: &Console, game: &Game, review: &Review) {
    let is_fair_win =
        !game.is_aided && game.winner() == Some(Player::Red) && game.opponent >= Opponent::Hard;
    let is_flawless = review.is_complete() && review.errors_of(Player::Red) == 0;
    award(console, "flawless", is_fair_win && is_flawless && game.board.is_standard());
}

/// `solved` counts the picker's puzzles, with this one.
pub fn after_puzzle(console: &Console, attempt: &Attempt, solved: usize) {
    let is_top_grade = attempt.number >= GRADED.len() - PER_GRADE;
    award(console, "ten_puzzles", solved >= 10);
    award(console, "master_puzzle", is_top_grade && attempt.slips() == 0);
    award(console, "all_puzzles", solved == GRADED.len());
}

pub fn after_daily(console: &Console, slips: u32) {
    award(console, "daily", slips == 0);
}

fn award(console: &Console, medal: &str, is_earned: bool) {
    if is_earned {
        console.scores.award_medal(medal);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Shape};

    fn game(shape: Shape, digits: &str, opponent: Opponent) -> Game {
        let mut board = Board::new(shape, Player::Red);
        board.play_digits(digits).unwrap();
        Game::on(board, opponent, 0)
    }

    #[test]
    fn a_win_earns_the_medals_up_to_its_level() {
        let earned = |digits, level| earned_by(&game(Shape::STANDARD, digits, level)).join(" ");
        assert_eq!(earned("1212121", Opponent::Human), "");
        assert_eq!(earned("1212121", Opponent::Easy), "");
        assert_eq!(earned("1212121", Opponent::Hard), "medium hard");
        assert_eq!(earned("1212121", Opponent::Perfect), "medium hard held perfect");
        assert_eq!(earned("112244553", Opponent::Medium), "medium long_line");
    }

    #[test]
    fn a_draw_earns_one_and_a_loss_or_an_aided_win_none() {
        let small = Shape { width: 4, height: 4, connect: 4 };
        assert_eq!(earned_by(&game(small, "1212343421214343", Opponent::Perfect)), ["held"]);
        assert!(earned_by(&game(Shape::STANDARD, "71212121", Opponent::Perfect)).is_empty());
        let mut aided = game(Shape::STANDARD, "1212121", Opponent::Perfect);
        aided.is_aided = true;
        assert!(earned_by(&aided).is_empty());
    }
}
