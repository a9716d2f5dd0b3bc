//! The timeline: scrubs through the game's history while it is paused.

use super::{Outcome, Place, Screen};
use crate::action::Action;
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::play::history_bar;
use crate::ui::theme::*;
use crate::ui::{Area, Hints, Icon, Painter, Timebar};

const PANEL_AREA: Area = Area::new(2, 175, 252, 47);
const BAR: Area = Area::new(2, 178, 252, Timebar::HEIGHT);

pub struct TimelineScreen {
    /// The frame to go back to if the player cancels. `None` is the newest.
    opened_at: Option<u64>,
    /// How many steps have come in quick succession, and frames since the last of them.
    streak: (u32, u32),
    dragging: bool,
    hints: Hints,
}

impl TimelineScreen {
    /// Opens where the game is, or a second before its fault.
    pub fn new(console: &mut ConsoleState) -> Self {
        let at = console.session().map(|session| (session.frame(), session.head()));
        let opened_at = at.filter(|(frame, head)| frame < head).map(|(frame, _)| frame);
        if let Some(game) = console.game_mut().filter(|game| game.fault().is_some()) {
            game.rewind(60);
        }
        Self { opened_at, streak: (0, 0), dragging: false, hints: Hints::default() }
    }

    /// Frames to a step: one, and more as the key stays held.
    fn stride(&mut self) -> u64 {
        self.streak = (if self.streak.1 <= 4 { self.streak.0 + 1 } else { 0 }, 0);
        1 << (self.streak.0 / 8).min(6)
    }
}

impl Screen for TimelineScreen {
    fn place(&self) -> Place {
        Place::Timeline
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let Some((bar, _)) = console.session().map(history_bar) else { return Outcome::Close };
        let Some(play) = &mut console.play else { return Outcome::Close };
        let at = bar.cursor;
        let head = *bar.frames.end();
        let nav = self.hints.resolve(nav);
        if let Nav::Click(x, y) = nav {
            self.dragging = BAR.holds(x, y);
        }
        let target = match nav {
            Nav::Confirm => return Outcome::Do(Action::Resume),
            Nav::Back => {
                play.game.seek(self.opened_at.unwrap_or(head));
                return Outcome::Close;
            }
            Nav::Right if at == head => {
                play.game.mark();
                play.step_once();
                return Outcome::Stay;
            }
            Nav::Left => at.saturating_sub(self.stride()),
            Nav::Right => at + self.stride(),
            Nav::Up => bar.edits.iter().copied().rfind(|&edit| edit < at).unwrap_or(0),
            Nav::Down => bar.edits.iter().copied().find(|&edit| edit > at).unwrap_or(head),
            Nav::Page(way) => at.saturating_add_signed(i64::from(way) * 60),
            Nav::Wheel(notches) => at.saturating_add_signed(i64::from(-notches)),
            Nav::Click(x, _) | Nav::Drag(x, _) if self.dragging => bar.frame_at(x, BAR),
            _ => return Outcome::Stay,
        };
        play.game.seek(target);
        play.show_start();
        Outcome::Stay
    }

    fn top_edge(&self, _console: &ConsoleState) -> i32 {
        PANEL_AREA.y
    }

    fn tick(&mut self, _console: &mut ConsoleState) -> Outcome {
        self.streak.1 = self.streak.1.saturating_add(1);
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let Some((bar, caption)) = console.session().map(history_bar) else { return };
        painter.plate(PANEL_AREA, PANEL, EDGE);
        bar.draw(painter, BAR, Icon::Clock, &caption);
        let y = BAR.bottom();
        painter.text(&console.fill("Frame {}", &[&bar.cursor]), BAR.x + 5, y, SOFT);
        if !bar.edits.is_empty() {
            let edits = match bar.edits.contains(&bar.cursor) {
                true => console.say("Edited here"),
                false => console.say("Up and down go to edits"),
            };
            painter.right(edits, BAR.right() - 5, y, MARK);
        }
        let hints = [
            (Nav::Right, console.say("Step")),
            (Nav::Confirm, console.say("Play on")),
            (Nav::Back, console.say("Cancel")),
        ];
        self.hints.draw(painter, &hints, console.device, Area { y: y + 14, ..BAR });
    }
}
