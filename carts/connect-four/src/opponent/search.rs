//! Looking ahead on a board of any shape: alpha-beta, one move deeper each pass.

use cartwheel_sdk::job_cancelled;

use super::lines::{Cells, Lines, Node, column_cells};
use crate::board::{Board, MAX_SIDE};
use crate::scatter;

/// The score of a win with the next disc. It falls by `DELAY` for each disc before that one.
const WIN: i32 = 1_000_000;
const DELAY: i32 = 1_000;
const DECIDED: i32 = WIN / 2;
const TABLE_BITS: u32 = 18;

/// How hard a level tries.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Discs to look ahead, not counting forced ones.
    pub depth: i32,
    /// Positions to search at most.
    pub nodes: u64,
    /// The most that chance adds to a column's score. It never outweighs a win or a loss.
    pub whim: u64,
}

/// A beginner's move: it wins if it can, sees two threats in three, and otherwise plays anywhere.
pub fn glance(board: &Board, luck: u64) -> Option<i32> {
    let (lines, node) = Lines::of(board);
    let playable = lines.playable(&node);
    let noticed = if scatter(luck).is_multiple_of(3) { 0 } else { node.their_threats() };
    board.open_columns().max_by_key(|&column| {
        let cell = playable & column_cells(column);
        (cell & node.my_threats() != 0, cell & noticed != 0, chance(luck, column))
    })
}

/// The best column that `effort` finds.
pub fn best_column(board: &Board, effort: Effort, luck: u64) -> Option<i32> {
    let (lines, root) = Lines::of(board);
    let mut columns: Vec<i32> = (0..board.shape().width).collect();
    columns.sort_by_key(|column| (2 * column + 1 - board.shape().width).abs());
    let among =
        |cells: Cells| columns.iter().copied().filter(move |&c| cells & column_cells(c) != 0);

    let playable = lines.playable(&root);
    let safe = lines.safe(&root);
    let mut choices: Vec<i32> = among(safe).collect();
    let win = among(playable & root.my_threats()).next();
    if win.is_some() || choices.len() < 2 {
        let block = among(playable & root.their_threats()).next();
        return win.or(choices.pop()).or(block).or(among(playable).next());
    }

    let table = vec![Memory::default(); 1 << TABLE_BITS.min(2 * effort.depth as u32)];
    let mut search = Search { lines, columns, table, nodes_left: effort.nodes };
    let empty = board.shape().width * board.shape().height - board.discs().count() as i32;
    for depth in 1..=effort.depth.min(empty) {
        let mut best = -2 * WIN;
        for index in 0..choices.len() {
            let whim = (chance(luck, choices[index]) % effort.whim) as i32;
            let cell = safe & column_cells(choices[index]);
            let score = whim + search.try_cell(&root, cell, 0, depth - 1, best - whim, 2 * WIN);
            // The last pass's choice is tried first, so even an unfinished pass only improves on it.
            if search.nodes_left == 0 {
                return Some(choices[0]);
            } else if score > best {
                best = score;
                choices[..=index].rotate_right(1);
            }
        }
        if best.abs() > DECIDED {
            break;
        }
    }
    Some(choices[0])
}

fn chance(luck: u64, column: i32) -> u64 {
    scatter(luck ^ scatter(column as u64))
}

/// What a search of one position found.
#[derive(Clone, Copy, Default)]
struct Memory {
    hash: u64,
    lower: i32,
    upper: i32,
    depth: i32,
    best_column: i32,
}

struct Search {
    lines: Lines,
    /// Centre first.
    columns: Vec<i32>,
    table: Vec<Memory>,
    nodes_left: u64,
}

impl Search {
    fn try_cell(
        &mut self,
        from: &Node,
        cell: Cells,
        ply: i32,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let node = self.lines.play(from, cell);
        let score = -self.score(&node, ply + 1, depth, -beta, -alpha);
        self.lines.take_back(from, cell);
        score
    }

    /// The score for the side to move, which cannot win at once, `ply` discs after the root.
    fn score(&mut self, node: &Node, ply: i32, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if self.nodes_left.is_multiple_of(4096) && job_cancelled() {
            self.nodes_left = 0;
        }
        let safe = self.lines.safe(node);
        if self.nodes_left == 0 || self.lines.playable(node) == 0 {
            return 0;
        } else if safe == 0 {
            return DELAY * (ply + 1) - WIN;
        } else if safe & (safe - 1) == 0 && depth > 0 {
            return self.try_cell(node, safe, ply, depth, alpha, beta);
        } else if depth == 0 {
            return self.lines.estimate(node);
        }

        let hash = scatter(node.key as u64 ^ scatter((node.key >> 64) as u64));
        let slot = hash as usize & (self.table.len() - 1);
        let known = Some(self.table[slot]).filter(|known| known.hash == hash);
        match known.filter(|known| known.depth >= depth) {
            Some(Memory { lower, .. }) if lower >= beta => return lower,
            Some(Memory { upper, .. }) if upper <= alpha => return upper,
            _ => {}
        }

        let mut best = -2 * WIN;
        let mut best_column = 0;
        let order = self.order(node, safe, depth, known.map(|known| known.best_column));
        for (_, column) in order.into_iter().take(safe.count_ones() as usize) {
            let cell = safe & column_cells(column);
            let score = self.try_cell(node, cell, ply, depth - 1, alpha.max(best), beta);
            if score > best {
                best = score;
                best_column = column;
            }
            if best >= beta {
                break;
            }
        }
        let lower = if best > alpha { best } else { -2 * WIN };
        let upper = if best < beta { best } else { 2 * WIN };
        self.table[slot] = Memory { hash, lower, upper, depth, best_column };
        best
    }

    /// The `safe` columns, each after its rank: the `favourite`, then by how they look at once.
    fn order(
        &mut self,
        node: &Node,
        safe: Cells,
        depth: i32,
        favourite: Option<i32>,
    ) -> [(i32, i32); MAX_SIDE as usize] {
        let mut order = [(i32::MAX, 0); MAX_SIDE as usize];
        for (slot, &column) in order.iter_mut().zip(&self.columns) {
            let cell = safe & column_cells(column);
            let rank = if cell == 0 {
                continue;
            } else if favourite == Some(column) {
                i32::MIN
            } else if depth > 2 {
                let next = self.lines.play(node, cell);
                self.lines.take_back(node, cell);
                self.lines.estimate(&next)
            } else {
                0
            };
            *slot = (rank, column);
        }
        order.sort_by_key(|&(rank, _)| rank);
        order
    }
}
