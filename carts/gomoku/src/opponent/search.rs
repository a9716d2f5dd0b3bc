//! Looks ahead: alpha-beta over the most promising moves, and a search for wins by fours.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::position::{Cell, Position, mix};
use crate::board::Stone;

/// The score of a win on the spot. Later wins score one less a move.
const WIN: i32 = 1_000_000;
/// Any score beyond this is a certain win.
const CERTAIN: i32 = WIN - 1000;
/// Attacks of up to so many fours are tried in order of length.
const SHORT_ATTACK: u32 = 30;
/// More fours than any board has room for.
const ANY_ATTACK: u32 = 200;
/// How many moves are tried at the root, and below it.
const WIDTHS: (usize, usize) = (16, 8);

/// How hard a level thinks.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The most positions that it visits for one move.
    pub nodes: u32,
    /// The most moves that it looks ahead, forced replies apart.
    pub depth: u32,
    /// How many fours in a row it foresees from each position; 0 for none.
    pub fours: u32,
    /// How far it may misjudge a move's promise, in percent.
    pub blur: u64,
}

pub struct Search {
    position: Position,
    effort: Effort,
    seed: u64,
    nodes_left: u32,
    /// For a position and attacker, the longest attack by fours that is known to fail.
    failed_attacks: HashMap<(u64, u8), u32>,
}

impl Search {
    pub fn new(position: Position, effort: Effort, seed: u64) -> Self {
        Self { position, effort, seed, nodes_left: effort.nodes, failed_attacks: HashMap::new() }
    }

    /// The move for `us`, unless the board is full.
    pub fn choose(mut self, us: Stone) -> Option<(i32, i32)> {
        let urgent = self.position.wins(us).0.or(self.position.wins(us.other()).0);
        let cell = urgent.or_else(|| self.forced_win(us)).or_else(|| self.deepen(us))?;
        Some(self.position.point(cell))
    }

    /// A win by fours: the shortest, which is the one that a person can follow, or else any.
    pub fn forced_win(&mut self, us: Stone) -> Option<Cell> {
        if self.effort.fours == 0 {
            return None;
        }
        let short = (1..=SHORT_ATTACK).find_map(|fours| self.attack(us, fours));
        self.nodes_left = self.effort.nodes;
        let win = short.or_else(|| self.attack(us, ANY_ATTACK));
        self.nodes_left = self.effort.nodes;
        win
    }

    /// Searches deeper and deeper until the nodes are spent, best move first.
    fn deepen(&mut self, us: Stone) -> Option<Cell> {
        let mut moves = self.promising(us, WIDTHS.0, self.effort.blur);
        for depth in 1..=self.effort.depth {
            let mut best = -WIN;
            let mut best_index = 0;
            for (index, &cell) in moves.iter().enumerate() {
                let score = self
                    .after(cell, us, |search| -search.score(us.other(), depth - 1, -WIN, -best));
                if self.nodes_left == 0 {
                    break;
                }
                if score > best {
                    best = score;
                    best_index = index;
                }
            }
            // When all is lost, the last depth's choice is the one that holds out.
            if best < -CERTAIN && depth > 1 || moves.is_empty() {
                break;
            }
            moves[..=best_index].rotate_right(1);
            if best > CERTAIN || self.nodes_left == 0 {
                break;
            }
        }
        moves.first().copied()
    }

    /// The position's score for `us`, who is to move, exact if it lies between the two bounds.
    fn score(&mut self, us: Stone, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        if self.position.wins(us).0.is_some() {
            return WIN;
        }
        let (moves, depth) = match self.position.wins(us.other()) {
            (_, Some(_)) => return 1 - WIN,
            (Some(block), None) => (vec![block], depth),
            _ if self.attack(us, self.effort.fours).is_some() => return WIN - 20,
            _ if depth == 0 || self.nodes_left == 0 => return self.position.standing(us),
            _ => (self.promising(us, WIDTHS.1, 0), depth - 1),
        };
        let mut best = if moves.is_empty() { 0 } else { -WIN };
        for cell in moves {
            best = best.max(
                self.after(cell, us, |search| -search.score(us.other(), depth, -beta, -alpha)),
            );
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
        }
        if best.abs() > CERTAIN { best - best.signum() } else { best }
    }

    /// The first move of a win that is forced by at most so many fours in a row.
    fn attack(&mut self, us: Stone, fours: u32) -> Option<Cell> {
        let mut moves =
            if fours == 0 || self.nodes_left == 0 { return None } else { self.position.fours(us) };
        let key = (self.position.key, us as u8);
        if moves.is_empty() || self.failed_attacks.get(&key).is_some_and(|&failed| failed >= fours)
        {
            return None;
        }
        // If a block has made a four of its own, the attack goes on only by blocking that.
        match self.position.wins(us.other()) {
            (_, Some(_)) => return None,
            (Some(block), None) => moves.retain(|&cell| cell == block),
            _ => moves.sort_by_key(|&cell| Reverse(self.position.worth(cell, us))),
        }
        let win = moves.into_iter().find(|&cell| {
            self.after(cell, us, |search| match search.position.wins(us) {
                (_, Some(_)) => true,
                (Some(block), None) => {
                    search.after(block, us.other(), |search| search.attack(us, fours - 1).is_some())
                }
                _ => false,
            })
        });
        if win.is_none() && self.nodes_left > 0 {
            self.failed_attacks.insert(key, fours);
        }
        win
    }

    /// The moves that build most for `us` and spoil most for the other player, best first.
    fn promising(&self, us: Stone, count: usize, blur: u64) -> Vec<Cell> {
        let rank = |cell: Cell| {
            let promise =
                5 * self.position.worth(cell, us) + 4 * self.position.worth(cell, us.other());
            let share = if blur == 0 { 100 } else { 100 - mix(self.seed ^ cell as u64) % blur };
            (Reverse(promise * share as i64), cell)
        };
        let mut ranked: Vec<_> = self.position.free().map(rank).collect();
        if ranked.len() > count {
            ranked.select_nth_unstable(count);
            ranked.truncate(count);
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, cell)| cell).collect()
    }

    /// Visits the position after a move.
    fn after<T>(&mut self, cell: Cell, stone: Stone, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        self.position.put(cell, stone);
        let result = visit(self);
        self.position.take(cell, stone);
        result
    }
}
