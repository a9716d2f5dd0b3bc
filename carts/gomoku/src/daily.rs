//! The daily game: everybody plays black against one level, from the same opening.

use cartwheel_sdk::prelude::*;

use crate::board::{Board, Point};
use crate::opponent::Opponent;

pub const OPPONENT: Opponent = Opponent::Medium;
const OPENING_STONES: usize = 6;
/// How far from the centre the opening's stones may lie.
const REACH: i32 = 3;

/// Scatters the day's stones round the centre. No two of a colour are in line, so neither side
/// starts with an attack.
pub fn open(Console { random, .. }: &Console, board: &mut Board) {
    let centre = board.size() / 2;
    let near_centre = || centre + random.between(-REACH, REACH);
    while board.stones().len() < OPENING_STONES {
        let point = (near_centre(), near_centre());
        let mut own = board.stones().iter().filter(|(_, stone)| *stone == board.turn());
        if !own.any(|&(other, _)| are_in_line(point, other)) {
            board.play(point);
        }
    }
}

fn are_in_line(a: Point, b: Point) -> bool {
    let across = a.0.abs_diff(b.0);
    let down = a.1.abs_diff(b.1);
    across == 0 || down == 0 || across == down
}
