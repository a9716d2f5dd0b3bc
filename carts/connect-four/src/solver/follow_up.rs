//! Scores proved without search, by a strategy that answers every move with a fixed reply.
//!
//! The player who has just moved, the *follower*, pairs up the empty cells and takes the partner
//! of whichever cell the *leader* takes. Most pairs are one cell above another, so the follower is
//! sure of the upper one; the playable cells left over are paired with each other. These are the
//! Claimeven and Baseinverse rules of Victor Allis's 1988 thesis.

use super::position::{BOARD, BOTTOM, EVEN_ROWS, ODD_ROWS, Position, column_cells, has_four};

/// A score of at least `target` that the player who has just moved is sure of, if pairing shows one.
#[inline(always)]
pub(super) fn proves(position: &Position, target: i32) -> Option<i32> {
    if position.ply & 1 == 0 {
        return with_claims(position, EVEN_ROWS, target);
    }
    // An odd number of cells is left. They only pair up if the game must end below the top of one
    // column, at a threat in an odd row.
    let mut threats = position.their_threats & ODD_ROWS & !position.playable();
    while threats != 0 {
        let column = column_cells(threats.trailing_zeros() as usize / 8);
        if let Some(score) = with_claims(position, EVEN_ROWS ^ column, target) {
            return Some(score);
        }
        threats &= !column;
    }
    None
}

/// Tries the pairing whose upper cells are `rows`.
#[inline(always)]
fn with_claims(position: &Position, rows: u64, target: i32) -> Option<i32> {
    let empty = BOARD & !position.filled;
    let loose = position.playable() & rows;
    let claimed = empty & rows & !loose;
    let winning = position.their_threats & claimed;
    if winning == 0 && target > 1 {
        return None;
    }
    let unreachable = above(winning);
    let leader = position.mine | (empty & !rows & !unreachable);
    if has_four(leader) {
        return None;
    }
    let score = if winning != 0 {
        // At the latest, the follower wins with only the unreachable cells left.
        unreachable.count_ones() as i32 / 2 + 1
    } else {
        i32::from(has_four((position.mine ^ position.filled) | claimed))
    };
    (score >= target && pairs_hold(&[leader], loose)).then_some(score)
}

/// Whether the `loose` cells, six at most, can be paired so that the leader makes no four with one
/// of each pair. `hands` are the sets of cells, each with no four, that the pairs so far allow.
///
/// The leader picks the order of play, so one pairing has to hold for all the hands.
fn pairs_hold(hands: &[u64], loose: u64) -> bool {
    if hands.iter().all(|hand| !has_four(hand | loose)) {
        return true;
    }
    let first = loose & loose.wrapping_neg();
    let mut partners = loose ^ first;
    while partners != 0 {
        let second = partners & partners.wrapping_neg();
        partners ^= second;
        let mut grown = [0; 8];
        let grown = &mut grown[..2 * hands.len()];
        for (both, hand) in grown.chunks_exact_mut(2).zip(hands) {
            both.copy_from_slice(&[hand | first, hand | second]);
        }
        if !grown.iter().any(|&hand| has_four(hand)) && pairs_hold(grown, loose ^ first ^ second) {
            return true;
        }
    }
    false
}

/// Every cell that has one of `cells` somewhere under it.
#[inline(always)]
fn above(cells: u64) -> u64 {
    let stops = cells | (BOTTOM << 6);
    !(stops ^ (stops - BOTTOM)) & BOARD
}
