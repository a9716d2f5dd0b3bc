//! The review: a graph of the game above the board, and a sentence on the move that is shown.

use cartwheel_sdk::kit::{translate, ui};
use cartwheel_sdk::prelude::*;

use super::players::{self, Mood, Sign};
use super::rack::{Piece, Rack};
use super::{Icon, NIGHT, caption, icon, ink};
use crate::board::{Outcome, Player};
use crate::game::Game;
use crate::layout::{FLOOR, Layout};
use crate::menus::{self, STYLE};
use crate::opponent::exact::{Ending, Verdict};
use crate::review::Review;
use crate::review::assess::{Assessment, Flaw, Outlook};

/// An estimate closer to zero than this is called level.
const LEVEL: i32 = 20;

pub fn draw(console: &Console, review: &Review, game: &Game) {
    let assessment = review.assessments[review.shown];
    let mover = review.board.player_after(review.shown);
    graph(console, review);
    board(console, review);
    sides(console, review, game);
    let (text, color) = match assessment {
        None => (console.sys.translate("Working this move out..."), STYLE.dim),
        Some(it) if it.flaw().is_some() => (criticism(console, it), color::WHITE),
        Some(it) => (standing(console, it, mover), ink(leader(it.played, mover))),
    };
    caption(console, &text, color);
    Review::bar().draw(console);
}

/// A bar for each move: up if it leaves red ahead, and down for yellow. An estimate is hollow.
fn graph(console: &Console, review: &Review) {
    let gfx = console.gfx;
    let area = review.graph();
    let (width, height) = area.cell;
    let middle = area.y + height / 2;
    let turning_point = review.turning_point();
    ui::panel(console, 8, 1, 240, area.y + height + 2, &STYLE);
    if area.y > ui::ROW {
        let text = summary(console, review, turning_point);
        gfx.text_with(text, WIDTH / 2, 3, STYLE.accent, TextOptions::CENTER);
    }
    gfx.rect_fill(
        area.corner(review.shown as i32, 0).0 - 1,
        area.y,
        width + 1,
        height,
        color::BLUE,
    );
    gfx.rect_fill(area.x, middle, width * area.columns - 1, 1, color::GREY);

    for (number, assessment) in review.assessments.iter().enumerate() {
        let x = area.corner(number as i32, 0).0;
        let Some(Assessment { played, .. }) = *assessment else {
            gfx.dither(0.25);
            gfx.rect_fill(x, middle - 3, width - 1, 7, color::GREY);
            gfx.dither(1.0);
            continue;
        };
        let length = (played.advantage().abs() * (height / 2 - 1) + 99) / 100;
        let (top, color) = match leader(played, review.board.player_after(number)) {
            Player::Red => (middle - length, color::RED),
            Player::Yellow => (middle + 1, color::YELLOW),
        };
        if played.ending().is_some() {
            gfx.rect_fill(x, top, width - 1, length, color);
        } else {
            gfx.rect(x, top, width - 1, length, color);
        }
    }

    // The marks come last, as they may be wider than a bar. Each is on its player's side.
    for number in 0..review.assessments.len() {
        let x = area.corner(number as i32, 0).0 + (width - 1) / 2;
        let is_red = review.board.player_after(number) == Player::Red;
        let y = if is_red { area.y } else { area.y + height - 7 };
        match review.flaw(number) {
            Some(flaw) if width >= 4 => flaw_badge(console, flaw, x, y),
            // In a very long game, badges would hide the bars and each other.
            Some(flaw) => gfx.rect_fill(x, if is_red { y } else { y + 5 }, 2, 2, flaw_sign(flaw).1),
            None => {}
        }
        if turning_point == Some(number) {
            gfx.polygon_fill(
                &[(x - 3, middle), (x, middle - 3), (x + 3, middle), (x, middle + 3)],
                color::WHITE,
            );
        }
    }
}

/// The sign that chess players write after such a move, and its colour.
fn flaw_sign(flaw: Flaw) -> (&'static str, Color) {
    match flaw {
        Flaw::Blunder => ("??", color::WHITE),
        Flaw::MissedWin => ("?", color::ORANGE + 1),
        Flaw::Doubtful => ("?!", color::BLUE + 1),
    }
}

/// That sign in the graph, centred on `x`.
fn flaw_badge(console: &Console, flaw: Flaw, x: i32, y: i32) {
    let (text, fill) = flaw_sign(flaw);
    let half = 2 * text.len() as i32;
    ui::plate(console, x - half - 1, y - 1, 2 * half + 3, 9, NIGHT);
    console.gfx.rect_fill(x - half, y, 2 * half + 1, 7, fill);
    console.gfx.text_with(text, x - half + 1, y + 1, NIGHT, TextOptions::LEFT.font(Font::Small));
}

/// The position after the move, with that disc ringed and an arrow where a better one would be.
fn board(console: &Console, review: &Review) {
    let board = review.board_after(review.shown + 1);
    let rack = Rack::new(console, Layout::for_review(board.shape()));
    let better = review.assessments[review.shown].filter(Assessment::has_better_move);
    let better = better.and_then(|it| board.landing(it.best_column));
    let Some(played) = board.discs().last() else { return };

    rack.back();
    for disc in board.discs() {
        rack.piece(Piece::Disc(disc.player), disc.cell, 0.0);
    }
    rack.front(better.map(|(column, _)| column));
    rack.piece(Piece::Ring, played.cell, 0.0);
    if let Some(Outcome::Won(_, cells)) = board.outcome() {
        for cell in cells {
            rack.piece(Piece::Ring, cell, 0.0);
        }
    }
    let half = rack.layout.cell / 2;
    let (x, y) = rack.layout.corner(played.cell);
    match review.flaw(review.shown).map(flaw_sign) {
        Some((text, color)) => {
            let outlined = TextOptions::CENTER.outline(NIGHT);
            console.gfx.text_with(text, x + half, y + half - 6, color, outlined);
        }
        None => rack.piece(Piece::Pip, played.cell, 0.0),
    }
    if let Some(cell) = better {
        let (x, y) = rack.layout.corner(cell);
        icon(console, Icon::Arrow, x + half - 8, y + half - 8);
    }
    for column in 0..board.shape().width {
        let is_better = better.is_some_and(|cell| cell.0 == column);
        let color = if is_better { color::GREEN + 1 } else { color::BLUE + 1 };
        let x = rack.layout.corner((column, 0)).0 + half;
        console.gfx.text_with(column + 1, x, FLOOR, color, TextOptions::CENTER);
    }
}

/// The move's number, how sure its assessment is, the buttons that step, and each player's errors.
fn sides(console: &Console, review: &Review, game: &Game) {
    let Console { gfx, sys, .. } = console;
    let assessment = review.assessments[review.shown];
    let outlined = TextOptions::CENTER.outline(NIGHT);
    let number = translate::text(console, "Move {1}", &[&(review.shown + 1)]);
    gfx.text_with(number, 23, 61, color::WHITE, outlined);
    if let Some(assessment) = assessment {
        let sureness = if assessment.is_exact() { "Exact" } else { "Estimate" };
        gfx.text_with(sys.translate(sureness), WIDTH - 23, 61, color::WHITE, outlined);
    }
    menus::EARLIER.draw(console, &STYLE);
    menus::LATER.draw(console, &STYLE);

    let mover = review.board.player_after(review.shown);
    for player in [Player::Red, Player::Yellow] {
        let mood = match review.flaw(review.shown) {
            None => Mood::Calm,
            Some(_) if player == mover => Mood::Sad,
            Some(_) => Mood::Glad,
        };
        let x = players::centre(player);
        players::figure(console, player, game.opponent, mood, x, players::STANDING);
        let errors = Sign { label: "Errors", number: review.errors_of(player) as u32 };
        players::sign(console, player, errors, player == mover, 6);
    }
}

/// Who is ahead after a move of `mover`.
fn leader(outlook: Outlook, mover: Player) -> Player {
    if outlook.advantage() >= 0 { mover } else { mover.other() }
}

fn summary(console: &Console, review: &Review, turning_point: Option<usize>) -> String {
    let is_solved = review.board.is_standard();
    let text = match (turning_point, review.board.outcome()) {
        (Some(_), _) if is_solved => "The game turned at move {1}",
        (Some(_), _) => "The game seems to turn at move {1}",
        _ if !review.is_complete() => "Looking for the turning point...",
        (None, Some(Outcome::Won(Player::Red, _))) => "Red was winning all the way",
        (None, Some(Outcome::Won(Player::Yellow, _))) => "Yellow was winning all the way",
        (None, _) => "No error was found",
    };
    translate::text(console, text, &[&turning_point.map_or(0, |number| number + 1)])
}

/// What is wrong with a move, and what to play instead.
fn criticism(console: &Console, assessment: Assessment) -> String {
    let fault = match assessment.played.ending() {
        Some(Ending::Loss) => "This loses.",
        Some(Ending::Draw) => "This only draws.",
        _ => "Doubtful.",
    };
    format!("{} {}", console.sys.translate(fault), better_move(console, assessment))
}

fn better_move(console: &Console, Assessment { best, best_column, .. }: Assessment) -> String {
    let (text, moves) = match best {
        Outlook::Exact(Verdict { ending: Ending::Win, moves: 1 }) => ("Column {1} wins at once", 1),
        Outlook::Exact(Verdict { ending: Ending::Win, moves }) => ("Column {1} wins in {2}", moves),
        Outlook::Proven(Ending::Win) => ("Column {1} forces a win", 0),
        _ if best.ending() == Some(Ending::Draw) => ("Column {1} draws", 0),
        _ => ("Column {1} looks better", 0),
    };
    translate::text(console, text, &[&(best_column + 1), &moves])
}

/// How the game stands after a sound move.
fn standing(console: &Console, assessment: Assessment, mover: Player) -> String {
    let (text, moves) = match assessment.played {
        _ if assessment.has_better_move() => {
            let slow = console.sys.translate("Slow.");
            return format!("{slow} {}", better_move(console, assessment));
        }
        Outlook::Exact(Verdict { ending: Ending::Win, moves: 1 }) => ("{1} wins", 0),
        // The winner's count includes the disc that has just been played.
        Outlook::Exact(Verdict { ending: Ending::Win, moves }) => {
            ("Best move. {1} wins in {2}", moves - 1)
        }
        Outlook::Exact(Verdict { ending: Ending::Loss, moves }) => ("{1} can win in {2}", moves),
        Outlook::Exact(_) | Outlook::Proven(Ending::Draw) => ("A draw, with perfect play", 0),
        Outlook::Proven(_) => ("{1} has a forced win", 0),
        Outlook::Estimate(score) if score.abs() < LEVEL => ("It looks level", 0),
        Outlook::Estimate(_) => ("{1} seems to be ahead", 0),
    };
    let name = if leader(assessment.played, mover) == Player::Red { "Red" } else { "Yellow" };
    translate::text(console, text, &[&console.sys.translate(name), &moves])
}
