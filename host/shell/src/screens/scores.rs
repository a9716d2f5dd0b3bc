//! A cart's score tables, one at a time. Picking a score shows its replay.

use std::cmp::Reverse;

use cartwheel_core::rules::DEFAULT_PRESET;
use cartwheel_core::scores::{Contest, Score, ScoreTable, TABLE_SIZE};
use cartwheel_sdk::gfx::color;

use super::{Outcome, Place, Records, Screen};
use crate::console::ConsoleState;
use crate::input::Nav;
use crate::ui::theme::*;
use crate::ui::{Area, Chime, Hints, Icon, LINE, Painter};
use crate::viewer::Viewer;
use crate::words::as_name;

const PANEL_AREA: Area = Area::centred(212, 142);
const ROW: i32 = 14;
const RANK_COLORS: [u8; 3] = [color::YELLOW, color::WHITE, color::ORANGE];

pub struct ScoresScreen {
    records: Records,
    table: usize,
    row: usize,
    /// Which scores of that table have a replay.
    has_replay: Vec<bool>,
    hints: Hints,
}

impl ScoresScreen {
    /// Opens at the table that is most like `wanted`.
    pub fn new(mut records: Records, wanted: &Contest) -> Self {
        // The daily games' tables come last, the newest first.
        let tables = &mut records.scores.tables;
        tables.sort_by_key(|table| table.contest.day.map(Reverse));
        let unlikeness = |&index: &usize| {
            let Contest { day, preset, mode, .. } = &tables[index].contest;
            (*day != wanted.day, *preset != wanted.preset, *mode != wanted.mode)
        };
        let table = (0..tables.len()).min_by_key(unlikeness).unwrap_or(0);
        let mut screen =
            Self { records, table, row: 0, has_replay: Vec::new(), hints: Hints::default() };
        screen.turn(0);
        screen
    }

    fn table(&self) -> Option<&ScoreTable> {
        self.records.scores.tables.get(self.table)
    }

    fn turn(&mut self, way: i32) {
        let count = self.records.scores.tables.len().max(1) as i32;
        self.table = (self.table as i32 + way).rem_euclid(count) as usize;
        self.row = 0;
        let has = |score| self.records.replays.as_ref().is_some_and(|replays| replays.has(score));
        self.has_replay = self.table().iter().flat_map(|table| &table.scores).map(has).collect();
    }

    fn can_watch(&self) -> bool {
        self.has_replay.get(self.row) == Some(&true)
    }

    fn watch(&self, console: &mut ConsoleState) -> Outcome {
        let run = self.table().and_then(|table| table.scores.get(self.row)?.run);
        let Some((run, replays)) = run.zip(self.records.replays.as_ref()) else {
            return Outcome::Stay;
        };
        let replay = replays.read(run.id);
        match replay.and_then(|replay| Viewer::of_score(replay, run, &self.records.source, console))
        {
            Ok(viewer) => Outcome::Watch(Box::new(viewer)),
            Err(fault) => {
                console.warn(fault.to_string());
                Outcome::Stay
            }
        }
    }

    /// The day, mode and preset of a table, as the player reads them.
    fn name(&self, contest: &Contest, console: &ConsoleState) -> String {
        let name_of = |id: &str| as_name(id, self.records.say(id));
        let mut tables = self.records.scores.tables.iter();
        let names_preset = match contest.day {
            Some(_) => contest.preset != DEFAULT_PRESET,
            None => tables.any(|table| table.contest.preset != DEFAULT_PRESET),
        };
        let preset = names_preset.then(|| match self.records.say(&contest.preset) {
            DEFAULT_PRESET => console.say("Default").into(),
            _ => name_of(&contest.preset),
        });
        let day = contest.day.map(|day| console.fill("Daily {}", &[&date(day)]));
        let mode = (!contest.mode.is_empty()).then(|| name_of(&contest.mode));
        let parts: Vec<String> = [day, mode, preset].into_iter().flatten().collect();
        match &parts[..] {
            [] => self.records.say(&self.records.manifest.title).into(),
            [only] => only.clone(),
            [first, rest @ ..] => format!("{first} ({})", rest.join(", ")),
        }
    }

    fn draw_row(
        &self,
        painter: &mut Painter,
        index: usize,
        contest: &Contest,
        score: Option<&Score>,
    ) {
        let line = row_area(index);
        let is_chosen = index == self.row && score.is_some();
        painter.round(line, if is_chosen { SELECTED } else { SLATE });
        let rank_color = RANK_COLORS.get(index).copied();
        painter.canvas.circle_fill(line.x + 8, line.y + 6, 4, rank_color.unwrap_or(PANEL));
        let ink = if rank_color.is_some() { PANEL } else { TEXT };
        painter.small(&(index + 1).to_string(), line.x + 7, line.y + 4, ink);
        let Some(score) = score else {
            painter.text("- - -", line.x + 18, line.y, DIM);
            return;
        };
        painter.text_within(&score.name, line.x + 18, line.y, 90, TEXT);
        let right = line.right() - 14;
        let width = painter.right(&score_text(score.value, contest), right, line.y, ACCENT);
        if score.marked {
            painter.icon(Icon::Rewind, right - width - 11, line.y + 3, DIM);
        }
        if self.has_replay[index] {
            painter.icon(Icon::Play, right + 4, line.y + 3, if is_chosen { TEXT } else { DIM });
        }
    }
}

fn row_area(index: usize) -> Area {
    let Area { x, y, width, .. } = PANEL_AREA;
    Area::new(x + 8, y + 38 + index as i32 * ROW, width - 16, ROW - 1)
}

impl Screen for ScoresScreen {
    fn place(&self) -> Place {
        Place::Scores
    }

    fn handle(&mut self, nav: &Nav, console: &mut ConsoleState) -> Outcome {
        let nav = self.hints.resolve(nav);
        let rows = self.has_replay.len();
        let row_at = |x, y| (0..rows).find(|&index| row_area(index).holds(x, y));
        let before = (self.table, self.row);
        match nav {
            Nav::Confirm if self.can_watch() => return self.watch(console),
            _ if PANEL_AREA.is_closed_by(&nav) || nav == Nav::Confirm => return Outcome::Close,
            Nav::Left => self.turn(-1),
            Nav::Right => self.turn(1),
            Nav::Page(way) => self.turn(way),
            Nav::Wheel(notches) => self.turn(-notches),
            Nav::Up => self.row = self.row.saturating_sub(1),
            Nav::Down => self.row = (self.row + 1).min(rows.saturating_sub(1)),
            Nav::Point(x, y) => self.row = row_at(x, y).unwrap_or(self.row),
            Nav::Click(x, y) => match row_at(x, y) {
                Some(row) => {
                    self.row = row;
                    if self.can_watch() {
                        return self.watch(console);
                    }
                }
                None => self.turn((x - PANEL_AREA.x - PANEL_AREA.width / 2).signum()),
            },
            _ => {}
        }
        if (self.table, self.row) != before {
            console.chimes.play(Chime::Move);
        }
        Outcome::Stay
    }

    fn draw(&mut self, painter: &mut Painter, console: &ConsoleState) {
        let area = PANEL_AREA;
        let middle = area.x + area.width / 2;
        painter.panel(area, PANEL, Icon::Cup, console.say("High scores"));
        let mut hints = vec![(Nav::Back, console.say("Back"))];
        if self.can_watch() {
            hints.insert(0, (Nav::Confirm, console.say("Watch")));
        }
        self.hints.draw(
            painter,
            &hints,
            console.device,
            Area { y: area.bottom() - LINE - 4, ..area },
        );

        let Some(table) = self.table() else {
            return painter.centred(console.say("No scores yet."), middle, area.y + 66, SOFT);
        };
        let name = crate::ui::shortened(&self.name(&table.contest, console), area.width - 36);
        painter.centred(&name, middle, area.y + 22, TEXT);
        if self.records.scores.tables.len() > 1 {
            painter.icon(Icon::Left, area.x + 8, area.y + 25, ACCENT);
            painter.icon(Icon::Right, area.right() - 15, area.y + 25, ACCENT);
        }
        for index in 0..TABLE_SIZE {
            self.draw_row(painter, index, &table.contest, table.scores.get(index));
        }
        if table.scores.iter().any(|score| score.marked) {
            let y = row_area(TABLE_SIZE).y + 2;
            painter.icon(Icon::Rewind, area.x + 12, y + 3, DIM);
            painter.text(console.say("Rewound, slowed or edited"), area.x + 26, y, DIM);
        }
    }
}

/// The date so many days after the start of 1970, such as `2026-12-31`.
fn date(mut days: u32) -> String {
    let (mut year, mut month) = (1970, 0);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if days < length || year > 9999 {
            return format!("{year}-{:02}-{:02}", month + 1, days + 1);
        }
        days -= length;
        month = (month + 1) % 12;
        year += u32::from(month == 0);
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
    fn a_day_shows_as_its_date() {
        let dates = [0, 11_016, 20_818, 47_541].map(date);
        assert_eq!(dates, ["1970-01-01", "2000-02-29", "2026-12-31", "2100-03-01"]);
    }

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
