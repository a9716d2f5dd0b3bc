//! Searching the game's history a little in each frame, and going to what is found.

use std::time::Duration;

use cartwheel_core::Fault;
use cartwheel_core::inspection::{Goal, Progress};

use crate::play::Play;
use crate::ui::theme::*;
use crate::ui::{Area, width_of};
use crate::workshop::glyphs;
use crate::workshop::ui::Ui;

/// How long a search may take of each frame.
const SLICE: Duration = Duration::from_millis(8);

type Outcome = Result<Progress, Fault>;

#[derive(Default)]
pub struct History {
    /// What was last searched for.
    goal: Option<Goal>,
    /// How that search stands, until its end has been told.
    outcome: Option<Outcome>,
    /// The frame that it led to.
    jumped_to: Option<u64>,
    /// When the inspector last showed.
    seen_at: u32,
}

impl History {
    pub fn search(&mut self, play: &mut Play, goal: Goal) {
        let Some(frame) = play.game.session().map(|session| session.frame()) else { return };
        // A loop is no part of history, and the answer for a pixel is about one picture.
        if play.game.is_looping() {
            play.game.seek(frame);
            play.freeze();
        } else if matches!(goal, Goal::Pixel(..)) {
            play.freeze();
        }
        // From a change, the search is for the one before it.
        let goes_on = self.has_jumped_to(play, &goal);
        if goes_on {
            play.game.rewind(1);
        }
        self.outcome = Some(play.game.begin_search(goal.clone()));
        if goes_on {
            play.game.seek(frame);
        } else {
            self.jumped_to = None;
        }
        self.goal = Some(goal);
    }

    /// Whether the game is still at the change that a search for this has found.
    pub fn has_jumped_to(&self, play: &Play, goal: &Goal) -> bool {
        let frame = play.game.session().map(|session| session.frame());
        self.goal.as_ref() == Some(goal) && play.is_frozen() && self.jumped_to == frame
    }

    pub fn cancel(&mut self, play: &mut Play) {
        self.outcome = None;
        play.game.end_search();
    }

    /// Goes on with the search, and says what came of it once it has ended.
    pub fn search_on(&mut self, ui: &Ui, play: &mut Play) -> Option<Outcome> {
        // Somebody who comes back from another editor would not expect the game to jump.
        let time = ui.painter.time;
        if time.wrapping_sub(std::mem::replace(&mut self.seen_at, time)) > 1 {
            self.cancel(play);
        }
        if let Some(Ok(Progress::Searching(_))) = self.outcome {
            self.outcome = play.game.search_on(Some(SLICE)).transpose();
        }
        self.outcome.take_if(|outcome| !matches!(outcome, Ok(Progress::Searching(_))))
    }

    /// Holds the game still at the change that has been found, and gives what to tell the player.
    pub fn jump(&mut self, ui: &Ui, play: &mut Play, found: Progress) -> String {
        match found {
            Progress::Changed(frame) => {
                play.game.seek(frame);
                play.freeze();
                self.jumped_to = Some(frame);
                ui.fill("Frame {}. Play would go on from here", &[&frame])
            }
            Progress::NotSince(0) => ui.say("No change since the cart loaded").into(),
            _ => ui.say("No change as far back as history goes").into(),
        }
    }

    /// Shows how far the search has got or, in the past, the way back.
    pub fn show(&mut self, ui: &mut Ui, play: &mut Play, area: Area) {
        if let Some(Ok(Progress::Searching(share))) = self.outcome {
            let stop = Area { x: area.right() - 14, width: 14, ..area };
            let bar = Area { x: area.x + 4, width: area.width - 20, ..area };
            ui.painter.fill(bar, INK);
            ui.painter.fill(Area { width: (share * bar.width as f32) as i32, ..bar }, SELECTED);
            ui.painter.text(ui.say("Searching history"), bar.x + 3, bar.y + 1, TEXT);
            if ui.icon_button(stop, glyphs::CLOSE, ui.say("Stop searching"), false) {
                self.cancel(play);
            }
            return;
        }
        let Some(session) = play.game.session() else { return };
        let head = session.head();
        let back = head.saturating_sub(session.frame());
        if back == 0 || play.game.is_looping() {
            let text = ui.fill("Frame {}", &[&session.frame()]);
            ui.painter.right(&text, area.right() - 1, area.y + 1, DIM);
            return;
        }
        let label = ui.say("Back to now");
        let width = width_of(label) + 10;
        let button = Area { x: area.right() - width, width, ..area };
        let text = ui.fill("{} s ago", &[&format!("{:.2}", back as f64 / 60.0)]);
        ui.painter.right(&text, button.x - 4, area.y + 1, MARK);
        if ui.button(button, label, true) {
            play.game.seek(head);
        }
    }
}
