//! The title screen and its two side pages, in the garden at dusk.

use cartwheel_sdk::Value;
use cartwheel_sdk::kit::{BoardArea, translate, ui};
use cartwheel_sdk::prelude::*;

use super::faces;
use super::stones::Stones;
use crate::Gomoku;
use crate::board::Stone;
use crate::game::Settings;
use crate::menus::{self, STYLE};
use crate::opponent::{Mood, Opponent};

const MIDDLE: i32 = WIDTH / 2;
const HINTS_Y: i32 = 209;

/// The records' row of opponents, and the names along its top.
pub const CARDS: BoardArea = BoardArea { x: 32, y: 86, cell: (64, 88), columns: 3, rows: 1 };
pub const NAMES: BoardArea = BoardArea { cell: (64, 14), ..CARDS };

fn garden(console: &Console) {
    console.gfx.blit(console.gfx.image("art/garden.png"), 0, 0);
    super::petals(console, 18, console.sys.frame() + 600);
}

pub fn title(cart: &Gomoku, console: &Console) {
    let Console { gfx, sys, .. } = console;
    garden(console);
    let logo = gfx.image(if sys.language() == "zh" { "art/logo-zh.png" } else { "art/logo.png" });
    gfx.blit(logo, MIDDLE - gfx.image_info(logo).width / 2, 40);
    let tagline = TextOptions::CENTER.outline(color::PURPLE - 2);
    let is_daily = sys.daily().is_some();
    let text = if is_daily { "Today's game, for everybody" } else { "Five in a row" };
    gfx.text_with(sys.translate(text), MIDDLE, 92, color::YELLOW + 1, tagline);
    let menu = menus::title(console);
    ui::panel(
        console,
        MIDDLE - menu.width / 2 - 4,
        menu.y - 4,
        menu.width + 8,
        menu.height() + 8,
        &STYLE,
    );
    menu.draw(&cart.menu, console);
    opponent_card(console);
    menus::MEDALS.draw(console, &STYLE);
    if !is_daily {
        menus::DAILY.draw(console, &STYLE);
    }
    let hints = [("confirm", "Confirm"), ("pause", "Pause"), ("rules", "Rules")];
    ui::hints(console, &hints, MIDDLE, HINTS_Y, &STYLE);
}

/// The chosen opponent, beside the title's menu.
fn opponent_card(console: &Console) {
    let opponent = Settings::read(console).opponent;
    if opponent != Opponent::Human {
        ui::panel(console, 1, 116, 44, 58, &STYLE);
        faces::draw(console, opponent, Mood::Calm, 23, 117);
        let name = console.sys.translate(faces::name(opponent));
        console.gfx.text_with(name, 23, 160, STYLE.text, TextOptions::CENTER);
    }
}

/// A panel with a heading, over the garden.
fn page(console: &Console, heading: &str, (x, y, w, h): (i32, i32, i32, i32)) {
    let Console { gfx, sys, .. } = console;
    garden(console);
    ui::panel(console, x, y, w, h, &STYLE);
    gfx.text_with(sys.translate(heading), MIDDLE, y + 5, color::YELLOW + 1, TextOptions::CENTER);
    gfx.line(x + 8, y + 20, x + w - 9, y + 20, color::RED - 1);
}

pub fn help(cart: &Gomoku, console: &Console) {
    let gfx = console.gfx;
    let goal = Settings::read(console).goal;
    page(console, menus::HOW_TO_PLAY, (8, 8, 240, 194));
    let aim = if goal.exact {
        "Black starts. Exactly {1} in a row wins: across, down or slanting."
    } else {
        "Black starts. {1} or more in a row wins: across, down or slanting."
    };
    // Each lesson is a row of stones, in which `+` is the move that it is about.
    let lessons = [
        (".BBBB+.", aim),
        ("BWWWW+.", "A four wins next move, so block it at once."),
        ("..WWW+.", "Block an open three too, before it is a four that you cannot stop."),
    ];
    let stones = Stones::new(console, 11);
    for (top, (row, lesson)) in (34..).step_by(44).zip(lessons) {
        ui::plate(console, 15, top + 4, 83, 21, color::ORANGE + 1);
        gfx.line(17, top + 14, 95, top + 14, color::ORANGE - 1);
        for (x, letter) in (23..).step_by(11).zip(row.chars()) {
            gfx.line(x, top + 6, x, top + 22, color::ORANGE - 1);
            match letter {
                'B' => stones.draw(console, Stone::Black, (x, top + 14)),
                'W' => stones.draw(console, Stone::White, (x, top + 14)),
                '+' if cart.age % 90 >= 30 => {
                    stones.draw(console, Stone::Black, (x, top + 14));
                    gfx.rect_fill(x - 1, top + 13, 3, 3, color::RED);
                }
                _ => {}
            }
        }
        let lesson = translate::text(console, lesson, &[&goal.length]);
        gfx.text_with(lesson, 104, top, STYLE.text, TextOptions::LEFT.wrap(138));
    }
    let mouse = console.sys.translate("Click to place. Right-click to undo.");
    gfx.text_with(mouse, MIDDLE, 173, STYLE.dim, TextOptions::CENTER);
    let fair = console.sys.translate("An undo or a hint rules out medals.");
    gfx.text_with(fair, MIDDLE, 186, STYLE.dim, TextOptions::CENTER);
    ui::hints(console, &[("b", "Back")], MIDDLE, HINTS_Y, &STYLE);
}

/// Each opponent, with the best win against them.
pub fn records(cart: &Gomoku, console: &Console) {
    let Console { gfx, scores, sys, .. } = console;
    page(console, menus::RECORDS, (22, 40, 212, 142));
    let about = sys.translate("Fewest stones, with no undo or hint");
    gfx.text_with(about, MIDDLE, 66, STYLE.dim, TextOptions::CENTER);
    for (column, level) in (0..).zip(Opponent::LEVELS) {
        let (left, top) = CARDS.corner(column, 0);
        let (width, height) = CARDS.cell;
        let x = left + width / 2;
        let mut ink = STYLE.text;
        if column == cart.tab.column {
            ui::plate(console, left + 1, top, width - 2, height, STYLE.accent);
            ink = STYLE.on_accent;
        }
        let (mood, best) = match scores.top_with(level.name(), None).first() {
            Some(best) => (Mood::Sad, translate::text(console, "{1} stones", &[&best.value])),
            None => (Mood::Sly, sys.translate("Unbeaten")),
        };
        let level_name = translate::name(console, &Value::Text(level.name().into()));
        gfx.text_with(sys.translate(faces::name(level)), x, top + 2, ink, TextOptions::CENTER);
        faces::draw(console, level, mood, x, top + 16);
        gfx.text_with(level_name, x, top + 60, ink, TextOptions::CENTER);
        gfx.text_with(best, x, top + 73, ink, TextOptions::CENTER);
    }
    ui::hints(console, &[("a", "Scores and replays"), ("b", "Back")], MIDDLE, HINTS_Y, &STYLE);
}
