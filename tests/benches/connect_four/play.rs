//! Seeded games between the computer players. Each function says whether its target was met.

use cartwheel_sdk::Job;
use connect_four::board::{Board, Outcome, Player, Shape};
use connect_four::opponent::Opponent::{self, Easy, Hard, Medium, Perfect};
use connect_four::opponent::{Think, exact};
use connect_four::solver::{Book, Solver};
use cpu_time::ThreadTime;

const BIG: Shape = Shape { width: 8, height: 8, connect: 4 };
/// The `budget` of rules.toml, in positions.
const BUDGET: u64 = 1_000_000;

fn think(board: &Board, level: Opponent, seed: u64) -> Option<i32> {
    Think { board: board.clone(), level, budget: BUDGET, seed }.run()
}

/// The players take turns to start.
fn board(shape: Shape, seed: u64) -> Board {
    Board::new(shape, if seed.is_multiple_of(2) { Player::Red } else { Player::Yellow })
}

/// Each level against the one below it, in 100 games.
pub fn ladder() -> bool {
    let mut met = true;
    for shape in [Shape::STANDARD, BIG] {
        for levels @ [lower, higher] in [[Easy, Medium], [Medium, Hard], [Hard, Perfect]] {
            let mut won = 0;
            let mut drawn = 0;
            for seed in 0..100 {
                let mut board = board(shape, seed);
                while let Some(column) = think(&board, levels[board.turn() as usize], seed) {
                    board.play(column);
                }
                won += i32::from(matches!(board.outcome(), Some(Outcome::Won(Player::Yellow, _))));
                drawn += i32::from(board.outcome() == Some(Outcome::Draw));
            }
            let lower = lower.name(shape);
            let higher = higher.name(shape);
            let size = format!("{}x{}", shape.width, shape.height);
            println!(
                "ladder: {size}: {higher} beat {lower} in {won} and drew {drawn} (target: 80)"
            );
            met &= won >= 80;
        }
    }
    met
}

/// How long `perfect` takes, with its book but nothing remembered from earlier moves.
pub fn answers() -> bool {
    let book = Book::shipped();
    let mut seconds = Vec::new();
    for (level, seed) in (0..34).flat_map(|seed| [Easy, Medium, Hard].map(|level| (level, seed))) {
        let mut board = board(Shape::STANDARD, seed);
        while let Some(position) = exact::position(&board) {
            let column = if board.turn() == Player::Yellow {
                let mut solver = Solver::new(exact::TABLE_MEBIBYTES).with_book(book.clone());
                let began = ThreadTime::now();
                let column = solver.best_column(&position, seed % 4 < 2);
                seconds.push(began.elapsed().as_secs_f64());
                column.map(|column| column as i32)
            } else {
                think(&board, level, seed)
            };
            board.play(column.unwrap());
        }
    }
    seconds.sort_by(f64::total_cmp);
    let moves = seconds.len();
    let quick = seconds.partition_point(|&time| time <= 3.0);
    let [usual, longest] = [seconds[moves * 95 / 100], seconds[moves - 1]];
    println!("answers: {quick} of {moves} within 3 s (target: 95%)");
    println!("answers: 95% within {usual:.3} s; the longest took {longest:.3} s");
    quick * 100 >= moves * 95
}
