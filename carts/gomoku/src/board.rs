//! The rules of the game. It knows nothing of drawing or input.

use serde::{Deserialize, Serialize};

/// A column and row, from 0 at the top left.
pub type Point = (i32, i32);

/// The four ways that a row can run.
pub const DIRECTIONS: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A stone's colour. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Stone {
    Black,
    White,
}

impl Stone {
    /// The opponent's colour.
    pub fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// What it takes to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    /// Stones in a row.
    pub length: usize,
    /// Whether a longer row counts for nothing.
    pub exact: bool,
}

impl Goal {
    /// Five or more in a row.
    pub const FREESTYLE: Self = Self { length: 5, exact: false };

    /// Whether an unbroken row of so many stones wins.
    pub fn is_met_by(self, stones: usize) -> bool {
        stones == self.length || stones > self.length && !self.exact
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// The winner, and the winning row from end to end.
    Won(Stone, Vec<Point>),
    /// The board is full.
    Draw,
}

/// A square board and the stones on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    size: i32,
    /// In the order that they were played.
    stones: Vec<(Point, Stone)>,
    turn: Stone,
}

impl Board {
    /// An empty board with so many lines each way.
    pub fn new(size: i32) -> Self {
        Self { size, stones: Vec::new(), turn: Stone::Black }
    }

    /// A position from rows of `B`, `W` and `.`, top first.
    pub fn from_rows(rows: &[impl AsRef<str>], turn: Stone) -> Self {
        let mut stones = Vec::new();
        for (y, row) in (0..).zip(rows) {
            let letters = (0..).zip(row.as_ref().chars()).filter(|(_, letter)| *letter != '.');
            stones.extend(letters.map(|(x, letter)| {
                ((x, y), if letter == 'B' { Stone::Black } else { Stone::White })
            }));
        }
        Self { size: rows.len() as i32, stones, turn }
    }

    /// How many lines there are each way.
    pub fn size(&self) -> i32 {
        self.size
    }

    /// The stones in the order that they were played.
    pub fn stones(&self) -> &[(Point, Stone)] {
        &self.stones
    }

    /// Who is to move.
    pub fn turn(&self) -> Stone {
        self.turn
    }

    /// The stone on a point.
    pub fn at(&self, point: Point) -> Option<Stone> {
        self.stones.iter().find(|(place, _)| *place == point).map(|(_, stone)| *stone)
    }

    /// Plays a stone, and says whether the point was free.
    pub fn play(&mut self, (x, y): Point) -> bool {
        let free =
            (0..self.size).contains(&x) && (0..self.size).contains(&y) && self.at((x, y)).is_none();
        if free {
            self.stones.push(((x, y), self.turn));
            self.turn = self.turn.other();
        }
        free
    }

    /// Takes the size nearest to `wanted` that holds every stone, and says how far they have moved.
    pub fn resize(&mut self, wanted: i32) -> Point {
        let span = |along: fn(&Point) -> i32| {
            let places = self.stones.iter().map(|(point, _)| along(point));
            places.clone().min().zip(places.max()).unwrap_or((self.size / 2, self.size / 2))
        };
        let spans = [span(|point| point.0), span(|point| point.1)];
        let size = spans.iter().fold(wanted, |size, (first, last)| size.max(last - first + 1));
        let [dx, dy] =
            spans.map(|(first, last)| (size / 2 - self.size / 2).clamp(-first, size - 1 - last));
        for ((x, y), _) in &mut self.stones {
            *x += dx;
            *y += dy;
        }
        self.size = size;
        (dx, dy)
    }

    /// Takes up all but the first `kept` stones, and returns them.
    pub fn take_back_to(&mut self, kept: usize) -> Vec<(Point, Stone)> {
        let lifted = self.stones.split_off(kept);
        self.turn = lifted.first().map_or(self.turn, |(_, stone)| *stone);
        lifted
    }

    /// The ending, if the game has one. The goal may change during a game, so every row is looked
    /// at, and if both players have one the latest stone decides.
    pub fn outcome(&self, goal: Goal) -> Option<Outcome> {
        let grid = Grid::of(self);
        let won = self.stones.iter().rev().find_map(|&(point, stone)| {
            grid.winning_row(point, stone, goal).map(|row| Outcome::Won(stone, row))
        });
        won.or((self.stones.len() as i32 == self.size * self.size).then_some(Outcome::Draw))
    }

    /// The free points at which `stone` would win at once.
    pub fn winning_points(&self, stone: Stone, goal: Goal) -> Vec<Point> {
        let grid = Grid::of(self);
        let wins = |&point: &Point| {
            grid.at(point).is_none() && grid.winning_row(point, stone, goal).is_some()
        };
        (0..self.size).flat_map(|y| (0..self.size).map(move |x| (x, y))).filter(wins).collect()
    }
}

/// A board's stones by row and column, for looking at many points.
struct Grid(Vec<Vec<Option<Stone>>>);

impl Grid {
    fn of(board: &Board) -> Self {
        let mut rows = vec![vec![None; board.size as usize]; board.size as usize];
        for &((x, y), stone) in &board.stones {
            rows[y as usize][x as usize] = Some(stone);
        }
        Self(rows)
    }

    fn at(&self, (x, y): Point) -> Option<Stone> {
        *self.0.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?)?
    }

    /// The row that wins for `stone` if it stands on `point`.
    fn winning_row(&self, (x, y): Point, stone: Stone, goal: Goal) -> Option<Vec<Point>> {
        DIRECTIONS.into_iter().find_map(|(dx, dy)| {
            let along = |n: i32| (x + n * dx, y + n * dy);
            let reach =
                |sign| (1..).take_while(|n| self.at(along(n * sign)) == Some(stone)).count();
            let back = reach(-1);
            let ahead = reach(1);
            goal.is_met_by(back + 1 + ahead)
                .then(|| (-(back as i32)..=ahead as i32).map(along).collect())
        })
    }
}
