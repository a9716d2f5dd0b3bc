//! The title and how to play.

use cartwheel_sdk::Value;
use cartwheel_sdk::kit::{MenuItem, MenuState, translate, ui};
use cartwheel_sdk::prelude::*;

use super::players::{self, Mood};
use super::rack::{Piece, Rack};
use super::{Icon, caption, icons, menu_panel, table, wobble};
use crate::board::{Player, Shape};
use crate::game::wanted_shape;
use crate::layout::Layout;
use crate::menus::{Bar, STYLE, TITLE, TITLE_SHORTCUTS};
use crate::opponent::Opponent;
use crate::opponent::exact::{Ending, Verdict};

/// The icon of each of the title's shortcuts, and its caption.
const SHORTCUT_LOOKS: [(Icon, &str); 4] = [
    (Icon::Jigsaw, "Find the win: graded and daily puzzles"),
    (Icon::Medal, "Unaided means no undo and no analysis"),
    (Icon::Crown, "Play the computer that never errs, on 7×6"),
    (Icon::Lens, "Play both sides, and see where each move leads"),
];

pub fn title(menu: &MenuState, console: &Console) {
    let Console { gfx, rules, sys, .. } = console;
    let shape = wanted_shape(console);
    let opponent = rules.get::<Opponent>("opponent");
    let logo = if sys.language() == "zh" { "art/logo-zh.png" } else { "art/logo.png" };
    gfx.blit(gfx.image(logo), 28, 10 + wobble(sys.frame(), 24));
    for (player, x) in [(Player::Red, 26), (Player::Yellow, WIDTH - 26)] {
        // They take turns to jump for joy.
        let time = (sys.frame() + 150 * player as u64) % 300;
        let (mood, hop) = if time >= 236 {
            (Mood::Glad, players::hop(time as u32 - 236))
        } else {
            (Mood::Calm, 0)
        };
        players::figure(console, player, opponent, mood, x, 73 - hop);
    }
    let mut pointed_at = None;
    for (shortcut, (icon, about)) in TITLE_SHORTCUTS.iter().zip(SHORTCUT_LOOKS) {
        shortcut.draw_with_icon(console, &STYLE, icons(console), icon as i32);
        if shortcut.is_pointed_at(console) {
            pointed_at = Some(sys.translate(about));
        }
    }

    menu_panel(console, &TITLE);
    TITLE.draw_named(menu, console, |value| match value.as_str() {
        Some("human" | "perfect") => sys.translate(opponent.name(shape)),
        _ => translate::name(console, value),
    });
    let text = match TITLE.items.get(menu.cursor) {
        Some(MenuItem::Rule(_, "opponent")) => sys.translate(describe(opponent, shape)),
        Some(MenuItem::Rule(..)) if opponent != Opponent::Human => {
            sys.translate("You are red. The computer is yellow")
        }
        Some(MenuItem::Rule(..)) => sys.translate("Who drops the first disc"),
        _ => {
            let Shape { width, height, connect } = shape;
            translate::text(
                console,
                "{3} in a line on a board of {1}×{2}",
                &[&width, &height, &connect],
            )
        }
    };
    caption(console, &pointed_at.unwrap_or(text), color::ORANGE + 1);
    let hints = [("confirm", "Confirm"), ("pause", "Pause"), ("rules", "Rules")];
    ui::hints(console, &hints, WIDTH / 2, Bar::TOP, &STYLE);
}

fn describe(opponent: Opponent, shape: Shape) -> &'static str {
    match opponent {
        Opponent::Human => "Two people take turns",
        Opponent::Easy => "Often misses what you are up to",
        Opponent::Medium => "Blocks your lines, but falls for traps",
        Opponent::Hard => "Looks ahead, and sets traps of its own",
        Opponent::Perfect if shape == Shape::STANDARD => "Never makes a mistake",
        Opponent::Perfect => "Strong here; flawless on the standard board",
    }
}

pub fn help(console: &Console) {
    let Console { gfx, input, rules, sys, .. } = console;
    ui::panel(console, 8, 6, 240, 186, &STYLE);
    gfx.text_with(sys.translate("How to play"), WIDTH / 2, 10, STYLE.accent, TextOptions::CENTER);
    let paragraph = |text: &str, value: &dyn std::fmt::Display, y| {
        gfx.text_with(
            translate::text(console, text, &[value]),
            84,
            y,
            STYLE.text,
            TextOptions::LEFT.wrap(158),
        );
    };
    let connect: Value = rules.get("connect");
    paragraph(
        "Take turns to drop a disc. The first with {1} in a line wins: across, up or slanting. A full board is a draw.",
        &connect,
        27,
    );
    paragraph(
        "Left and right pick a column, and {1} or down drops. Or just click a column.",
        &input.label(Button::A),
        88,
    );
    paragraph(
        "On the standard board, {1} shows where each column leads with perfect play, and in how many moves.",
        &input.label(Button::X),
        138,
    );

    gfx.blit(gfx.image("art/lesson.png"), 18, 25);
    let rack = Rack::new(console, Layout { shape: Shape::STANDARD, cell: 20, left: 0 });
    rack.piece_at(Piece::Disc(Player::Red), 36 + 3 * wobble(sys.frame(), 20), 96);
    gfx.triangle_fill([(21, 106), (26, 101), (26, 111)], STYLE.dim);
    gfx.triangle_fill([(70, 106), (65, 101), (65, 111)], STYLE.dim);
    gfx.triangle_fill([(41, 119), (51, 119), (46, 124)], STYLE.dim);
    let legend = [(Ending::Win, 3, "Win"), (Ending::Draw, 9, "Draw"), (Ending::Loss, 5, "Loss")];
    for ((ending, moves, name), y) in legend.into_iter().zip((140..).step_by(15)) {
        table::tag(console, Verdict { ending, moves }, 17, y);
        gfx.text(sys.translate(name), 45, y, STYLE.dim);
    }
    ui::hints(console, &[("b", "Back")], WIDTH / 2, Bar::TOP, &STYLE);
}
