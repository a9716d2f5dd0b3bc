//! A cart's score tables, one at a time.

use cartwheel_core::rules::DEFAULT_PRESET;
use cartwheel_core::scores::{Contest, Score, ScoreTable, TABLE_SIZE};
use cartwheel_runtime::game::Game;
use cartwheel_sdk::gfx::color;

use super::{Outcome, Place, Screen};
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::ui::theme::*;
use crate::ui::{Area, Chime, Icon, Painter};

const PANEL_AREA: Area = Area::centred(212, 128);
const ROW: i32 = 14;
const MEDALS: [u8; 3] = [color::YELLOW, color::WHITE, color::ORANGE];

pub struct ScoresScreen {
    table: usize,
}

impl ScoresScreen {
    /// Opens at a table of the preset being played.
    pub fn new(console: &ConsoleState) -> Self {
        let preset = console.machine().map(|machine| &machine.rules.choice().preset);
        let current = tables(console).iter().position(|t| Some(&t.contest.preset) == preset);
        Self { table: current.unwrap_or(0) }
    }
}

fn tables(console: &ConsoleState) -> &[ScoreTable] {
    console.machine().map_or(&[], |machine| &machine.scores.tables)
}

impl Screen for ScoresScreen {
    fn place(&self) -> Place {
        Place::Scores
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let way = match *nav {
            _ if PANEL_AREA.is_closed_by(nav) || *nav == Nav::Confirm => return Outcome::Close,
            Nav::Left => -1,
            Nav::Right => 1,
            Nav::Page(way) => way,
            Nav::Wheel(notches) => -notches,
            Nav::Click(x, _) => (x - PANEL_AREA.x - PANEL_AREA.width / 2).signum(),
            _ => return Outcome::Stay,
        };
        self.table =
            (self.table as i32 + way).rem_euclid(tables(console).len().max(1) as i32) as usize;
        console.chimes.play(Chime::Move);
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let area = PANEL_AREA;
        let tables = tables(console);
        let middle = area.x + area.width / 2;
        painter.panel(area, PANEL, Icon::Cup, console.say("High scores"));
        let Some(table) = tables.get(self.table) else {
            return painter.centred(console.say("No scores yet."), middle, area.y + 66, SOFT);
        };
        painter.centred(&contest_name(&table.contest, console), middle, area.y + 22, TEXT);
        if tables.len() > 1 {
            painter.icon(Icon::Left, area.x + 8, area.y + 25, ACCENT);
            painter.icon(Icon::Right, area.right() - 15, area.y + 25, ACCENT);
        }
        let rows = Area::new(area.x + 8, area.y + 38, area.width - 16, 0);
        draw_table(painter, rows, &table.contest, &table.scores);
        if table.scores.iter().any(|score| score.marked) {
            painter.icon(Icon::Rewind, area.x + 10, area.bottom() - 13, DIM);
            let note = console.say("Rewound, slowed or edited");
            painter.text(note, area.x + 21, area.bottom() - 16, DIM);
        }
    }
}

/// The mode and preset of a table, as the player reads them.
fn contest_name(contest: &Contest, console: &ConsoleState) -> String {
    let mode = console.name_of(&contest.mode);
    let preset = console.preset_name(&contest.preset);
    let has_presets =
        console.game().and_then(Game::rules).is_some_and(|it| !it.book().presets.is_empty());
    match (mode.is_empty(), has_presets || contest.preset != DEFAULT_PRESET) {
        (true, false) => {
            let title = console.machine().map_or("", |machine| &machine.edition.manifest.title);
            console.translate(title).into()
        }
        (true, true) => preset,
        (false, false) => mode,
        (false, true) => format!("{mode} ({preset})"),
    }
}

/// Draws a table's five lines.
fn draw_table(painter: &mut Painter, area: Area, contest: &Contest, scores: &[Score]) {
    for index in 0..TABLE_SIZE {
        let line = Area { y: area.y + index as i32 * ROW, height: ROW - 1, ..area };
        painter.round(line, SLATE);
        let medal = MEDALS.get(index).copied();
        painter.canvas.circle_fill(line.x + 8, line.y + 6, 4, medal.unwrap_or(SELECTED));
        let ink = if medal.is_some() { PANEL } else { TEXT };
        painter.small(&(index + 1).to_string(), line.x + 7, line.y + 4, ink);
        let Some(score) = scores.get(index) else {
            painter.text("- - -", line.x + 18, line.y, DIM);
            continue;
        };
        painter.text_within(&score.name, line.x + 18, line.y, 100, TEXT);
        let width =
            painter.right(&score_text(score.value, contest), line.right() - 5, line.y, ACCENT);
        if score.marked {
            painter.icon(Icon::Rewind, line.right() - width - 16, line.y + 3, DIM);
        }
    }
}

/// A score as its table shows it.
pub fn score_text(value: f64, contest: &Contest) -> String {
    let hundredths = (value * 100.0).round();
    if contest.time && value >= 0.0 {
        let hundredths = hundredths as u64;
        format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    } else if value.abs() >= 1e12 {
        format!("{value:.3e}")
    } else {
        (hundredths / 100.0).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_show_as_minutes_and_points_as_they_are() {
        let time = Contest { time: true, ..Contest::default() };
        assert_eq!([83.456, 59.999].map(|value| score_text(value, &time)), ["1:23.46", "1:00.00"]);
        assert_eq!(
            [1200.0, 2.5].map(|value| score_text(value, &Contest::default())),
            ["1200", "2.5"]
        );
    }
}
