//! The fox, the chick and the robots, who stand on either side of the board.

use cartwheel_sdk::kit::ui;
use cartwheel_sdk::prelude::*;

use super::{NIGHT, ink};
use crate::FANFARE_FRAME;
use crate::board::Player;
use crate::game::Game;
use crate::opponent::Opponent;

const SIZE: i32 = 32;
/// The top of a figure that stands on the pier.
pub const STANDING: i32 = 161;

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

/// What stands above a player: a number, under a label in English.
#[derive(Clone, Copy)]
pub struct Sign {
    pub label: &'static str,
    pub number: u32,
}

/// The middle of a player's side of the screen.
pub fn centre(player: Player) -> i32 {
    if player == Player::Red { 21 } else { WIDTH - 21 }
}

/// How high a glad player is, so many frames into jumping.
pub fn hop(age: u32) -> i32 {
    [0, 4, 6, 7, 6, 4, 0, 0][age as usize / 4 % 8]
}

/// Draws both players under their signs. If one is `glad`, the other is sad.
pub fn draw(console: &Console, game: &Game, signs: [Sign; 2], glad: Option<Player>) {
    for player in [Player::Red, Player::Yellow] {
        let x = centre(player);
        let to_move = glad.is_none() && game.outcome.is_none() && game.board.turn() == player;
        let (mood, height) = match glad {
            Some(glad) if glad == player => (Mood::Glad, hop(game.age)),
            Some(_) => (Mood::Sad, 0),
            None => (Mood::Calm, i32::from(to_move && game.age % 40 < 20)),
        };
        figure(console, player, game.opponent, mood, x, STANDING - height);
        let just_won = mood == Mood::Glad && (FANFARE_FRAME..FANFARE_FRAME + 6).contains(&game.age);
        let is_lit = to_move || mood == Mood::Glad;
        sign(console, player, signs[player as usize], is_lit, -2 * i32::from(just_won));
        if to_move {
            console.gfx.triangle_fill([(x - 5, 144), (x + 4, 144), (x, 149 + height)], ink(player));
        }
    }
}

/// Draws a player's sign, `drop` pixels below its usual place.
pub fn sign(console: &Console, player: Player, sign: Sign, is_lit: bool, drop: i32) {
    let Console { gfx, sys, .. } = console;
    let x = centre(player);
    let top = 118 + drop;
    let (fill, text) = if is_lit { (ink(player), NIGHT) } else { (NIGHT, ink(player)) };
    let outlined = TextOptions::CENTER.outline(NIGHT);
    gfx.text_with(sys.translate(sign.label), x, top - 14, color::WHITE, outlined);
    ui::plate(console, x - 16, top, 32, 26, ink(player) - 1);
    ui::plate(console, x - 15, top + 1, 30, 24, fill);
    gfx.text_with(sign.number, x, top + 1, text, TextOptions::CENTER.scale(2.0));
}

pub fn name(game: &Game, player: Player) -> &'static str {
    match (player, game.opponent) {
        (Player::Red, Opponent::Human) => "Red",
        (Player::Yellow, Opponent::Human) => "Yellow",
        (Player::Red, _) => "You",
        (Player::Yellow, level) => level.name(game.board.shape()),
    }
}
