//! A move under consideration, and the order in which moves are tried.

use super::position::{BOTTOM, EVEN_ROWS, ODD_ROWS, Position};
use super::table::Bounds;

/// Promise by column. The least outweighs the one penalty, so that every promise is positive.
const CENTRALITY: [i16; 8] = [50, 56, 62, 68, 62, 56, 50, 0];

/// A move that does not lose at once, with what has been worked out about the position after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    pub cell: u64,
    /// The mover's threats afterwards.
    pub threats: u64,
    /// The opponent's safe answers.
    pub replies: u64,
}

impl Move {
    #[inline(always)]
    pub fn played(self, from: &Position) -> Position {
        Position {
            mine: from.mine ^ from.filled,
            filled: from.filled | self.cell,
            my_threats: from.their_threats & !self.cell,
            their_threats: self.threats,
            ply: from.ply + 1,
        }
    }

    /// How likely the move is to settle the search cheaply, given what is `known` of the position
    /// after it. The weights change the speed and never the answer.
    #[inline(always)]
    pub fn promise(self, from: &Position, known: Bounds) -> i16 {
        let worth = |weight: i16, holds: bool| weight * i16::from(holds);
        let my_rows = if from.ply & 1 == 0 { ODD_ROWS } else { EVEN_ROWS };
        let playable = (from.filled | self.cell) + BOTTOM;
        // A threat just above one of the opponent's is never reached.
        let live = self.threats & !(from.their_threats << 1);
        let fresh = live & !from.my_threats;
        let second = fresh & fresh.wrapping_sub(1);

        let new_threats = worth(18, fresh != 0)
            + worth(18, second != 0)
            + worth(18, second & second.wrapping_sub(1) != 0);
        let forcing = worth(18, fresh & playable != 0);
        let lasting = worth(2, fresh & my_rows & !playable != 0);
        let stacked = worth(20, fresh & ((live << 1) | (live >> 1)) != 0);
        let spends_a_threat = worth(-40, from.my_threats & (self.cell << 1) != 0);
        let explored = worth(12, known.upper != Bounds::UNKNOWN.upper)
            + worth(6, known.lower != Bounds::UNKNOWN.lower);
        let central = CENTRALITY[self.cell.trailing_zeros() as usize >> 3 & 7];
        central + new_threats + forcing + lasting + stacked + spends_a_threat + explored
    }
}
