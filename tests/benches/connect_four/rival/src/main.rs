//! Times our solver and the `connect-four-ai` crate's on files of `moves score` rows.
//!
//! They take each position in turn on one thread, with no book and nothing kept from the last.

use std::error::Error;
use std::time::Duration;

use connect_four::solver::Solver;
use cpu_time::ThreadTime;

/// The size of the rival's table, which is fixed.
const TABLE_MEBIBYTES: usize = 64;

#[derive(Default)]
struct Total {
    time: Duration,
    nodes: u64,
}

impl Total {
    /// Adds one search, which gives a score and its nodes, and returns the score.
    fn add(&mut self, search: impl FnOnce() -> (i32, u64)) -> i32 {
        let began = ThreadTime::now();
        let (score, nodes) = search();
        self.time += began.elapsed();
        self.nodes += nodes;
        score
    }
}

fn compare(path: &str) -> Result<(), Box<dyn Error>> {
    let mut ours = Solver::new(TABLE_MEBIBYTES);
    let mut theirs = connect_four_ai::Solver::empty();
    let mut our_total = Total::default();
    let mut their_total = Total::default();
    let mut rows = 0_u32;
    for row in std::fs::read_to_string(path)?.lines() {
        let (moves, score) = row.split_once(' ').ok_or("a row has no score")?;
        let position = moves.parse()?;
        let score = score.trim().parse::<i32>()?;
        let our_score = our_total.add(|| {
            ours.reset();
            (ours.solve(&position), ours.nodes())
        });
        // Its `reset` only steps an 8-bit age, so old entries would come back after 256 rows.
        if rows % 256 == 0 {
            theirs = connect_four_ai::Solver::empty();
        }
        let position = connect_four_ai::Position::from_moves(moves)?;
        let their_score = their_total.add(|| {
            theirs.reset();
            (theirs.solve(&position).into(), theirs.explored_positions as u64)
        });
        if [our_score, their_score] != [score; 2] {
            return Err(
                format!("{moves} is {score}: we said {our_score}, they {their_score}").into()
            );
        }
        rows += 1;
    }
    println!("{path}: means of {rows} positions");
    for (name, Total { time, nodes }) in [("ours", &our_total), ("connect-four-ai", &their_total)] {
        let rows = rows.max(1);
        println!("  {name}: {:.2?}, {} nodes", *time / rows, nodes / u64::from(rows));
    }
    let ratio = their_total.time.as_secs_f64() / our_total.time.as_secs_f64();
    println!("  {ratio:.2} times as fast (target: 2)");
    Ok(())
}

fn main() -> Result<(), String> {
    let mut paths = std::env::args().skip(1);
    paths.try_for_each(|path| compare(&path).map_err(|cause| format!("{path}: {cause}")))
}
