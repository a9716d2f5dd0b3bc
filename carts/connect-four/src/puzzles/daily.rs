//! The daily game: the day's puzzles one after another, against the clock.

use cartwheel_sdk::kit::{MenuEvent, MenuState};
use cartwheel_sdk::prelude::*;

use super::attempt::{Attempt, Stage};
use crate::{medals, menus};

/// The name of its score table.
pub const MODE: &str = "puzzles";

#[derive(Default, Serialize, Deserialize)]
pub struct Daily {
    /// The puzzle on the board. With none, the day's menu shows.
    pub attempt: Option<Attempt>,
    pub menu: MenuState,
    /// The frames spent choosing moves, with the penalties.
    pub clock: u32,
    /// Wrong moves and hints.
    pub slips: u32,
    pub is_finished: bool,
}

impl Daily {
    pub fn seconds(&self) -> f64 {
        f64::from(self.clock) / 60.0
    }

    /// One frame. It returns an action of the menu that it does not carry out itself.
    pub fn update(&mut self, console: &Console) -> Option<&'static str> {
        let puzzles = super::of_day(console.sys.daily().unwrap_or(0));
        let Some(attempt) = &mut self.attempt else {
            match menus::daily(self.is_finished).update(&mut self.menu, console)? {
                MenuEvent::Picked(menus::PLAY | menus::PLAY_AGAIN) => {
                    console.sys.new_game();
                    *self = Self { attempt: Some(Attempt::new(&puzzles[0], 0)), ..Self::default() };
                    return None;
                }
                MenuEvent::Picked(action) | MenuEvent::Changed(action) => return Some(action),
            }
        };

        // The clock stops while the computer thinks, so that a slow machine loses no time.
        self.clock += u32::from(attempt.stage == Stage::Choosing);
        let slips_before = attempt.slips();
        let action = attempt.update(console);
        if attempt.slips() > slips_before {
            self.slips += 1;
            self.clock += 60 * console.rules.get::<u32>("penalty");
        }
        if action == Some(menus::NEXT) {
            let next = attempt.number + 1;
            attempt.stop_jobs(console);
            console.audio.play("pick");
            self.attempt = puzzles.get(next).map(|puzzle| Attempt::new(puzzle, next));
            if self.attempt.is_none() {
                self.finish(console);
            }
        }
        None
    }

    fn finish(&mut self, console: &Console) {
        self.is_finished = true;
        let table = ScoreOptions { mode: MODE.into(), lowest: true, time: true };
        console.scores.submit_with(self.seconds(), table);
        medals::after_daily(console, self.slips);
    }
}
