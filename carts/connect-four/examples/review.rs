//! Times the review of seeded games between `medium` and `hard`, on the standard and default boards.

use std::time::Instant;

use cartwheel_sdk::Job;
use connect_four::board::{Board, Player, Shape};
use connect_four::opponent::{Opponent, Think};
use connect_four::review::assess::Assess;

const GAMES: u64 = 10;
/// The `review_budget` of rules.toml, in positions.
const BUDGET: u64 = 200_000;

fn main() {
    for shape in [Shape::STANDARD, Shape { width: 8, height: 8, connect: 4 }] {
        let mut seconds: Vec<f64> = (0..GAMES).map(|seed| time_review(play(shape, seed))).collect();
        seconds.sort_by(f64::total_cmp);
        let median = seconds[seconds.len() / 2];
        let longest = seconds[seconds.len() - 1];
        println!("{}x{}: median {median:.1} s, longest {longest:.1} s", shape.width, shape.height);
    }
}

fn play(shape: Shape, seed: u64) -> Board {
    let mut board = Board::new(shape, Player::Red);
    loop {
        let level = if board.turn() == Player::Red { Opponent::Medium } else { Opponent::Hard };
        let think = Think { board: board.clone(), level, budget: 0, seed };
        let Some(column) = think.run() else { return board };
        board.play(column);
    }
}

/// Assesses every move, from the last to the first, as the cart does.
fn time_review(mut board: Board) -> f64 {
    let began = Instant::now();
    while let Some(&column) = board.moves().last() {
        board.truncate(board.moves().len() - 1);
        Assess { board: board.clone(), column, budget: BUDGET }.run().expect("it was played");
    }
    began.elapsed().as_secs_f64()
}
