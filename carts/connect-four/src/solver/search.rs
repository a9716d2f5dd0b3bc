//! The search: a series of yes-or-no questions, "can the side to move score at least this?"

use super::book::{self, Book};
use super::follow_up;
use super::moves::Move;
use super::position::{CELLS, Position, WIDTH};
use super::table::{Bounds, Bucket, Table};

/// A learning solver adds a position to its book when searching it took this many nodes.
const COSTLY_NODES: u64 = 200_000;
/// How often a search asks whether to give up.
const NODES_PER_POLL: u64 = 1 << 14;

/// Finds exact scores. What it remembers makes it faster, and never changes an answer.
pub struct Solver {
    table: Table,
    book: Book,
    learning: bool,
    nodes: u64,
    should_stop: fn() -> bool,
    stopped: bool,
}

impl Solver {
    /// A solver with no book, whose memory may grow to `mebibytes`.
    pub fn new(mebibytes: usize) -> Self {
        let table = Table::new(mebibytes);
        let book = Book::default();
        Self { table, book, learning: false, nodes: 0, should_stop: || false, stopped: false }
    }

    /// Consults `book`.
    pub fn with_book(self, book: Book) -> Self {
        Self { book, ..self }
    }

    /// Adds to the book every answer given, and the costly steps on the way to it.
    pub fn learning(self) -> Self {
        Self { learning: true, ..self }
    }

    /// Gives up while `should_stop` says so. That answer means nothing, but later ones are exact.
    pub fn stopping_when(self, should_stop: fn() -> bool) -> Self {
        Self { should_stop, ..self }
    }

    /// The book, with all that has been learned.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// How many positions have been searched since the last [`reset`](Self::reset).
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Forgets everything but the book.
    pub fn reset(&mut self) {
        self.table.clear();
        self.nodes = 0;
    }

    /// The exact score of `position`.
    pub fn solve(&mut self, position: &Position) -> i32 {
        let possible =
            Bounds { lower: -(CELLS - position.ply) / 2, upper: position.winning_score() };
        let Bounds { mut lower, mut upper } = possible.and(self.book.bounds(position.key()));
        self.stopped = false;
        while lower < upper && !self.stopped {
            // Questions about quick wins and losses are cheap, so close in from the outside.
            let middle = match lower + (upper - lower) / 2 {
                middle if middle <= 0 => middle.min(lower / 2),
                middle => middle.max(upper / 2),
            };
            match self.ask(position, middle + 1) {
                score if score > middle => lower = score,
                score => upper = score,
            }
        }
        if self.learning && !self.stopped {
            self.book.learn(position, Bounds { lower, upper });
        }
        lower
    }

    /// The score that the side to move gets by playing the open `column`.
    pub fn score_of(&mut self, position: &Position, column: usize) -> i32 {
        if position.wins_with(column) {
            position.winning_score()
        } else {
            -self.solve(&position.after(column))
        }
    }

    /// The most central of the columns with the best score, or `None` on a full board. Of two that
    /// are equally central, `prefer_left` picks.
    pub fn best_column(&mut self, position: &Position, prefer_left: bool) -> Option<usize> {
        let score = self.solve(position);
        let mut columns: Vec<usize> = position.open_columns().collect();
        columns.sort_by_key(|&column| {
            (column.abs_diff(WIDTH / 2), (column < WIDTH / 2) != prefer_left)
        });
        columns.into_iter().find(|&column| self.reaches(position, column, score))
    }

    /// Whether playing the open `column` wins with at most `moves` discs, counting that one. It
    /// looks no further than that, so it is quick even early in a game.
    pub fn wins_within(&mut self, position: &Position, column: usize, moves: i32) -> bool {
        let slowest = position.winning_score() + 1 - moves;
        self.reaches(position, column, slowest.max(1))
    }

    /// Whether playing the open `column` scores at least `target`: cheaper than its exact score.
    fn reaches(&mut self, position: &Position, column: usize, target: i32) -> bool {
        if position.wins_with(column) {
            position.winning_score() >= target
        } else {
            -self.ask(&position.after(column), 1 - target) >= target
        }
    }

    /// [`search`](Self::search) for any position.
    fn ask(&mut self, position: &Position, target: i32) -> i32 {
        if position.my_threats & position.playable() != 0 {
            return position.winning_score();
        }
        let safe = position.safe_cells();
        if safe == 0 {
            return -(CELLS - position.ply) / 2;
        }
        self.stopped = false;
        let key = position.key();
        let known = self.recall(position, key, self.table.fetch(key));
        let score = match known {
            Bounds { lower, .. } if lower >= target => lower,
            Bounds { upper, .. } if upper < target => upper,
            _ => self.search(position, safe, target),
        };
        if self.learning && !self.stopped {
            self.book.learn(position, Bounds::found(score, target));
        }
        score
    }

    /// Returns a lower bound on the score that is at least `target`, or an upper bound below it.
    /// The side to move cannot win at once, and has the `safe` cells to choose from.
    fn search(&mut self, position: &Position, safe: u64, target: i32) -> i32 {
        let nodes_before = self.nodes;
        self.nodes += 1;
        if position.ply >= CELLS - 2 {
            return 0;
        }
        let worst = -((CELLS - 2 - position.ply) >> 1);
        if worst >= target {
            return worst;
        }
        if self.nodes.is_multiple_of(NODES_PER_POLL) && (self.should_stop)() {
            self.stopped = true;
            return worst;
        }

        // Whatever can settle the question with no table and no recursion comes first. The arrays
        // have eight places so that `& 7` stands in for a bounds check.
        let mut moves = [Move::default(); 8];
        let mut count = 0;
        let mut cells = position.without_mirrored(safe);
        while cells != 0 {
            let cell = cells & cells.wrapping_neg();
            cells ^= cell;
            let child = position.after_cell(cell);
            let replies = child.safe_cells();
            if replies == 0 {
                return position.winning_score() - 1;
            }
            if let Some(score) = follow_up::proves(&child, target) {
                return score;
            }
            moves[count & 7] = Move { cell, threats: child.their_threats, replies };
            count += 1;
        }
        let best_possible = (position.winning_score() - 2).max(0);
        if best_possible < target {
            return best_possible;
        }

        let mut buckets = [(0, Bucket::default()); 8];
        for (slot, next) in buckets.iter_mut().zip(&moves[..count]) {
            let key = next.played(position).key();
            *slot = (key, self.table.fetch(key));
        }
        let mut best = worst;
        // The moves still in doubt, each as its promise above its index. Zero is no move.
        let mut queue = [0; 8];
        for index in 0..count {
            let next = moves[index & 7];
            let (key, bucket) = buckets[index & 7];
            let known = self.recall(&next.played(position), key, bucket);
            if -known.upper >= target {
                return -known.upper;
            } else if -known.lower < target {
                best = best.max(-known.lower);
            } else {
                queue[index & 7] = next.promise(position, known) << 3 | index as i16;
            }
        }

        while let top @ 1.. = queue.into_iter().fold(0, i16::max) {
            let next = moves[top as usize & 7];
            queue[top as usize & 7] = 0;
            best = best.max(-self.search(&next.played(position), next.replies, 1 - target));
            if self.stopped {
                return best;
            } else if best >= target {
                break;
            }
        }

        let bounds = Bounds::found(best, target);
        let nodes = self.nodes - nodes_before;
        self.table.store(position.key(), bounds, nodes);
        if self.learning && nodes >= COSTLY_NODES {
            self.book.learn(position, bounds);
        }
        best
    }

    #[inline(always)]
    fn recall(&self, position: &Position, key: u64, bucket: Bucket) -> Bounds {
        let known = bucket.bounds(key);
        if position.ply <= book::LAST_PLY { known.and(self.book.bounds(key)) } else { known }
    }
}
