//! The game on its table: the board, the analysis, the caption and the ending.

use cartwheel_sdk::kit::{Style, translate, ui};
use cartwheel_sdk::prelude::*;

use super::players::{self, Sign};
use super::rack::{Piece, Rack};
use super::{CAPTION_Y, NIGHT, caption, ink, wobble};
use crate::board::{Cell, Disc, Outcome, Player};
use crate::game::{Game, Notice};
use crate::layout::{FLOOR, Layout};
use crate::menus::{REVIEW, STYLE};
use crate::opponent::Opponent;
use crate::opponent::exact::{Ending, Verdict};
use crate::{ConnectFour, FANFARE_FRAME, LANDED_FRAME, LINK_FRAMES, scatter};

pub fn draw(cart: &ConnectFour, console: &Console) {
    let game = &cart.game;
    let rack = Rack::new(console, Layout::of(game.board.shape()));
    let persons_turn = game.outcome.is_none() && !game.is_computer(game.board.turn());
    let signs = [Player::Red, Player::Yellow].map(|player| {
        // A win is counted when the jingle plays.
        let uncounted = game.winner() == Some(player) && game.age < FANFARE_FRAME;
        let number = cart.tally().wins[player as usize] - u32::from(uncounted);
        Sign { label: players::name(game, player), number }
    });
    players::draw(console, game, signs, game.winner().filter(|_| game.age >= LANDED_FRAME));
    board(console, game, &rack, persons_turn.then_some(game.cursor.column));
    if game.outcome.is_some() {
        ending(console, game, rack.layout, headline(game));
    }

    let (text, color) = status(console, cart);
    if cart.can_review() {
        console.gfx.text_with(text, REVIEW.x / 2, CAPTION_Y, color, TextOptions::CENTER);
        REVIEW.draw(console, &Style { border: color::YELLOW - 1, ..STYLE });
    } else {
        caption(console, &text, color);
    }
    if let Some(bar) = cart.bar() {
        bar.draw(console);
    }
}

/// The board with its discs, at rest and in flight. `cursor` is the column that a person is over.
pub fn board(console: &Console, game: &Game, rack: &Rack, cursor: Option<i32>) {
    if game.motion.jolt > 0 && !console.sys.reduced_flashing() {
        console.gfx.camera(0, -1);
    }
    rack.back();
    discs(console, game, rack, cursor);
    rack.front(cursor);
    for &cell in lit_cells(game) {
        rack.piece(Piece::Ring, cell, 0.0);
    }
    plinth(console, game, rack.layout, cursor);
    console.gfx.reset_camera();
}

/// As much of the winning line as has lit up.
fn lit_cells(game: &Game) -> &[Cell] {
    match (&game.outcome, game.age.checked_sub(LANDED_FRAME)) {
        (Some(Outcome::Won(_, cells)), Some(since)) => {
            &cells[..cells.len().min(1 + (since / LINK_FRAMES) as usize)]
        }
        _ => &[],
    }
}

fn discs(console: &Console, game: &Game, rack: &Rack, cursor: Option<i32>) {
    let lit = lit_cells(game);
    let layout = rack.layout;
    let gleam =
        (!console.sys.reduced_flashing()).then_some(game.age as usize / 6 % (lit.len() + 4));
    console.gfx.clip(0, 0, WIDTH, FLOOR);
    if let Some(cell) = cursor.and_then(|column| game.board.landing(column)) {
        rack.piece(Piece::Ghost(game.board.turn()), cell, 0.0);
    }
    let at_rest = |disc: &Disc| !game.motion.is_falling(disc.cell);
    for Disc { cell, player } in game.board.discs().filter(at_rest) {
        let piece = match lit.iter().position(|&lit| lit == cell) {
            Some(place) if Some(place) == gleam => Piece::Lit(player),
            None if !lit.is_empty() && game.age >= FANFARE_FRAME => Piece::Dimmed(player),
            _ => Piece::Disc(player),
        };
        rack.piece(piece, cell, 0.0);
    }
    for flight in &game.motion.flights {
        rack.piece(Piece::Disc(flight.disc.player), flight.disc.cell, flight.height);
    }
    if game.outcome.is_none() {
        if let Some(latest) = game.board.discs().last().filter(at_rest) {
            rack.piece(Piece::Pip, latest.cell, 0.0);
        }
        let shake = match game.notice {
            Some((Notice::ColumnFull, age @ ..16)) => 2 * wobble(age.into(), 2),
            _ => 0,
        };
        // The next disc comes down from the sky once the last is clear of it.
        let arriving = 12_u32.saturating_sub(game.age).pow(2) as i32;
        let x = layout.left + (game.hover * layout.cell as f32) as i32 + shake;
        let y = layout.top() - layout.cell - 2 - arriving + wobble(game.age.into(), 14).min(0);
        rack.piece_at(Piece::Disc(game.board.turn()), x, y);
    }
    console.gfx.reset_clip();
}

/// Under each column, its number or the analysis of it.
fn plinth(console: &Console, game: &Game, layout: Layout, cursor: Option<i32>) {
    let gfx = console.gfx;
    for column in 0..layout.shape.width {
        let left = layout.corner((column, 0)).0;
        let middle = left + layout.cell / 2;
        if let Some(verdict) = game.analysis.verdict(column) {
            tag(console, verdict, left, FLOOR);
        } else if !game.analysis.is_running() {
            let color = if cursor == Some(column) { color::YELLOW } else { color::BLUE + 1 };
            gfx.text_with(column + 1, middle, FLOOR, color, TextOptions::CENTER);
        } else if game.board.landing(column).is_some() {
            for dot in 0..3 {
                let lift = i32::from(game.age as i32 / 10 % 4 == dot);
                gfx.rect_fill(middle - 5 + 4 * dot, FLOOR + 5 - lift, 2, 2, color::BLUE + 1);
            }
        }
    }
}

/// A verdict, 24 pixels wide: an arrow up for a win, down for a loss or bars for a draw.
pub fn tag(console: &Console, Verdict { ending, moves }: Verdict, x: i32, y: i32) {
    let gfx = console.gfx;
    let (fill, text) = match ending {
        Ending::Win => (color::GREEN + 1, NIGHT),
        Ending::Draw => (color::GREY, NIGHT),
        Ending::Loss => (color::RED - 1, color::WHITE),
    };
    ui::plate(console, x + 1, y, 23, 12, fill);
    let rows = match ending {
        Ending::Win => [1, 1, 3, 3, 5, 5],
        Ending::Draw => [0, 5, 0, 0, 5, 0],
        Ending::Loss => [5, 5, 3, 3, 1, 1],
    };
    for (y, width) in (y + 3..).zip(rows) {
        gfx.rect_fill(x + 6 - width / 2, y, width, 1, text);
    }
    gfx.text_with(moves, x + 16, y, text, TextOptions::CENTER);
}

/// The game's notice, while it has one.
pub fn notice(console: &Console, game: &Game) -> Option<String> {
    let plain = |text| console.sys.translate(text);
    Some(match game.notice?.0 {
        Notice::ColumnFull => plain("That column is full"),
        Notice::NotAllowed => plain("Not in that column"),
        Notice::NothingToUndo => plain("Nothing to undo"),
        Notice::NoAnalysis => plain("Analysis needs the standard 7×6 board"),
        Notice::BadOpening(number) => {
            translate::text(console, "Move {1} of the opening cannot be played", &[&number])
        }
    })
}

fn status(console: &Console, cart: &ConnectFour) -> (String, Color) {
    let game = &cart.game;
    let turn = cart.game.board.turn();
    let plain = |text| console.sys.translate(text);
    if let Some(text) = notice(console, game) {
        return (text, color::WHITE);
    }
    let text = match (&game.outcome, game.analysis.verdict(game.cursor.column)) {
        (Some(_), _) if game.age < FANFARE_FRAME => String::new(),
        (Some(_), _) => {
            let crate::Tally { wins: [red, yellow], draws } = cart.tally();
            let text =
                if draws == 0 { "Match: {1} to {2}" } else { "Match: {1} to {2}, {3} drawn" };
            return (translate::text(console, text, &[&red, &yellow, &draws]), color::WHITE);
        }
        (None, Some(Verdict { ending, moves })) => {
            let (one, many) = match ending {
                Ending::Win => ("This column wins at once", "This column wins in {1} moves"),
                Ending::Draw => ("This column draws at once", "This column draws in {1} moves"),
                Ending::Loss => ("This column loses at once", "This column loses in {1} moves"),
            };
            translate::count(console, moves as usize, one, many)
        }
        _ if game.is_computer(turn) => plain("Thinking..."),
        _ if game.opponent != Opponent::Human => plain("Your turn"),
        _ => plain(if turn == Player::Red { "Red's turn" } else { "Yellow's turn" }),
    };
    (text, ink(turn))
}

fn headline(game: &Game) -> &'static str {
    match (game.winner(), game.opponent) {
        (None, _) => "A draw",
        (Some(Player::Red), Opponent::Human) => "Red wins!",
        (Some(Player::Yellow), Opponent::Human) => "Yellow wins!",
        (Some(Player::Red), _) => "You win!",
        (Some(Player::Yellow), _) => "The computer wins",
    }
}

/// The banner, which drops into the hover row, and confetti if a person has won.
pub fn ending(console: &Console, game: &Game, layout: Layout, headline: &str) {
    let Console { gfx, sys, .. } = console;
    let Some(since) = game.age.checked_sub(LANDED_FRAME) else { return };
    let color = game.winner().map_or(color::WHITE, ink);
    if game.winner().is_some_and(|winner| !game.is_computer(winner)) {
        confetti(console, game.age.saturating_sub(FANFARE_FRAME));
    }
    let headline = sys.translate(headline);
    let half = gfx.text_size(&headline).0 / 2 + 30;
    let (left, right) = (WIDTH / 2 - half, WIDTH / 2 + half);
    let y = (layout.top() - 32).max(1) - 10_u32.saturating_sub(since).pow(2) as i32;
    ui::panel(console, left, y, 2 * half, 20, &Style { fill: color, border: color - 1, ..STYLE });
    gfx.text_with(headline, WIDTH / 2, y + 4, NIGHT, TextOptions::CENTER);
    let small = Rack::new(console, Layout { cell: 16, ..layout });
    for (x, player) in [(left + 2, Player::Red), (right - 22, Player::Yellow)] {
        ui::plate(console, x, y + 2, 20, 16, NIGHT);
        small.piece_at(Piece::Disc(game.winner().unwrap_or(player)), x + 2, y + 2);
    }
}

fn confetti(Console { gfx, .. }: &Console, age: u32) {
    const COLORS: [Color; 5] =
        [color::RED + 1, color::YELLOW, color::CYAN + 1, color::GREEN + 1, color::PURPLE + 1];
    for piece in 0..70 {
        let [x, delay, speed, phase, ..] = scatter(piece).to_le_bytes().map(i32::from);
        let time = age.min(1000) as i32;
        let y = time * (256 + speed) / 300 - 4 - delay / 2;
        if y < CAPTION_Y - 4 {
            let turn = wobble((time + phase) as u64, 7);
            gfx.rect_fill(x + turn, y, 3 - turn.abs(), 2 + turn.abs(), COLORS[piece as usize % 5]);
        }
    }
}
