//! The screen of a game: the board, a card for each player, and the result.

use cartwheel_sdk::kit::{Menu, translate, ui};
use cartwheel_sdk::prelude::*;

use super::faces;
use super::stones::{self, Stones};
use crate::board::{Outcome, Stone};
use crate::game::{Game, Settings};
use crate::layout::point_name;
use crate::menus::{self, STYLE};
use crate::opponent::Opponent;
use crate::opponent::advice::{Advice, Reason};
use crate::{Gomoku, Screen, VERDICT_FRAME};

/// The centre of the column of cards.
const SIDE: i32 = 231;
/// The top of the line of text under the board.
const BOTTOM_ROW: i32 = 210;
/// The height of the result panel's heading.
const HEADING: i32 = 18;

pub fn draw(cart: &Gomoku, console: &Console) {
    let Console { gfx, rules, .. } = console;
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
    move_and_point(game, console);

    if verdict {
        result(cart, console, opponent);
        ui::hints(console, &[("confirm", "Confirm")], WIDTH / 2, BOTTOM_ROW, &STYLE);
    } else if cart.screen == Screen::Playing {
        if rules.get("warnings") {
            stones::threats(game, console);
        }
        stones::cursor(game, console, !game.is_computer(game.board.turn(), opponent));
        menus::HINT.draw(console, &STYLE);
        if game.wants_hint {
            hint(game, console);
        } else {
            let hints = [("a", "Place"), ("b", "Undo"), ("pause", "Menu")];
            ui::hints(console, &hints, WIDTH / 2, BOTTOM_ROW, &STYLE);
        }
    }
}

/// Between the cards: the number of the move, and the name of the point under the cursor.
fn move_and_point(game: &Game, console: &Console) {
    let outlined = TextOptions::CENTER.outline(STYLE.shadow);
    let is_playing = game.outcome.is_none();
    let number = game.board.stones().len() + usize::from(is_playing);
    let text = translate::text(console, "Move {1}", &[&number]);
    console.gfx.text_with(text, SIDE, 81, STYLE.dim, outlined);
    if is_playing && console.rules.get("coordinates") {
        let point = point_name((game.cursor.column, game.cursor.row), game.board.size());
        console.gfx.text_with(point, SIDE, 94, STYLE.text, outlined);
    }
}

/// Marks the suggested point, and says why under the board.
fn hint(game: &Game, console: &Console) {
    let mut text = console.sys.translate("Looking for a good move...");
    if let Some(Advice { point, reason }) = game.advice {
        stones::hint(game, console, point);
        let why = match reason {
            Reason::Wins => "{1} wins the game",
            Reason::BlocksFour => "{1} blocks the four",
            Reason::ForcesWin => "{1} forces a win: keep making fours",
            Reason::BlocksThree => "{1} stops the open three",
            Reason::MakesFour => "{1} makes a four, which must be blocked",
            Reason::MakesThree => "{1} makes an open three",
            Reason::Builds => "{1} looks strongest",
        };
        text = translate::text(console, why, &[&point_name(point, game.board.size())]);
    }
    console.gfx.text_with(text, WIDTH / 2, BOTTOM_ROW, color::GREEN + 1, TextOptions::CENTER);
}

/// A player's name and wins, with a face or a bowl. The card of the player to move is bright.
fn card(cart: &Gomoku, console: &Console, opponent: Opponent, stone: Stone, y: i32) {
    let Console { gfx, sys, .. } = console;
    let game = &cart.game;
    let to_move = game.outcome.is_none() && game.board.turn() == stone;
    let border = if to_move { color::YELLOW + 1 } else { color::RED - 1 };
    ui::panel(console, SIDE - 24, y, 48, 75, &ui::Style { border, ..STYLE });
    let second = stone != game.yours;
    let name = match (opponent, second) {
        (Opponent::Human, _) if stone == Stone::Black => "Black",
        (Opponent::Human, _) => "White",
        (_, false) => "You",
        (level, true) => faces::name(level),
    };
    let ink = if to_move { STYLE.text } else { STYLE.dim };
    gfx.text_with(sys.translate(name), SIDE, y + 3, ink, TextOptions::CENTER);

    if game.is_computer(stone, opponent) {
        faces::draw(console, opponent, game.mood(), SIDE, y + 17);
        // The stone is raised and lowered while its player thinks.
        let lift = if to_move { [0, 1, 2, 1][sys.frame() as usize / 8 % 4] } else { 0 };
        Stones::new(console, 11).draw(console, stone, (SIDE - 16, y + 53 - 2 * lift));
    } else {
        bowl(console, stone, to_move, y);
    }
    let wins =
        translate::count(console, cart.wins[usize::from(second)] as usize, "{1} win", "{1} wins");
    gfx.text_with(wins, SIDE, y + 60, STYLE.dim, TextOptions::CENTER);
}

/// A person's stones, under an arrow if it is their turn.
fn bowl(console: &Console, stone: Stone, to_move: bool, y: i32) {
    let Console { gfx, sys, .. } = console;
    let stones = Stones::new(console, 11);
    for (dx, dy) in [(-5, 35), (5, 35), (-11, 38), (11, 38), (0, 38)] {
        stones.draw(console, stone, (SIDE + dx, y + dy));
    }
    gfx.blit(gfx.image("art/bowl.png"), SIDE - 19, y + 38);
    if to_move {
        let top = y + 19 + (sys.frame() / 24 % 2) as i32;
        gfx.triangle_fill([(SIDE - 4, top), (SIDE + 4, top), (SIDE, top + 4)], color::YELLOW);
    }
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
        Some(Outcome::Won(winner, _)) if winner != game.yours => ("{2} wins", false),
        Some(Outcome::Won(..)) if cart.rank.is_some() => ("You win! Record #{1}", true),
        Some(Outcome::Won(..)) => ("You win!", true),
        _ => ("A draw", false),
    };
    if happy {
        super::petals(console, 40, u64::from(cart.age - VERDICT_FRAME) * 2);
    }
    let (left, top) = (menu.x - menu.width / 2 - 4, menu.y - HEADING);
    ui::panel(console, left, top, menu.width + 8, HEADING + menu.height() + 4, &STYLE);
    let name = console.sys.translate(faces::name(opponent));
    let verdict = translate::text(console, verdict, &[&cart.rank.unwrap_or(0), &name]);
    console.gfx.text_with(verdict, menu.x, top + 3, color::YELLOW + 1, TextOptions::CENTER);
    menu.draw(&cart.menu, console);
}
