//! Builds the opening book: `cargo run --release -p connect-four --example book -- FILE`.
//!
//! The most useful positions come first and the file is saved as the work goes on, so it can be
//! stopped at any time. Run again, it carries on from what the file holds.

use std::collections::HashSet;
use std::error::Error;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use connect_four::solver::{Book, Position, Solver};

const TABLE_MEBIBYTES: usize = 2048;
const SAVE_EVERY: Duration = Duration::from_secs(20);
/// The perfect opponent's later moves are quick enough without a book.
const LAST_PLAYED_PLY: usize = 9;

struct Builder {
    solver: Solver,
    path: PathBuf,
    saved: Instant,
}

impl Builder {
    /// Finds the perfect opponent's moves in `positions`, and returns what it can face next turn.
    fn play(&mut self, positions: &[Position]) -> std::io::Result<Vec<Position>> {
        let mut played = Vec::new();
        for position in positions {
            for prefer_left in [true, false] {
                let best = self.solver.best_column(position, prefer_left);
                played.extend(best.filter(|&c| !position.wins_with(c)).map(|c| position.after(c)));
            }
            self.save_if_due()?;
        }
        Ok(successors(&played))
    }

    fn analyse(&mut self, positions: &[Position]) -> std::io::Result<()> {
        positions.iter().try_for_each(|position| {
            self.solver.solve(position);
            self.save_if_due()
        })
    }

    fn save_if_due(&mut self) -> std::io::Result<()> {
        if self.saved.elapsed() < SAVE_EVERY { Ok(()) } else { self.save() }
    }

    /// Renames a finished file into place, so that being stopped never leaves half a book.
    fn save(&mut self) -> std::io::Result<()> {
        let draft = self.path.with_extension("draft");
        std::fs::write(&draft, self.solver.book().to_bytes())?;
        self.saved = Instant::now();
        std::fs::rename(draft, &self.path)
    }

    fn finish_stage(&mut self, stage: &str, positions: &[Position]) -> std::io::Result<()> {
        println!("{stage}: {} positions, {} nodes so far", positions.len(), self.solver.nodes());
        self.save()
    }
}

/// Every position one move after any of `positions`, counting mirror images once.
fn successors(positions: &[Position]) -> Vec<Position> {
    let mut seen = HashSet::new();
    positions
        .iter()
        .flat_map(|from| from.open_columns().filter(|&c| !from.wins_with(c)).map(|c| from.after(c)))
        .filter(|position| seen.insert(position.key()))
        .collect()
}

fn build(path: PathBuf) -> Result<(), Box<dyn Error>> {
    let book = match std::fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Book::default(),
        bytes => Book::from_bytes(&bytes?)?,
    };
    let solver = Solver::new(TABLE_MEBIBYTES).with_book(book).learning();
    let mut builder = Builder { solver, path, saved: Instant::now() };

    let mut every = vec![Position::default()];
    // What the opponent can face when it starts, and when it does not.
    let mut facing = [every.clone(), successors(&every)];
    for ply in 0..=LAST_PLAYED_PLY {
        let next = builder.play(&facing[ply % 2])?;
        builder.finish_stage(&format!("play at ply {ply}"), &facing[ply % 2])?;
        facing[ply % 2] = next;
    }
    for ply in 1..=Book::COMPLETE_PLY {
        every = successors(&every);
        builder.analyse(&every)?;
        builder.finish_stage(&format!("analysis at ply {ply}"), &every)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("usage: book FILE");
        return ExitCode::from(2);
    };
    build(path.clone()).map_or_else(
        |error| {
            eprintln!("{}: {error}", path.display());
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
