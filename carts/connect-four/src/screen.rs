//! The screens, each with the state that lasts only while it shows.

use cartwheel_sdk::prelude::*;

use crate::menus;
use crate::puzzles::attempt::Attempt;
use crate::puzzles::daily::Daily;
use crate::puzzles::picker::Picker;
use crate::review::Review;

#[derive(Serialize, Deserialize)]
pub enum Screen {
    Title,
    Help,
    Table,
    Review(Box<Review>),
    Picker(Picker),
    /// One of the picker's puzzles.
    Puzzle(Box<Attempt>),
    Daily(Box<Daily>),
}

impl Screen {
    /// The puzzle on the board, if there is one.
    pub fn attempt(&self) -> Option<&Attempt> {
        match self {
            Self::Puzzle(attempt) => Some(attempt),
            Self::Daily(daily) => daily.attempt.as_ref(),
            _ => None,
        }
    }

    /// The cart's items in the console's pause menu.
    pub fn pause_items(&self) -> &'static [&'static str] {
        match self {
            Self::Table => &[menus::UNDO, menus::NEW_GAME, menus::TITLE_SCREEN],
            Self::Review(_) | Self::Picker(_) | Self::Puzzle(_) => &[menus::TITLE_SCREEN],
            Self::Daily(daily) if daily.attempt.is_some() => &[menus::GIVE_UP],
            _ => &[],
        }
    }

    pub fn stop_jobs(&mut self, console: &Console) {
        match self {
            Self::Review(review) => review.stop_jobs(console),
            Self::Puzzle(attempt) => attempt.stop_jobs(console),
            Self::Daily(daily) => {
                if let Some(attempt) = &mut daily.attempt {
                    attempt.stop_jobs(console);
                }
            }
            _ => {}
        }
    }
}
