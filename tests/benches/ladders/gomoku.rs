//! Gomoku's levels, in seeded games with colours alternating. Each must win 80% against the one below.

use std::time::{Duration, Instant};

use cartwheel_sdk::Job;
use gomoku::board::{Board, Goal, Outcome, Stone};
use gomoku::opponent::{Opponent, Think};

/// The winner of one game, if it has one, and the longest that a move took.
fn play(levels: [Opponent; 2], seed: u64) -> (Option<Stone>, Duration) {
    let mut board = Board::new(15);
    let mut slowest = Duration::ZERO;
    loop {
        match board.outcome(Goal::FREESTYLE) {
            Some(Outcome::Won(winner, _)) => return (Some(winner), slowest),
            Some(Outcome::Draw) => return (None, slowest),
            None => {}
        }
        // The loosest level plays the first stones for both sides, so that the games differ.
        let opening = board.stones().len() < 3;
        let level = if opening { Opponent::Easy } else { levels[board.turn() as usize] };
        let began = Instant::now();
        let point = Think { board: board.clone(), goal: Goal::FREESTYLE, level, seed }.run();
        slowest = slowest.max(began.elapsed());
        assert!(point.is_some_and(|point| board.play(point)), "{level:?} chose {point:?}");
    }
}

pub fn run() {
    let games = 100;
    for (upper, lower) in [(Opponent::Medium, Opponent::Easy), (Opponent::Hard, Opponent::Medium)] {
        let mut wins = 0;
        let mut draws = 0;
        let mut slowest = Duration::ZERO;
        for seed in 0..games {
            let (stone, levels) = match seed % 2 {
                0 => (Stone::Black, [upper, lower]),
                _ => (Stone::White, [lower, upper]),
            };
            let (winner, longest) = play(levels, seed);
            wins += u64::from(winner == Some(stone));
            draws += u64::from(winner.is_none());
            slowest = slowest.max(longest);
        }
        let upper = upper.name();
        let lower = lower.name();
        println!(
            "{upper} beat {lower} in {wins} of {games} games, with {draws} draws; slowest move {slowest:.2?}"
        );
        assert!(wins * 100 >= games * 80);
    }
}
