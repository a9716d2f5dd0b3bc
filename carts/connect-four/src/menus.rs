//! What the players can ask for: in menus, by shortcuts and on the bar under the board.

use cartwheel_sdk::kit::{Menu, MenuItem, MenuSounds, Shortcut, Style, ui};
use cartwheel_sdk::prelude::*;

use crate::moves::KINDS;

pub const PLAY: &str = "Play";
pub const HOW_TO_PLAY: &str = "How to play";
pub const UNDO: &str = "Undo";
pub const ANALYSIS: &str = "Analysis";
pub const PLAY_AGAIN: &str = "Play again";
pub const NEW_GAME: &str = "New game";
pub const TITLE_SCREEN: &str = "Title screen";
pub const PERFECT: &str = "Perfect";
pub const MEDALS: &str = "Medals";
pub const BACK: &str = "Back";

pub const PUZZLES: &str = "Puzzles";
pub const SOLVE: &str = "Solve";
pub const DROP: &str = "Drop";
pub const HINT: &str = "Hint";
pub const TRY_AGAIN: &str = "Try again";
pub const NEXT: &str = "Next";
pub const DAILY: &str = "Daily puzzles";
pub const HIGH_SCORES: &str = "High scores";
pub const GIVE_UP: &str = "Give up";
pub const LEAVE_DAILY: &str = "Leave the daily game";

pub const NEXT_ERROR: &str = "Next error";
pub const RETRY: &str = "Retry from here";

pub const STYLE: Style = Style { border: color::BLUE, shadow: color::PURPLE - 2, ..Style::DEFAULT };

pub const TITLE: Menu = Menu {
    y: 108,
    width: 140,
    sounds: Some(MenuSounds { moved: "move", changed: "change", picked: "pick" }),
    style: STYLE,
    ..Menu::new(&[
        MenuItem::Action(PLAY),
        MenuItem::Preset("Board"),
        MenuItem::Rule("Opponent", "opponent"),
        MenuItem::Rule("Starts", "starts"),
        MenuItem::Action(HOW_TO_PLAY),
    ])
};

const TOP_LEFT: Shortcut =
    Shortcut { button: Button::L, label: PUZZLES, x: 2, y: 104, width: 48, height: 37 };

/// These stand on both sides of the title's menu. They are not rows of it, since replays depend on
/// where its rows are and on the keys that reach them.
pub const TITLE_SHORTCUTS: [Shortcut; 4] = [
    TOP_LEFT,
    Shortcut { button: Button::Y, label: MEDALS, y: 145, ..TOP_LEFT },
    Shortcut { button: Button::R, label: PERFECT, x: 206, ..TOP_LEFT },
    Shortcut { button: Button::X, label: ANALYSIS, x: 206, y: 145, ..TOP_LEFT },
];

/// It stands beside the match score of a finished game.
pub const REVIEW: Shortcut =
    Shortcut { button: Button::X, label: "Review", x: 184, y: 194, width: 66, height: 14 };

/// These step through a review.
pub const EARLIER: Shortcut =
    Shortcut { button: Button::L, label: "Earlier", x: 1, y: 76, width: 41, height: 30 };
pub const LATER: Shortcut = Shortcut { button: Button::R, label: "Later", x: 213, ..EARLIER };

/// The daily game's menu, before a run or after one.
pub fn daily(is_finished: bool) -> Menu<'static> {
    use MenuItem::Action;
    let items: &[MenuItem] = if is_finished {
        &[Action(PLAY_AGAIN), Action(HIGH_SCORES), Action(MEDALS), Action(LEAVE_DAILY)]
    } else {
        &[Action(PLAY), Action(HIGH_SCORES), Action(MEDALS), Action(LEAVE_DAILY)]
    };
    Menu { items, y: 118, guard: is_finished, ..TITLE }
}

/// A row of button hints along the bottom of the screen, which the mouse can press too.
pub struct Bar(Vec<(Button, &'static str)>);

impl Bar {
    pub fn new(items: Vec<(Button, &'static str)>) -> Self {
        Self(items)
    }

    pub fn playing(has_analysis: bool) -> Self {
        let mut items: Vec<_> = KINDS.iter().map(|kind| (kind.button, kind.name)).collect();
        items.push((Button::B, UNDO));
        items.extend(has_analysis.then_some((Button::X, ANALYSIS)));
        Self(items)
    }

    pub fn result() -> Self {
        Self(vec![(Button::A, PLAY_AGAIN), (Button::B, UNDO), (Button::Y, TITLE_SCREEN)])
    }

    pub const TOP: i32 = 210;
    const GAP: i32 = 8;

    /// The label of the item that was pressed or clicked.
    pub fn update(&self, console: &Console) -> Option<&'static str> {
        let clicked = console.input.pressed(Button::MouseLeft).then(|| self.places(console));
        let clicked = clicked.and_then(|places| places.iter().position(|it| it.is_pointed_at));
        let pressed = self.0.iter().position(|&(button, _)| match button {
            Button::A => ui::confirmed(console),
            Button::B => ui::cancelled(console),
            _ => console.input.anyone().pressed(button),
        });
        clicked.or(pressed).map(|index| self.0[index].1)
    }

    pub fn draw(&self, console: &Console) {
        for Place { key, label, x, is_pointed_at } in self.places(console) {
            let x = x + ui::key(console, &key, x, Self::TOP, &STYLE) + 3;
            console.gfx.text(
                label,
                x,
                Self::TOP,
                if is_pointed_at { STYLE.accent } else { STYLE.text },
            );
        }
    }

    fn places(&self, Console { gfx, input, sys, .. }: &Console) -> Vec<Place> {
        let texts =
            self.0.iter().map(|&(button, label)| (input.label(button), sys.translate(label)));
        let texts: Vec<_> = texts.collect();
        let width =
            |(key, label): &(String, String)| gfx.text_size(key).0 + gfx.text_size(label).0 + 9;
        let total: i32 = texts.iter().map(|text| width(text) + Self::GAP).sum();
        let mut next = (WIDTH - total + Self::GAP) / 2;
        let pointer = input.mouse();
        let place = |text| {
            let (x, right) = (next, next + width(&text));
            next = right + Self::GAP;
            let is_pointed_at =
                (x..right).contains(&pointer.0) && (Self::TOP..HEIGHT).contains(&pointer.1);
            Place { key: text.0, label: text.1, x, is_pointed_at }
        };
        texts.into_iter().map(place).collect()
    }
}

struct Place {
    key: String,
    label: String,
    x: i32,
    is_pointed_at: bool,
}
