//! Draws each screen. Nothing here changes the game.

mod faces;
mod pages;
mod stones;
mod table;

use cartwheel_sdk::prelude::*;

use crate::{Gomoku, Screen};
pub use pages::{CARDS, NAMES};
pub use table::result_menu;

pub fn draw(cart: &Gomoku, console: &Console) {
    let fades_in = matches!(cart.screen, Screen::Title | Screen::Playing);
    console.gfx.fade(if fades_in { 0.8 - cart.age.min(12) as f32 / 15.0 } else { 0.0 });
    match cart.screen {
        Screen::Title => pages::title(cart, console),
        Screen::Help => pages::help(cart, console),
        Screen::Records => pages::records(cart, console),
        Screen::Playing | Screen::Result => table::draw(cart, console),
    }
}

/// Plum petals that drift down and to the left, `time` frames after they began above the screen.
/// Each one's place follows from the time, so they need no state.
fn petals(Console { gfx, .. }: &Console, count: u64, time: u64) {
    for n in 0..count {
        let fallen = time * (5 + n % 4) / 12;
        let Some(y) = fallen.checked_sub(n * 37 % 120) else { continue };
        let sway = (time / 6 + n * 5) % 16;
        let x = (n * 97 + sway.min(16 - sway)) as i64 - fallen as i64 / 2;
        let (x, y) = (x.rem_euclid(WIDTH.into()), y % HEIGHT as u64);
        let (w, h) = if sway % 8 < 4 { (3, 2) } else { (2, 3) };
        gfx.rect_fill(x, y, w, h, color::RED);
        gfx.rect_fill(x, y, w - 1, h - 1, color::PURPLE + 1);
    }
}
