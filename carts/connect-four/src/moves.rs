//! The kinds of move. To add one, add an entry to the list: its button, hint, animation and undo
//! follow from that.

use cartwheel_sdk::Button;

use crate::board::Player;

/// A disc in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub player: Player,
    /// How many moves came before the one that played it. No two have the same.
    pub number: usize,
}

/// Something that a player can do to a column, as their turn.
pub struct MoveKind {
    /// What the hint under the board calls it.
    pub name: &'static str,
    pub button: Button,
    /// Changes the column, which runs from the bottom up, and says whether the move is allowed. The
    /// piece is the player's next disc. A move that overfills the column is refused.
    pub play: fn(&mut Vec<Piece>, Piece) -> bool,
}

/// The place in [`KINDS`] of the usual move, which is the only one that the computer makes.
pub const DROP: usize = 0;

pub const KINDS: &[MoveKind] = &[
    MoveKind {
        name: "Drop",
        button: Button::A,
        play: |column, piece| {
            column.push(piece);
            true
        },
    },
    // A game remembers its moves by their places here, so new kinds go last.
];
