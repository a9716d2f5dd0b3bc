//! An exact solver for the standard game: seven columns, six rows, four in a row.
//!
//! A *score* is for the side to move: 0 for a draw, 22 minus the winner's discs for a win, and the
//! negative of that for a loss. The scores, the bitboards and the search by null windows follow
//! Pascal Pons's tutorial (blog.gamesolver.org).

mod book;
mod follow_up;
mod moves;
mod position;
mod search;
mod table;

pub use book::Book;
pub use position::{CELLS, HEIGHT, Position, WIDTH};
pub use search::Solver;
