//! The fox, the chick and the robots, who stand on either side of the board.

use cartwheel_sdk::kit::ui;
use cartwheel_sdk::prelude::*;

use super::{NIGHT, ink};
use crate::board::{Outcome, Player};
use crate::game::Game;
use crate::opponent::Opponent;
use crate::{FANFARE_FRAME, LANDED_FRAME, Tally};

const SIZE: i32 = 32;
/// The top of a figure that stands on the pier.
const STANDING: i32 = 161;

/// The columns of the sheet. Its rows are the fox, then a figure for each opponent.
#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Calm,
    Blinking,
    Glad,
    Sad,
}

/// Draws whoever plays a colour, centred on `x`.
pub fn figure(console: &Console, player: Player, opponent: Opponent, mood: Mood, x: i32, y: i32) {
    let Console { gfx, sys, .. } = console;
    let blinks = mood == Mood::Calm && (sys.frame() + 70 * player as u64) % 190 > 182;
    let column = if blinks { Mood::Blinking } else { mood } as i32;
    let row = if player == Player::Red { 0 } else { 1 + opponent as i32 };
    let sheet = gfx.image_with("art/players.png", ImageOptions::cell(SIZE, SIZE));
    gfx.sprite(sheet, row * 4 + column + 1, x - SIZE / 2, y);
}

/// Draws both players, each under a sign with their name and games won.
pub fn draw(console: &Console, game: &Game, tally: Tally) {
    let Console { gfx, sys, .. } = console;
    for (player, x) in [(Player::Red, 21), (Player::Yellow, WIDTH - 21)] {
        let to_move = game.outcome.is_none() && game.board.turn() == player;
        let mood = match game.outcome {
            Some(Outcome::Won(winner, _)) if game.age >= LANDED_FRAME => {
                if winner == player {
                    Mood::Glad
                } else {
                    Mood::Sad
                }
            }
            _ => Mood::Calm,
        };
        let hop = match mood {
            Mood::Glad => [0, 4, 6, 7, 6, 4, 0, 0][game.age as usize / 4 % 8],
            _ => i32::from(to_move && game.age % 40 < 20),
        };
        figure(console, player, game.opponent, mood, x, STANDING - hop);

        let (fill, text) =
            if to_move || mood == Mood::Glad { (ink(player), NIGHT) } else { (NIGHT, ink(player)) };
        let label = TextOptions::CENTER.outline(NIGHT);
        gfx.text_with(sys.translate(name(game, player)), x, 104, color::WHITE, label);
        ui::plate(console, x - 16, 118, 32, 26, ink(player) - 1);
        ui::plate(console, x - 15, 119, 30, 24, fill);
        let just_won = mood == Mood::Glad && (FANFARE_FRAME..FANFARE_FRAME + 6).contains(&game.age);
        let uncounted = game.winner() == Some(player) && game.age < FANFARE_FRAME;
        let wins = tally.wins[player as usize] - u32::from(uncounted);
        gfx.text_with(wins, x, 119 - 2 * i32::from(just_won), text, TextOptions::CENTER.scale(2.0));
        if to_move {
            gfx.triangle_fill([(x - 5, 144), (x + 4, 144), (x, 149 + hop)], ink(player));
        }
    }
}

fn name(game: &Game, player: Player) -> &'static str {
    match (player, game.opponent) {
        (Player::Red, Opponent::Human) => "Red",
        (Player::Yellow, Opponent::Human) => "Yellow",
        (Player::Red, _) => "You",
        (Player::Yellow, level) => level.name(game.board.shape()),
    }
}
