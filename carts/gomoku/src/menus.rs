//! The menus and their colours.

use cartwheel_sdk::kit::MenuItem::{Action, Preset, Rule};
use cartwheel_sdk::kit::{Menu, MenuSounds, Shortcut, Style};
use cartwheel_sdk::prelude::*;

pub const PLAY: &str = "Play";
pub const HOW_TO_PLAY: &str = "How to play";
pub const RECORDS: &str = "High scores";
pub const PLAY_AGAIN: &str = "Play again";
pub const UNDO: &str = "Undo";
pub const NEW_GAME: &str = "New game";
pub const LEAVE_DAILY: &str = "Leave the daily game";
pub const TITLE_SCREEN: &str = "Title screen";

/// Gold on red lacquer.
pub const STYLE: Style = Style {
    text: color::WHITE,
    dim: color::ORANGE + 1,
    accent: color::YELLOW,
    on_accent: color::RED - 2,
    fill: color::RED - 2,
    border: color::YELLOW - 1,
    shadow: color::BLUE - 2,
    outline: None,
};

const BASE: Menu = Menu {
    row: 13,
    sounds: Some(MenuSounds { moved: "step", changed: "change", picked: "pick" }),
    style: STYLE,
    ..Menu::new(&[])
};

const TITLE: Menu = Menu {
    items: &[
        Action(PLAY),
        Rule("Opponent", "opponent"),
        Rule("You play", "you_play"),
        Preset("Rules"),
        Action(HOW_TO_PLAY),
        Action(RECORDS),
    ],
    y: 120,
    width: 152,
    ..BASE
};

/// The daily game has its own opponent and rules, so its title offers no choices.
const DAILY_TITLE: Menu = Menu {
    items: &[Action(PLAY), Action(HOW_TO_PLAY), Action(RECORDS), Action(LEAVE_DAILY)],
    ..TITLE
};

pub fn title(console: &Console) -> Menu<'static> {
    if console.sys.daily().is_some() { DAILY_TITLE } else { TITLE }
}

/// These two stand beside the title's menu.
pub const MEDALS: Shortcut =
    Shortcut { button: Button::Y, label: "Medals", x: 211, y: 116, width: 42, height: 32 };
pub const DAILY: Shortcut = Shortcut { button: Button::X, label: "Daily", y: 152, ..MEDALS };

/// It stands between the players' cards.
pub const HINT: Shortcut =
    Shortcut { button: Button::X, label: "Hint", x: 207, y: 108, width: 48, height: 18 };

/// Its top is set where it will not hide the winning row.
pub const RESULT: Menu = Menu {
    items: &[Action(PLAY_AGAIN), Action(UNDO), Action(TITLE_SCREEN)],
    x: 104,
    width: 104,
    guard: true,
    ..BASE
};

/// The cart's items in the console's pause menu, during a game.
pub const PAUSE: [&str; 3] = [UNDO, NEW_GAME, TITLE_SCREEN];
