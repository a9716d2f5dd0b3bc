//! A scrolling list of rows that works by keys, pad or mouse: the body of nearly every screen.

use super::painter::shortened;
use super::theme::*;
use super::{Area, Icon, Painter, width_of};
use crate::input::Nav;

/// What a row shows on its right.
#[derive(Clone, Debug, PartialEq)]
pub enum Widget {
    /// A plain item, with a note such as its key.
    Button(String),
    Switch(bool),
    /// One of several values, between arrows.
    Choice(String),
    /// A number, and how far along its range it is, from 0 to 1.
    Slider(String, f64),
}

/// One row of a list. `item` tells the screen which it is.
pub struct Row<T> {
    pub item: T,
    pub icon: Option<Icon>,
    pub label: String,
    pub control: Widget,
    pub help: String,
    /// Whether it bears a dot that says "changed".
    pub marked: bool,
}

impl<T> Row<T> {
    pub fn new(item: T, label: impl Into<String>, control: Widget) -> Self {
        Self { item, icon: None, label: label.into(), control, help: String::new(), marked: false }
    }

    pub fn button(item: T, icon: Icon, label: impl Into<String>) -> Self {
        Self { icon: Some(icon), ..Self::new(item, label, Widget::Button(String::new())) }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { control: Widget::Button(note.into()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }
}

/// What the player did to a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Confirm,
    /// This many steps up or down its range.
    Step(i32),
    /// A slider was set this far along, from 0 to 1.
    Slide(f64),
}

impl Change {
    /// The next of `count` choices after `index`, going round.
    pub fn cycle(self, index: usize, count: usize) -> usize {
        let step = if let Self::Step(steps) = self { steps.signum() } else { 1 };
        (index as i32 + step).rem_euclid(count.max(1) as i32) as usize
    }
}

/// What came of a command.
#[derive(Debug, PartialEq)]
pub enum Response {
    Nothing,
    Moved,
    Changed(usize, Change),
}

const ROW: i32 = 13;
const TRACK: i32 = 52;
/// The width of the strip that holds the scroll bar.
const GUTTER: i32 = 6;

/// Which row is chosen, and which are in view.
#[derive(Default)]
pub struct List {
    pub cursor: usize,
    top: usize,
    sliding: bool,
}

impl List {
    /// The height of this many rows.
    pub const fn height(rows: usize) -> i32 {
        rows as i32 * ROW
    }

    pub fn handle<T>(&mut self, nav: &Nav, rows: &[Row<T>], area: Area) -> Response {
        if rows.is_empty() {
            return Response::Nothing;
        }
        self.settle(rows.len(), area);
        let before = self.cursor;
        let last = rows.len() - 1;
        let adjustable = !matches!(rows[before].control, Widget::Button(_));
        match *nav {
            Nav::Up => self.cursor = before.checked_sub(1).unwrap_or(last),
            Nav::Down => self.cursor = (before + 1) % rows.len(),
            Nav::Wheel(notches) => self.move_by(-notches, last),
            Nav::Left if adjustable => return Response::Changed(before, Change::Step(-1)),
            Nav::Right if adjustable => return Response::Changed(before, Change::Step(1)),
            Nav::Page(way) if adjustable => {
                return Response::Changed(before, Change::Step(way * 10));
            }
            Nav::Page(way) => self.move_by(way * area.height / ROW, last),
            Nav::Confirm => return Response::Changed(before, Change::Confirm),
            Nav::Point(x, y) => self.cursor = self.row_at(x, y, rows.len(), area).unwrap_or(before),
            Nav::Drag(x, _) if self.sliding => return Response::Changed(before, slide(x, area)),
            Nav::Click(x, y) | Nav::Drag(x, y) if gutter(area).holds(x, y) => {
                self.sliding = false;
                self.cursor = ((y - area.y) * rows.len() as i32 / area.height) as usize;
            }
            Nav::Click(x, y) => return self.click(x, y, rows, area),
            _ => {}
        }
        self.settle(rows.len(), area);
        if self.cursor == before { Response::Nothing } else { Response::Moved }
    }

    pub fn draw<T>(&mut self, painter: &mut Painter, rows: &[Row<T>], area: Area) {
        self.settle(rows.len(), area);
        let shown = (area.height / ROW) as usize;
        let scrolls = rows.len() > shown;
        for (index, row) in rows.iter().enumerate().skip(self.top).take(shown) {
            let y = area.y + (index - self.top) as i32 * ROW;
            if index == self.cursor {
                let width = area.width - if scrolls { GUTTER - 1 } else { 0 };
                painter.round(Area::new(area.x, y, width, ROW), SELECTED);
                painter.fill(Area::new(area.x, y + 1, 2, ROW - 2), ACCENT);
            }
            draw_row(painter, row, Area { y, height: ROW, ..area }, index == self.cursor);
        }
        if scrolls {
            let bar = Area::new(area.right() - 3, area.y, 2, shown as i32 * ROW);
            let along = |rows_down: usize| bar.height * rows_down as i32 / rows.len() as i32;
            painter.fill(bar, SLATE);
            let y = bar.y + along(self.top);
            painter.fill(Area { y, height: along(shown).max(2), ..bar }, SOFT);
        }
    }

    fn click<T>(&mut self, x: i32, y: i32, rows: &[Row<T>], area: Area) -> Response {
        self.sliding = false;
        let Some(index) = self.row_at(x, y, rows.len(), area) else { return Response::Nothing };
        self.cursor = index;
        let change = match &rows[index].control {
            Widget::Slider(..) if x < track_start(area) - 4 => return Response::Moved,
            Widget::Slider(..) => {
                self.sliding = true;
                slide(x, area)
            }
            Widget::Choice(value) => {
                let arrow = choice_start(&shortened(value, area.width / 2), area);
                Change::Step(if (arrow - 4..arrow + 9).contains(&x) { -1 } else { 1 })
            }
            _ => Change::Confirm,
        };
        Response::Changed(index, change)
    }

    fn move_by(&mut self, rows: i32, last: usize) {
        self.cursor = self.cursor.saturating_add_signed(rows as isize).min(last);
    }

    fn row_at(&self, x: i32, y: i32, count: usize, area: Area) -> Option<usize> {
        let index = area.holds(x, y).then(|| self.top + ((y - area.y) / ROW) as usize);
        index.filter(|&index| index < count)
    }

    /// Keeps the cursor on a row and in view, since rows come and go as files are saved.
    fn settle(&mut self, count: usize, area: Area) {
        let shown = (area.height / ROW).max(1) as usize;
        self.cursor = self.cursor.min(count.saturating_sub(1));
        self.top = self.top.clamp((self.cursor + 1).saturating_sub(shown), self.cursor);
        self.top = self.top.min(count.saturating_sub(shown));
    }
}

fn gutter(area: Area) -> Area {
    Area::new(area.right() - GUTTER + 1, area.y, GUTTER + 1, area.height)
}

fn controls_end(area: Area) -> i32 {
    area.right() - GUTTER - 1
}

fn track_start(area: Area) -> i32 {
    controls_end(area) - TRACK - 2
}

fn choice_start(value: &str, area: Area) -> i32 {
    controls_end(area) - width_of(value) - 17
}

fn slide(x: i32, area: Area) -> Change {
    Change::Slide((f64::from(x - track_start(area)) / f64::from(TRACK)).clamp(0.0, 1.0))
}

fn draw_row<T>(painter: &mut Painter, row: &Row<T>, area: Area, chosen: bool) {
    let (y, end) = (area.y, controls_end(area));
    let value_color = if chosen { ACCENT } else { SOFT };
    let taken_from = match &row.control {
        Widget::Button(note) => {
            let note = shortened(note, area.width / 2);
            end - painter.right(&note, end, y, if chosen { SOFT } else { DIM })
        }
        Widget::Switch(on) => {
            painter.round(Area::new(end - 18, y + 2, 18, 9), if *on { GOOD - 2 } else { INK });
            let knob = Area::new(end - if *on { 9 } else { 17 }, y + 3, 8, 7);
            painter.round(knob, if *on { TEXT } else { DIM });
            end - 18
        }
        Widget::Choice(value) => {
            let value = shortened(value, area.width / 2);
            let start = choice_start(&value, area);
            let arrows = if chosen { TEXT } else { EDGE };
            painter.icon(Icon::Left, start, y + 3, arrows);
            painter.text(&value, start + 9, y, value_color);
            painter.icon(Icon::Right, end - 6, y + 3, arrows);
            start
        }
        Widget::Slider(value, along) => {
            let start = track_start(area);
            let filled = (along.clamp(0.0, 1.0) * f64::from(TRACK)).round() as i32;
            painter
                .round(Area::new(start, y + 5, TRACK + 1, 3), if chosen { PANEL } else { SLATE });
            painter.fill(Area::new(start, y + 5, filled, 3), if chosen { ACCENT } else { EDGE });
            painter.round(Area::new(start + filled - 2, y + 2, 4, 9), TEXT);
            start - 5 - painter.right(value, start - 5, y, value_color)
        }
    };
    let mut x = area.x + 6;
    if let Some(icon) = row.icon {
        painter.icon(icon, x, y + 3, if chosen { ACCENT } else { EDGE });
        x += 12;
    }
    let width = painter.text_within(&row.label, x, y, taken_from - x - 6, TEXT);
    if row.marked {
        painter.fill(Area::new(x + width + 2, y + 2, 3, 3), ACCENT);
    }
}
