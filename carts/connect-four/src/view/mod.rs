//! Drawing. Nothing here changes the game.

mod pages;
mod players;
mod puzzles;
mod rack;
mod review;
mod table;

use cartwheel_sdk::kit::{Menu, ui};
use cartwheel_sdk::prelude::*;

use crate::board::Player;
use crate::{ConnectFour, Screen, scatter};

const NIGHT: Color = color::BLUE - 2;
/// The top of the line of text on the front of the pier.
const CAPTION_Y: i32 = 197;

pub fn draw(cart: &ConnectFour, console: &Console) {
    harbour(console);
    match &cart.screen {
        Screen::Title => pages::title(&cart.menu, console),
        Screen::Help => pages::help(console),
        Screen::Table => table::draw(cart, console),
        Screen::Review(review) => review::draw(console, review, &cart.game),
        Screen::Picker(picker) => puzzles::picker(console, picker),
        Screen::Puzzle(attempt) => puzzles::graded(console, attempt),
        Screen::Daily(daily) => puzzles::daily(console, daily),
    }
}

/// The cells of `art/icons.png`.
#[derive(Clone, Copy)]
enum Icon {
    Jigsaw = 1,
    Medal,
    Crown,
    Lens,
    Star,
    Tick,
    Cross,
    Arrow,
}

fn icons(console: &Console) -> ImageId {
    console.gfx.image_with("art/icons.png", ImageOptions::cell(16, 16))
}

fn icon(console: &Console, icon: Icon, x: i32, y: i32) {
    console.gfx.sprite(icons(console), icon as i32, x, y);
}

/// The panel behind a menu.
fn menu_panel(console: &Console, menu: &Menu) {
    let left = menu.x - menu.width / 2;
    ui::panel(console, left - 4, menu.y - 4, menu.width + 8, menu.height() + 8, &menu.style);
}

/// The backdrop, with its stars twinkling and its sea glinting.
fn harbour(Console { gfx, sys, .. }: &Console) {
    gfx.blit(gfx.image("art/harbour.png"), 0, 0);
    for glint in 0..14 {
        let time = sys.frame() + glint * 37;
        let place = scatter(glint << 32 | (time / 140));
        let size = [0, 1, 2, 1, 0, 0, 0][(time % 140 / 20) as usize];
        let x = (place % 256) as i32;
        let depth = (place >> 8 & 0xFFFF) as i32;
        if size > 0 && glint % 2 == 0 {
            let y = 6 + depth % 80;
            gfx.line(x + 1 - size, y, x - 1 + size, y, color::BLUE + 1);
            gfx.line(x, y + 1 - size, x, y - 1 + size, color::BLUE + 1);
        } else if size > 0 {
            gfx.rect_fill(x - 2 * size, 156 + depth % 22, 4 * size, 1, color::BLUE - 1);
        }
    }
}

fn caption(console: &Console, text: &str, color: Color) {
    console.gfx.text_with(text, WIDTH / 2, CAPTION_Y, color, TextOptions::CENTER);
}

/// A player's colour, light enough for text.
fn ink(player: Player) -> Color {
    if player == Player::Red { color::RED + 1 } else { color::YELLOW }
}

/// 0, 1, 0, -1 and round again, a step every `pace` frames.
fn wobble(frame: u64, pace: u64) -> i32 {
    [0, 1, 0, -1][(frame / pace % 4) as usize]
}
