//! The standard board as bitboards: a byte a column, bit 0 at the bottom.
//!
//! The two spare bits of each byte keep lines from wrapping, and a byte swap mirrors the board.

use std::str::FromStr;

/// Columns of the standard board.
pub const WIDTH: usize = 7;
/// Rows of the standard board.
pub const HEIGHT: usize = 6;
/// Cells of the standard board, and so the plies of the longest game.
pub const CELLS: i32 = (WIDTH * HEIGHT) as i32;

pub(super) const BOTTOM: u64 = 0x01_0101_0101_0101;
pub(super) const BOARD: u64 = BOTTOM * 0b11_1111;
/// Rows 1, 3 and 5, which fall to the first player when the board fills up in pairs.
pub(super) const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
/// Rows 2, 4 and 6, which fall to the second player.
pub(super) const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

/// Bit distances between neighbours along a row and the two diagonals.
const SIDEWAYS: [u32; 3] = [8, 7, 9];

/// A position that nobody has won, seen by the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) mine: u64,
    pub(super) filled: u64,
    /// The empty cells that would complete a four for the side to move.
    pub(super) my_threats: u64,
    pub(super) their_threats: u64,
    pub(super) ply: i32,
}

impl Position {
    /// How many discs have been played.
    pub fn ply(&self) -> i32 {
        self.ply
    }

    /// The columns that have room, counted from 0.
    pub fn open_columns(&self) -> impl Iterator<Item = usize> + use<> {
        let playable = self.playable();
        (0..WIDTH).filter(move |&column| playable & column_cells(column) != 0)
    }

    /// Whether playing `column` makes four in a row.
    pub fn wins_with(&self, column: usize) -> bool {
        self.my_threats & self.playable() & column_cells(column) != 0
    }

    /// The leftmost column in which the other side threatens to win with its next disc.
    pub fn column_to_block(&self) -> Option<usize> {
        let threats = self.their_threats & self.playable();
        (0..WIDTH).find(|&column| threats & column_cells(column) != 0)
    }

    /// The position after playing `column`, which must be open and must not win.
    pub fn after(&self, column: usize) -> Self {
        self.after_cell(self.playable() & column_cells(column))
    }

    /// A 56-bit number that only this position and its mirror image have.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let key = self.mine + self.filled;
        key.min(key.swap_bytes() >> 8)
    }

    /// The score of winning with the next disc.
    #[inline(always)]
    pub fn winning_score(&self) -> i32 {
        (CELLS + 1 - self.ply) >> 1
    }

    /// How many more discs the winner plays, if this position has the given non-zero `score`.
    pub fn moves_to_win(&self, score: i32) -> i32 {
        let played = if score > 0 { self.ply / 2 } else { (self.ply + 1) / 2 };
        CELLS / 2 + 1 - score.abs() - played
    }

    #[inline(always)]
    pub(super) fn after_cell(&self, cell: u64) -> Self {
        let filled = self.filled | cell;
        Self {
            mine: self.mine ^ self.filled,
            filled,
            my_threats: self.their_threats & !cell,
            their_threats: completions(self.mine | cell) & BOARD & !filled,
            ply: self.ply + 1,
        }
    }

    /// `cells`, less those right of the centre if the position is its own mirror image.
    #[inline(always)]
    pub(super) fn without_mirrored(&self, cells: u64) -> u64 {
        let key = self.mine + self.filled;
        if key == key.swap_bytes() >> 8 { cells & 0xFFFF_FFFF } else { cells }
    }

    /// The lowest empty cell of each open column.
    #[inline(always)]
    pub(super) fn playable(&self) -> u64 {
        (self.filled + BOTTOM) & BOARD
    }

    /// The playable cells after which the opponent cannot win at once.
    #[inline(always)]
    pub(super) fn safe_cells(&self) -> u64 {
        let playable = self.playable();
        let blocks = playable & self.their_threats;
        let candidates = match blocks {
            0 => playable,
            _ if blocks & (blocks - 1) == 0 => blocks,
            _ => 0,
        };
        candidates & !(self.their_threats >> 1)
    }
}

impl FromStr for Position {
    type Err = String;

    /// Plays a string of columns, `1` to `7`, from the empty board.
    fn from_str(moves: &str) -> Result<Self, String> {
        moves.chars().zip(1..).try_fold(Self::default(), |position, (digit, number)| {
            let Some(column @ 1..=WIDTH) = digit.to_digit(10).map(|digit| digit as usize) else {
                return Err(format!("move {number} is {digit:?}, not a column from 1 to {WIDTH}"));
            };
            if !position.open_columns().any(|open| open == column - 1) {
                Err(format!("move {number} is in column {column}, which is full"))
            } else if position.wins_with(column - 1) {
                Err(format!("move {number} wins, so there is nothing to solve"))
            } else {
                Ok(position.after(column - 1))
            }
        })
    }
}

#[inline(always)]
pub(super) fn column_cells(column: usize) -> u64 {
    0b11_1111 << (8 * column)
}

/// Whether `cells` hold four in a row.
#[inline(always)]
pub(super) fn has_four(cells: u64) -> bool {
    let fours = |step: u32| {
        let pairs = cells & (cells >> step);
        pairs & (pairs >> (2 * step))
    };
    fours(1) | fours(7) | fours(8) | fours(9) != 0
}

/// Every bit that would make four with `discs`, whether or not it is an empty cell.
#[inline(always)]
fn completions(discs: u64) -> u64 {
    let mut found = (discs << 1) & (discs << 2) & (discs << 3);
    for step in SIDEWAYS {
        let pairs = discs & (discs << step);
        found |= (pairs << step) & ((discs << (3 * step)) | (discs >> step));
        found |= (pairs >> (2 * step)) & ((discs >> (3 * step)) | (discs << step));
    }
    found
}
