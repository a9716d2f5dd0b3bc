//! The screen of a game: the board, a card for each player, and the result.

use cartwheel_sdk::Value;
use cartwheel_sdk::kit::{Menu, translate, ui};
use cartwheel_sdk::prelude::*;

use super::stones::{self, Stones};
use crate::board::{Outcome, Stone};
use crate::game::{Game, Settings};
use crate::menus::{self, STYLE};
use crate::opponent::Opponent;
use crate::{Gomoku, Screen, VERDICT_FRAME};

/// The centre of the column of cards.
const SIDE: i32 = 231;
/// The height of the result panel's heading.
const HEADING: i32 = 18;

pub fn draw(cart: &Gomoku, console: &Console) {
    let Console { gfx, rules, sys, .. } = console;
    let game = &cart.game;
    let opponent = Settings::read(console).opponent;
    let verdict = cart.screen == Screen::Result && cart.age >= VERDICT_FRAME;
    gfx.blit(gfx.image("art/mat.png"), 0, 0);
    stones::board(game, console);
    if let Some(Outcome::Won(_, row)) = &game.outcome {
        stones::winning_row(game, console, row, cart.age);
    }
    stones::played(game, console, verdict || rules.get("move_numbers"));
    card(cart, console, opponent, game.yours.other(), 3);
    card(cart, console, opponent, game.yours, 130);
    let outlined = TextOptions::CENTER.outline(STYLE.shadow);
    gfx.text_with(sys.translate("Stones"), SIDE, 90, STYLE.dim, outlined);
    gfx.text_with(game.board.stones().len(), SIDE, 103, STYLE.text, outlined);

    let hints: &[_] = if verdict {
        result(cart, console, opponent);
        &[("confirm", "Confirm")]
    } else if cart.screen == Screen::Playing {
        if rules.get("warnings") {
            stones::threats(game, console);
        }
        stones::cursor(game, console, !game.is_computer(game.board.turn(), opponent));
        &[("a", "Place"), ("b", "Undo"), ("pause", "Menu")]
    } else {
        &[]
    };
    ui::hints(console, hints, WIDTH / 2, 210, &STYLE);
}

/// A player's bowl, name and wins. The card of the player to move is bright, and has an arrow.
fn card(cart: &Gomoku, console: &Console, opponent: Opponent, stone: Stone, y: i32) {
    let Console { gfx, sys, .. } = console;
    let game = &cart.game;
    let to_move = game.outcome.is_none() && game.board.turn() == stone;
    let border = if to_move { color::YELLOW + 1 } else { color::RED - 1 };
    ui::panel(console, SIDE - 24, y, 48, 75, &ui::Style { border, ..STYLE });
    let second = stone != game.yours;
    let name = match (opponent, second) {
        (Opponent::Human, _) => {
            sys.translate(if stone == Stone::Black { "Black" } else { "White" })
        }
        (_, false) => sys.translate("You"),
        (level, true) => translate::name(console, &Value::Text(level.name().into())),
    };
    gfx.text_with(
        name,
        SIDE,
        y + 3,
        if to_move { STYLE.text } else { STYLE.dim },
        TextOptions::CENTER,
    );

    let stones = Stones::new(console, 11);
    let beat = sys.frame() / 12;
    for (dx, dy) in [(-5, 35), (5, 35), (-11, 38), (11, 38), (0, 38)] {
        stones.draw(console, stone, (SIDE + dx, y + dy));
    }
    gfx.blit(gfx.image("art/bowl.png"), SIDE - 19, y + 38);
    if to_move && game.is_computer(stone, opponent) {
        for dot in 0..3 {
            let lift = if beat % 3 == dot { 2 } else { 0 };
            gfx.rect_fill(SIDE - 7 + 6 * dot as i32, y + 22 - lift, 3, 3, color::YELLOW);
        }
    } else if to_move {
        let top = y + 19 + (beat / 2 % 2) as i32;
        gfx.triangle_fill([(SIDE - 4, top), (SIDE + 4, top), (SIDE, top + 4)], color::YELLOW);
    }
    let wins =
        translate::count(console, cart.wins[usize::from(second)] as usize, "{1} win", "{1} wins");
    gfx.text_with(wins, SIDE, y + 60, STYLE.dim, TextOptions::CENTER);
}

/// The result's menu, at the end of the board that is further from the winning row.
pub fn result_menu(game: &Game) -> Menu<'static> {
    let row_is_low = match &game.outcome {
        Some(Outcome::Won(_, row)) => row[0].1 + row[row.len() - 1].1 >= game.board.size(),
        _ => false,
    };
    Menu { y: if row_is_low { 6 + HEADING } else { 160 }, ..menus::RESULT }
}

fn result(cart: &Gomoku, console: &Console, opponent: Opponent) {
    let game = &cart.game;
    let menu = result_menu(&cart.game);
    let (verdict, happy) = match game.outcome {
        Some(Outcome::Won(Stone::Black, _)) if opponent == Opponent::Human => ("Black wins!", true),
        Some(Outcome::Won(_, _)) if opponent == Opponent::Human => ("White wins!", true),
        Some(Outcome::Won(winner, _)) if winner != game.yours => ("The computer wins", false),
        Some(Outcome::Won(..)) if cart.rank.is_some() => ("You win! Record #{1}", true),
        Some(Outcome::Won(..)) => ("You win!", true),
        _ => ("A draw", false),
    };
    if happy {
        super::petals(console, 40, u64::from(cart.age - VERDICT_FRAME) * 2);
    }
    let (left, top) = (menu.x - menu.width / 2 - 4, menu.y - HEADING);
    ui::panel(console, left, top, menu.width + 8, HEADING + menu.height() + 4, &STYLE);
    let verdict = translate::text(console, verdict, &[&cart.rank.unwrap_or(0)]);
    console.gfx.text_with(verdict, menu.x, top + 3, color::YELLOW + 1, TextOptions::CENTER);
    menu.draw(&cart.menu, console);
}
