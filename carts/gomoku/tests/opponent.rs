//! What the computer levels must see, judged by the plain rules in `board`.

use cartwheel_sdk::Job;
use gomoku::board::{Board, Goal, Outcome, Point, Stone};
use gomoku::opponent::{Opponent, Think};

const LEVELS: [Opponent; 3] = Opponent::LEVELS;

fn choose(board: &Board, goal: Goal, level: Opponent, seed: u64) -> Point {
    Think { board: board.clone(), goal, level, seed }.run().expect("the board has a free point")
}

/// Positions met in seeded random games on a small, soon crowded board.
fn random_positions(goal: Goal) -> Vec<Board> {
    let mut positions = Vec::new();
    let mut seed = 1u64;
    for _ in 0..30 {
        let mut board = Board::new(9);
        while board.outcome(goal).is_none() {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let before = board.clone();
            if board.play(((seed >> 33) as i32 % 9, (seed >> 48) as i32 % 9)) {
                positions.push(before);
            }
        }
    }
    positions
}

#[test]
fn every_level_takes_a_win_and_otherwise_blocks_a_four() {
    for (length, exact) in [(5, false), (5, true), (4, true), (6, false)] {
        let goal = Goal { length, exact };
        let mut taken = 0;
        let mut blocked = 0;
        for board in random_positions(goal) {
            let wins = board.winning_points(board.turn(), goal);
            let blocks = board.winning_points(board.turn().other(), goal);
            let (right, count) =
                if wins.is_empty() { (blocks, &mut blocked) } else { (wins, &mut taken) };
            for level in LEVELS.into_iter().filter(|_| !right.is_empty()) {
                assert!(
                    right.contains(&choose(&board, goal, level, 7)),
                    "{level:?} {goal:?} {board:?}"
                );
                *count += 1;
            }
        }
        assert!(taken > 100 && blocked > 100, "{taken} wins and {blocked} blocks were tried");
    }
}

#[test]
fn six_in_a_row_wins_only_in_freestyle() {
    let mut rows = ["........."; 9];
    rows[4] = "BBB.BB...";
    rows[6] = "BWWWW....";
    let mut board = Board::from_rows(&rows, Stone::Black);
    let exact = Goal { length: 5, exact: true };
    for level in LEVELS {
        assert_eq!(choose(&board, Goal::FREESTYLE, level, 0), (3, 4));
        assert_eq!(choose(&board, exact, level, 0), (5, 6));
    }
    board.play((3, 4));
    let row = (0..6).map(|x| (x, 4)).collect();
    assert_eq!(board.outcome(Goal::FREESTYLE), Some(Outcome::Won(Stone::Black, row)));
    assert_eq!(board.outcome(exact), None);
}

#[test]
fn every_level_takes_the_last_free_point_and_a_full_board_is_a_draw() {
    let board = Board::from_rows(&["BBWWB", "WWBBW", "BB.WB", "WWBBW", "BBWWW"], Stone::Black);
    for level in LEVELS {
        let mut board = board.clone();
        assert!(board.play(choose(&board, Goal::FREESTYLE, level, 0)));
        assert_eq!(board.outcome(Goal::FREESTYLE), Some(Outcome::Draw));
        assert_eq!(Think { board, goal: Goal::FREESTYLE, level, seed: 0 }.run(), None);
    }
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn hard_wins_the_published_problems_by_fours_alone() {
    let data = std::env::var("CARTWHEEL_TEST_DATA").expect("CARTWHEEL_TEST_DATA is set");
    let problems = std::fs::read_to_string(format!("{data}/gomoku/vcf_quintet.jsonl")).unwrap();
    let goal = Goal::FREESTYLE;
    let mut solved = 0;
    for line in problems.lines() {
        let problem: serde_json::Value = serde_json::from_str(line).unwrap();
        if problem["line_also_wins_in_freestyle"] == false {
            continue;
        }
        let rows: Vec<String> = serde_json::from_value(problem["board"].clone()).unwrap();
        let attacker = if problem["to_move"] == "black" { Stone::Black } else { Stone::White };
        let mut board = Board::from_rows(&rows, attacker);
        loop {
            assert!(board.play(choose(&board, goal, Opponent::Hard, 0)));
            if let Some(outcome) = board.outcome(goal) {
                assert!(matches!(outcome, Outcome::Won(winner, _) if winner == attacker));
                break;
            }
            // The defender has no win of its own, and so no choice but to block.
            assert_eq!(board.winning_points(attacker.other(), goal), []);
            let threats = board.winning_points(attacker, goal);
            board
                .play(*threats.first().unwrap_or_else(|| panic!("no four in {}", problem["name"])));
        }
        solved += 1;
    }
    assert_eq!(solved, 4);
}
