//! The rules, on a board of any size. Columns count from 0 at the left, rows from 0 at the bottom.

use serde::{Deserialize, Serialize};

/// The most columns or rows that a board has.
pub const MAX_SIDE: i32 = 10;
/// The steps along a row, a column and the two diagonals.
pub const DIRECTIONS: [Cell; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A column and a row.
pub type Cell = (i32, i32);

/// Red is player 1. The computer plays yellow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    Red,
    Yellow,
}

impl Player {
    pub fn other(self) -> Self {
        if self == Self::Red { Self::Yellow } else { Self::Red }
    }
}

/// A board's size, and how many in a line win on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub width: i32,
    pub height: i32,
    pub connect: i32,
}

impl Shape {
    /// The game that the solver knows.
    pub const STANDARD: Self = Self { width: 7, height: 6, connect: 4 };

    pub fn holds(self, (column, row): Cell) -> bool {
        (0..self.width).contains(&column) && (0..self.height).contains(&row)
    }
}

/// A disc at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disc {
    pub cell: Cell,
    pub player: Player,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The winner, and the cells of every line that the winning disc made.
    Won(Player, Vec<Cell>),
    Draw,
}

/// A position, as the moves that made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    shape: Shape,
    first: Player,
    moves: Vec<i32>,
}

impl Board {
    /// An empty board on which `first` is to move.
    pub fn new(shape: Shape, first: Player) -> Self {
        let mut board = Self { shape, first, moves: Vec::new() };
        board.reshape(shape);
        board
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The columns played, in order.
    pub fn moves(&self) -> &[i32] {
        &self.moves
    }

    /// Who makes the move that follows `played` others.
    pub fn player_after(&self, played: usize) -> Player {
        if played.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    pub fn turn(&self) -> Player {
        self.player_after(self.moves.len())
    }

    /// The discs, in the order of play.
    pub fn discs(&self) -> impl Iterator<Item = Disc> {
        let mut heights = [0; MAX_SIDE as usize];
        self.moves.iter().enumerate().map(move |(played, &column)| {
            heights[column as usize] += 1;
            Disc { cell: (column, heights[column as usize] - 1), player: self.player_after(played) }
        })
    }

    /// Where a disc dropped in `column` would stop, if there is room.
    pub fn landing(&self, column: i32) -> Option<Cell> {
        let row = self.moves.iter().filter(|&&played| played == column).count() as i32;
        self.shape.holds((column, row)).then_some((column, row))
    }

    pub fn open_columns(&self) -> impl Iterator<Item = i32> {
        (0..self.shape.width).filter(|&column| self.landing(column).is_some())
    }

    /// Drops a disc, unless the column is full or missing.
    pub fn play(&mut self, column: i32) -> Option<Disc> {
        let disc = Disc { cell: self.landing(column)?, player: self.turn() };
        self.moves.push(column);
        Some(disc)
    }

    /// Plays digits, with `0` for the tenth column; spaces and commas may part them. It stops at
    /// the first that cannot be played, and returns its number from 1.
    pub fn play_digits(&mut self, digits: &str) -> Result<(), usize> {
        let digits = digits.chars().filter(|&digit| digit != ',' && !digit.is_whitespace());
        for (digit, number) in digits.zip(1_usize..) {
            let column = digit.to_digit(10).filter(|_| self.outcome().is_none());
            column.and_then(|column| self.play((column as i32 + 9) % 10)).ok_or(number)?;
        }
        Ok(())
    }

    /// Keeps only the first `played` moves.
    pub fn truncate(&mut self, played: usize) {
        self.moves.truncate(played);
    }

    /// Takes the shape nearest to `wanted` that loses no disc.
    pub fn reshape(&mut self, wanted: Shape) {
        let (columns, rows) = self.discs().fold((1, 1), |(columns, rows), Disc { cell, .. }| {
            (columns.max(cell.0 + 1), rows.max(cell.1 + 1))
        });
        self.shape = Shape {
            width: wanted.width.clamp(columns, MAX_SIDE),
            height: wanted.height.clamp(rows, MAX_SIDE),
            connect: wanted.connect.clamp(2, MAX_SIDE),
        };
    }

    /// How the game has ended, if it has. Lowering `connect` can give both players a line, and
    /// then the earlier one wins.
    pub fn outcome(&self) -> Option<Outcome> {
        let mut grid = [[None; MAX_SIDE as usize]; MAX_SIDE as usize];
        for Disc { cell: (column, row), player } in self.discs() {
            grid[column as usize][row as usize] = Some(player);
            let is_theirs = |&(x, y): &Cell| {
                self.shape.holds((x, y)) && grid[x as usize][y as usize] == Some(player)
            };
            let mut cells = Vec::new();
            for (dx, dy) in DIRECTIONS {
                let along = |step: i32| (column + step * dx, row + step * dy);
                let reach = |sign| (1..).map(|n| along(sign * n)).take_while(is_theirs).count();
                let back = reach(-1) as i32;
                let ahead = reach(1) as i32;
                if back + 1 + ahead >= self.shape.connect {
                    cells.retain(|&cell| cell != (column, row));
                    cells.extend((-back..=ahead).map(along));
                }
            }
            if !cells.is_empty() {
                return Some(Outcome::Won(player, cells));
            }
        }
        (self.moves.len() as i32 == self.shape.width * self.shape.height).then_some(Outcome::Draw)
    }
}
