//! Looking ahead on a board of any shape: alpha-beta, one move deeper each pass.

use cartwheel_sdk::job_cancelled;

use super::exact::Ending;
use super::lines::{Cells, Lines, Node, column_cells};
use crate::board::{Board, MAX_SIDE};
use crate::review::assess::{Assessment, Outlook};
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
    let columns = centre_first(board);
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

/// Compares the `played` column with the best, as deeply as `nodes` positions allow.
pub fn assess(board: &Board, played: i32, nodes: u64) -> Option<Assessment> {
    let (lines, root) = Lines::of(board);
    let table = vec![Memory::default(); 1 << TABLE_BITS];
    let mut search = Search { lines, columns: centre_first(board), table, nodes_left: nodes };
    let mut others = centre_first(board);
    others.retain(|&column| column != played && board.landing(column).is_some());
    let discs = board.moves().len() as i32;
    let empty = board.shape().width * board.shape().height - discs;

    // An estimate favours whoever moved last. So every pass ends on the same player's disc,
    // whichever move it starts from, and a graph of the game does not zigzag.
    let mut assessment = None;
    for depth in (2 - discs % 2..).step_by(2) {
        let played_score = search.try_column(&root, played, depth, -2 * WIN);
        let mut best = played_score;
        let mut best_column = played;
        for &column in &others {
            let score = search.try_column(&root, column, depth, best);
            if score > best {
                best = score;
                best_column = column;
            }
        }
        if search.nodes_left == 0 {
            break;
        }
        let outlook = |score: i32| match score {
            _ if score > DECIDED => Outlook::Proven(Ending::Win),
            _ if score < -DECIDED => Outlook::Proven(Ending::Loss),
            _ if depth > empty => Outlook::Proven(Ending::Draw),
            _ => Outlook::Estimate(score),
        };
        let found = Assessment { played: outlook(played_score), best: outlook(best), best_column };
        assessment = Some(found);
        if found.is_exact() {
            break;
        }
    }
    assessment
}

/// Whether either side has a line that lacks only one disc.
pub fn has_threats(board: &Board) -> bool {
    let (_, node) = Lines::of(board);
    node.my_threats() | node.their_threats() != 0
}

fn centre_first(board: &Board) -> Vec<i32> {
    let mut columns: Vec<i32> = (0..board.shape().width).collect();
    columns.sort_by_key(|column| (2 * column + 1 - board.shape().width).abs());
    columns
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
    /// The score of any open column at the root. It is exact if it is above `alpha`.
    fn try_column(&mut self, root: &Node, column: i32, depth: i32, alpha: i32) -> i32 {
        let cell = self.lines.playable(root) & column_cells(column);
        if cell & root.my_threats() != 0 {
            WIN
        } else if cell & self.lines.safe(root) == 0 {
            DELAY - WIN
        } else {
            self.try_cell(root, cell, 0, depth - 1, alpha, 2 * WIN)
        }
    }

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
