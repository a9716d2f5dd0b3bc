//! The computer players' portraits, which show how they feel about the game.

use cartwheel_sdk::kit::ui;
use cartwheel_sdk::prelude::*;

use crate::opponent::{Mood, Opponent};

const SIZE: i32 = 40;

/// What the player of a level is called.
pub fn name(level: Opponent) -> &'static str {
    match level {
        Opponent::Human => "Friend",
        Opponent::Easy => "Mei",
        Opponent::Medium => "Wen",
        Opponent::Hard => "Old Shi",
    }
}

/// Draws a computer level's portrait, centred on `x`.
pub fn draw(console: &Console, level: Opponent, mood: Mood, x: i32, y: i32) {
    let Console { gfx, sys, .. } = console;
    let Some(row) = Opponent::LEVELS.iter().position(|other| *other == level) else { return };
    let blinks = mood == Mood::Calm && (sys.frame() + 50 * row as u64) % 200 > 192;
    let column = match mood {
        Mood::Calm => i32::from(blinks),
        Mood::Thinking => 2,
        Mood::Sly => 3,
        Mood::Worried => 4,
        Mood::Glad => 5,
        Mood::Sad => 6,
    };
    let sink = match mood {
        Mood::Glad => (sys.frame() / 8 % 2) as i32,
        Mood::Sad => 2,
        _ => 0,
    };
    let backdrop = [color::GREEN - 1, color::ORANGE - 1, color::CYAN - 1][row];
    let left = x - SIZE / 2;
    ui::plate(console, left - 1, y, SIZE + 2, SIZE + 1, backdrop);
    gfx.clip(left, y, SIZE, SIZE + 1);
    let sheet = gfx.image_with("art/faces.png", ImageOptions::cell(SIZE, SIZE));
    gfx.sprite(sheet, 7 * row as i32 + column + 1, left, y + 1 + sink);
    gfx.reset_clip();
}
