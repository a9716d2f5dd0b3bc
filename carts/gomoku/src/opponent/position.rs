//! A board arranged for searching.
//!
//! A *window* is a run of as many points as the goal's length. It is *open* to a player while the
//! other has no stone in it. Each move updates the few windows that it touches, and with them what
//! every point is worth, so a search never scans for patterns.

use crate::board::{Board, DIRECTIONS, Goal, Point, Stone};

/// A point's index in reading order.
pub type Cell = usize;

/// Worth is kept in the low bits of a cell's pull, and two counts of windows above it.
const WORTH_MASK: i64 = FOUR - 1;
/// One window that a stone here would leave one short of winning.
const FOUR: i64 = 1 << 32;
/// One window that a stone here would complete.
const FIVE: i64 = 1 << 40;
/// What an open window adds to each of its cells, by how many stones it lacks.
const PULL: [i64; 7] = [0, FIVE + 2000, FOUR + 110, 36, 9, 2, 1];
/// What an open window adds to its player's standing, by how many stones it lacks.
const STANDING: [i32; 7] = [0, 60, 40, 12, 2, 0, 0];

struct Window {
    first: Cell,
    stride: usize,
    stones: [usize; 2],
}

/// Stones can be put down and taken up in any order. Whose turn it is, is the search's business.
pub struct Position {
    size: usize,
    goal: Goal,
    cells: Vec<Option<Stone>>,
    windows: Vec<Window>,
    /// The windows through each cell.
    through: Vec<Vec<usize>>,
    /// For each player and cell, the sum of [`PULL`] over the open windows through it.
    pull: [Vec<i64>; 2],
    /// For each player, the open windows by how many stones they lack.
    open: [[i32; 7]; 2],
    /// Identifies the stones on the board.
    pub key: u64,
}

/// Mixes bits well (SplitMix64's finaliser), for keys and for seeded choices.
pub fn mix(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

impl Position {
    pub fn new(board: &Board, goal: Goal) -> Self {
        let size = board.size();
        let area = board.size().pow(2) as usize;
        let mut windows = Vec::new();
        let mut through = vec![Vec::new(); area];
        let last = goal.length as i32 - 1;
        for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))) {
            for (dx, dy) in DIRECTIONS {
                if x + last * dx < size && (0..size).contains(&(y + last * dy)) {
                    let cell = |n: i32| ((y + n * dy) * size + x + n * dx) as Cell;
                    for n in 0..=last {
                        through[cell(n)].push(windows.len());
                    }
                    let first = cell(0).min(cell(last));
                    let stride = cell(0).abs_diff(cell(1));
                    windows.push(Window { first, stride, stones: [0, 0] });
                }
            }
        }
        let pull: Vec<_> =
            through.iter().map(|windows| windows.len() as i64 * PULL[goal.length]).collect();
        let mut open = [0; 7];
        open[goal.length] = windows.len() as i32;
        let size = size as usize;
        let cells = vec![None; area];
        let mut position = Self {
            size,
            goal,
            cells,
            windows,
            through,
            pull: [pull.clone(), pull],
            open: [open; 2],
            key: 0,
        };
        for &((x, y), stone) in board.stones() {
            position.put(y as usize * size + x as usize, stone);
        }
        position
    }

    pub fn point(&self, cell: Cell) -> Point {
        ((cell % self.size) as i32, (cell / self.size) as i32)
    }

    pub fn put(&mut self, cell: Cell, stone: Stone) {
        self.cells[cell] = Some(stone);
        self.count(cell, stone, 1);
    }

    pub fn take(&mut self, cell: Cell, stone: Stone) {
        self.cells[cell] = None;
        self.count(cell, stone, -1);
    }

    /// Adds a stone to the windows through a cell if `sign` is 1, or removes it if it is -1.
    fn count(&mut self, cell: Cell, stone: Stone, sign: i32) {
        let us = stone as usize;
        let them = stone.other() as usize;
        let length = self.goal.length;
        self.key ^= mix((2 * cell + us) as u64);
        for &index in &self.through[cell] {
            let window = &mut self.windows[index];
            let without = window.stones[us] - usize::from(sign < 0);
            window.stones[us] = without + usize::from(sign > 0);
            let mut spread = |player: usize, change: i64| {
                for n in 0..length {
                    self.pull[player][window.first + n * window.stride] += i64::from(sign) * change;
                }
            };
            if window.stones[them] == 0 {
                let lacks = length - without;
                spread(us, PULL[lacks - 1] - PULL[lacks]);
                self.open[us][lacks] -= sign;
                self.open[us][lacks - 1] += sign;
            }
            if without == 0 {
                let lacks = length - window.stones[them];
                spread(them, -PULL[lacks]);
                self.open[them][lacks] -= sign;
            }
        }
    }

    pub fn free(&self) -> impl Iterator<Item = Cell> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none())
    }

    /// What a stone on `cell` would build for its player.
    pub fn worth(&self, cell: Cell, stone: Stone) -> i64 {
        self.pull[stone as usize][cell] & WORTH_MASK
    }

    /// How good the position is for the player to move, who gets more from the same rows.
    pub fn standing(&self, mover: Stone) -> i32 {
        let sum = |stone: Stone| {
            self.open[stone as usize].iter().zip(STANDING).map(|(n, each)| n * each).sum::<i32>()
        };
        3 * sum(mover) - 2 * sum(mover.other())
    }

    /// Up to two cells at which `stone` wins at once. Two are as good as any number.
    pub fn wins(&self, stone: Stone) -> (Option<Cell>, Option<Cell>) {
        if self.open[stone as usize][1] == 0 {
            return (None, None);
        }
        let mut wins =
            self.pulled(stone, FIVE).filter(|&cell| !self.goal.exact || self.is_exact(cell, stone));
        (wins.next(), wins.next())
    }

    /// The cells at which `stone` may make a four: a threat to win on the next move.
    pub fn fours(&self, stone: Stone) -> Vec<Cell> {
        if self.open[stone as usize][2] == 0 {
            Vec::new()
        } else {
            self.pulled(stone, FOUR).collect()
        }
    }

    fn pulled(&self, stone: Stone, least: i64) -> impl Iterator<Item = Cell> {
        let cells = self.pull[stone as usize].iter().enumerate();
        cells
            .filter(move |&(cell, &pull)| pull >= least && self.cells[cell].is_none())
            .map(|(cell, _)| cell)
    }

    fn is_exact(&self, cell: Cell, stone: Stone) -> bool {
        let (x, y) = self.point(cell);
        let size = self.size as i32;
        let ours = |x, y| {
            (0..size).contains(&x)
                && (0..size).contains(&y)
                && self.cells[(y * size + x) as usize] == Some(stone)
        };
        let reach = |dx: i32, dy: i32| (1..).take_while(|n| ours(x + n * dx, y + n * dy)).count();
        DIRECTIONS
            .into_iter()
            .any(|(dx, dy)| self.goal.is_met_by(reach(dx, dy) + 1 + reach(-dx, -dy)))
    }
}
