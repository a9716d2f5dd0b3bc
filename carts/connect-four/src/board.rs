//! The rules, on a board of any size. Columns count from 0 at the left, rows from 0 at the bottom.

use serde::{Deserialize, Serialize};

use crate::moves::{DROP, KINDS, Piece};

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
    /// The moves that were not drops: each one's place in `moves`, and its kind.
    #[serde(default)]
    other_moves: Vec<(usize, usize)>,
}

/// The discs of each column, from the bottom up.
type Columns = [Vec<Piece>; MAX_SIDE as usize];

impl Board {
    /// An empty board on which `first` is to move.
    pub fn new(shape: Shape, first: Player) -> Self {
        let mut board = Self { shape, first, moves: Vec::new(), other_moves: Vec::new() };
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

    /// Whether it is the game that the solver knows: the standard shape, with nothing but drops.
    pub fn is_standard(&self) -> bool {
        self.shape == Shape::STANDARD && self.has_only_drops()
    }

    pub fn has_only_drops(&self) -> bool {
        self.other_moves.is_empty()
    }

    /// The discs, in the order of play.
    pub fn discs(&self) -> impl Iterator<Item = Disc> + use<> {
        self.numbered_discs().into_iter().map(|(_, disc)| disc)
    }

    /// The same, each with its [`Piece::number`].
    pub fn numbered_discs(&self) -> Vec<(usize, Disc)> {
        let mut discs = Vec::new();
        for (column, pieces) in (0..).zip(self.columns()) {
            for (row, Piece { player, number }) in (0..).zip(pieces) {
                discs.push((number, Disc { cell: (column, row), player }));
            }
        }
        discs.sort_by_key(|(number, _)| *number);
        discs
    }

    /// Where a disc dropped in `column` would stop, if there is room.
    pub fn landing(&self, column: i32) -> Option<Cell> {
        let row = self.columns().get(column as usize)?.len() as i32;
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

    /// Makes a move of one of the [`KINDS`], and says whether it was allowed.
    pub fn play_kind(&mut self, kind: usize, column: i32) -> bool {
        if !self.shape.holds((column, 0)) {
            return false;
        }
        let number = self.moves.len();
        let mut pieces = self.columns()[column as usize].clone();
        let is_allowed = (KINDS[kind].play)(&mut pieces, Piece { player: self.turn(), number })
            && pieces.len() as i32 <= self.shape.height;
        if is_allowed {
            self.moves.push(column);
            self.other_moves.extend((kind != DROP).then_some((number, kind)));
        }
        is_allowed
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
        self.other_moves.retain(|(number, _)| *number < played);
        self.reshape(self.shape);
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
        let mut columns = Columns::default();
        for (number, &column) in self.moves.iter().enumerate() {
            let kind = self.repeat_move(number, &mut columns);
            // A drop can only make lines through its own disc. Another move may have shifted any
            // disc of its column, and if that gives both players a line, the mover's counts.
            let pieces = &columns[column as usize];
            let first_row = if kind == DROP { pieces.len() - 1 } else { 0 };
            let mover = self.player_after(number);
            for player in [mover, mover.other()] {
                for row in first_row..pieces.len() {
                    let cells = self.lines_through((column, row as i32), player, &columns);
                    if !cells.is_empty() {
                        return Some(Outcome::Won(player, cells));
                    }
                }
            }
        }
        let filled: usize = columns.iter().map(Vec::len).sum();
        (filled as i32 == self.shape.width * self.shape.height).then_some(Outcome::Draw)
    }

    fn columns(&self) -> Columns {
        let mut columns = Columns::default();
        for number in 0..self.moves.len() {
            self.repeat_move(number, &mut columns);
        }
        columns
    }

    /// Makes one of the game's moves again, and gives its kind.
    fn repeat_move(&self, number: usize, columns: &mut Columns) -> usize {
        let other = self.other_moves.iter().find(|(other, _)| *other == number);
        let kind = other.map_or(DROP, |(_, kind)| *kind);
        // A kind may have been deleted from the list in mid-game.
        if let Some(known) = KINDS.get(kind) {
            let piece = Piece { player: self.player_after(number), number };
            (known.play)(&mut columns[self.moves[number] as usize], piece);
        }
        kind
    }

    /// The cells of every winning line of `player` that passes through a cell.
    fn lines_through(&self, (column, row): Cell, player: Player, columns: &Columns) -> Vec<Cell> {
        let is_theirs = |&(x, y): &Cell| {
            self.shape.holds((x, y))
                && columns[x as usize].get(y as usize).is_some_and(|piece| piece.player == player)
        };
        let mut cells = Vec::new();
        if !is_theirs(&(column, row)) {
            return cells;
        }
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
        cells
    }
}
