//! Reads move strings, one a line, and prints `moves score nodes` for each.
//!
//! There is no book, and nothing is kept between lines. Anything after a space is ignored, so a
//! file of `moves score` rows can be piped in as it is.

use std::io::{BufRead, Write};
use std::process::ExitCode;

use connect_four::solver::{Position, Solver};

const TABLE_MEBIBYTES: usize = 256;

fn main() -> ExitCode {
    let mut solver = Solver::new(TABLE_MEBIBYTES);
    let mut status = ExitCode::SUCCESS;
    for (line, number) in std::io::stdin().lock().split(b'\n').map_while(Result::ok).zip(1..) {
        let line = String::from_utf8_lossy(&line);
        let Some(moves) = line.trim_start_matches('\u{feff}').split_whitespace().next() else {
            continue;
        };
        match moves.parse::<Position>() {
            Ok(position) => {
                solver.reset();
                let score = solver.solve(&position);
                if writeln!(std::io::stdout(), "{moves} {score} {}", solver.nodes()).is_err() {
                    return ExitCode::FAILURE;
                }
            }
            Err(cause) => {
                eprintln!("stdin:{number}: {cause}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
