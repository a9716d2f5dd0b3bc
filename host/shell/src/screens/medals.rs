//! A cart's medals: a case of them, and what the chosen one is for.

use cartwheel_core::Medal;
use cartwheel_sdk::gfx::color;

use super::{Outcome, Place, Records, Screen};
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::ui::theme::*;
use crate::ui::{Area, Chime, Icon, LINE, Painter};

const COLUMNS: usize = 5;
/// The most rows in view.
const ROWS: usize = 3;
const SLOT: (i32, i32) = (38, 34);
const RIBBONS: [u8; 5] = [color::RED, color::BLUE, color::GREEN, color::PURPLE, color::CYAN];

pub struct MedalsScreen {
    records: Records,
    chosen: usize,
    /// Frames since the choice moved, which turn the pages of a long description.
    rested: u32,
}

impl MedalsScreen {
    pub fn new(records: Records) -> Self {
        Self { records, chosen: 0, rested: 0 }
    }

    fn medals(&self) -> &[Medal] {
        &self.records.manifest.medals
    }

    fn is_earned(&self, medal: &Medal) -> bool {
        self.records.scores.medals.contains(&medal.id)
    }

    fn panel(&self) -> Area {
        let rows = self.medals().len().div_ceil(COLUMNS).clamp(1, ROWS) as i32;
        Area::centred(212, 34 + rows * SLOT.1 + 3 * LINE)
    }

    /// The medals on the chosen one's page, each with its place.
    fn slots(&self) -> impl Iterator<Item = (usize, Area)> {
        let panel = self.panel();
        let first = self.chosen - self.chosen % (COLUMNS * ROWS);
        (first..self.medals().len()).take(COLUMNS * ROWS).map(move |index| {
            let (column, row) = ((index % COLUMNS) as i32, ((index - first) / COLUMNS) as i32);
            let (x, y) = (panel.x + 11 + column * SLOT.0, panel.y + 22 + row * SLOT.1);
            (index, Area::new(x, y, SLOT.0, SLOT.1))
        })
    }
}

impl Screen for MedalsScreen {
    fn place(&self) -> Place {
        Place::Medals
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let moved = |steps: i32| self.chosen.checked_add_signed(steps as isize);
        let chosen = match *nav {
            _ if self.panel().is_closed_by(nav) || *nav == Nav::Confirm => return Outcome::Close,
            Nav::Left => moved(-1),
            Nav::Right => moved(1),
            Nav::Up => moved(-(COLUMNS as i32)),
            Nav::Down => moved(COLUMNS as i32),
            Nav::Wheel(notches) => moved(-notches),
            Nav::Point(x, y) | Nav::Click(x, y) => {
                self.slots().find(|(_, slot)| slot.holds(x, y)).map(|(index, _)| index)
            }
            _ => None,
        };
        let chosen = chosen.map(|index| index.min(self.medals().len().saturating_sub(1)));
        if let Some(chosen) = chosen.filter(|&index| index != self.chosen) {
            self.chosen = chosen;
            self.rested = 0;
            console.chimes.play(Chime::Move);
        }
        Outcome::Stay
    }

    fn tick(&mut self, _console: &mut ConsoleState) -> Outcome {
        self.rested = self.rested.saturating_add(1);
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let panel = self.panel();
        let earned = self.medals().iter().filter(|medal| self.is_earned(medal)).count();
        let title = format!("{}  {earned}/{}", console.say("Medals"), self.medals().len());
        painter.panel(panel, PANEL, Icon::Medal, &title);
        for (index, slot) in self.slots() {
            if index == self.chosen {
                painter.round(slot.inset(1), SELECTED);
            }
            let ribbon = RIBBONS[(index + index / COLUMNS) % RIBBONS.len()];
            draw_medal(painter, slot, self.is_earned(&self.medals()[index]).then_some(ribbon));
        }

        let Some(medal) = self.medals().get(self.chosen) else { return };
        let words = Area::new(panel.x + 8, panel.bottom() - 3 * LINE - 5, panel.width - 16, LINE);
        painter.fill(Area::new(panel.x + 1, words.y - 4, panel.width - 2, 1), SELECTED);
        let (state, ink) = match self.is_earned(medal) {
            true => (console.say("Earned"), GOOD),
            false => (console.say("Not yet"), DIM),
        };
        let room = words.width - 6 - painter.right(state, words.right(), words.y, ink);
        painter.text_within(self.records.say(&medal.title), words.x, words.y, room, ACCENT);
        let below = Area { y: words.bottom() + 1, height: 2 * LINE, ..words };
        painter.pages(self.records.say(&medal.description), below, TEXT, self.rested);
    }
}

/// A gold medal on its ribbon or, with none, the empty hollow for it.
fn draw_medal(painter: &mut Painter, slot: Area, ribbon: Option<u8>) {
    let (x, y) = (slot.x + slot.width / 2, slot.y + 21);
    let Some(ribbon) = ribbon else {
        painter.canvas.circle_fill(x, y - 4, 9, SLATE);
        painter.canvas.circle_fill(x, y - 4, 7, INK);
        return painter.icon(Icon::Star, x - 3, y - 7, SLATE);
    };
    for (side, ink) in [(1, ribbon - 1), (-1, ribbon)] {
        let top = slot.y + 3;
        let strip = [
            (x + 9 * side, top),
            (x + 3 * side, top),
            (x - 3 * side, y - 7),
            (x + 3 * side, y - 7),
        ];
        painter.canvas.polygon_fill(&strip, ink);
    }
    painter.canvas.circle_fill(x, y, 9, color::YELLOW - 1);
    painter.canvas.circle_fill(x - 1, y - 1, 7, color::YELLOW + 1);
    painter.canvas.circle_fill(x, y, 7, color::YELLOW);
    painter.icon(Icon::Star, x - 3, y - 3, color::ORANGE - 1);
}
