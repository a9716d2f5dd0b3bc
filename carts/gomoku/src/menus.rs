//! The menus and their colours.

use cartwheel_sdk::kit::MenuItem::{Action, Preset, Rule};
use cartwheel_sdk::kit::{Menu, MenuSounds, Style};
use cartwheel_sdk::prelude::*;

pub const PLAY: &str = "Play";
pub const HOW_TO_PLAY: &str = "How to play";
pub const RECORDS: &str = "High scores";
pub const PLAY_AGAIN: &str = "Play again";
pub const UNDO: &str = "Undo";
pub const NEW_GAME: &str = "New game";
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

pub const TITLE: Menu = Menu {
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
