//! A scrolling list of rows that works by keys, pad or mouse: the body of nearly every screen.

use super::row::{along_track, click, track};
use super::theme::*;
use super::{Area, Change, Painter, Row, Widget};
use crate::input::Nav;

/// What came of a command.
#[derive(Debug, PartialEq)]
pub enum Response {
    Nothing,
    Moved,
    Changed(usize, Change),
}

/// The height of a row, and of one in a list that has sliders.
pub const ROW: i32 = 13;
pub const TALL_ROW: i32 = 16;
/// The width of the strip that holds the scroll bar.
const GUTTER: i32 = 6;
/// How far the pointer moves, across or down, before a press is a drag.
const SLIDE_SLACK: i32 = 2;
const SCROLL_SLACK: i32 = 5;

/// A press of the pointer that has not been let go.
struct Press {
    x: i32,
    y: i32,
    /// The first row in view when it began.
    top: usize,
    gesture: Gesture,
}

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    /// It has hardly moved, so it may yet be a click.
    Unknown,
    /// It moves a slider from this far along.
    Slide(f64),
    /// It pulls the rows, as a finger does.
    Scroll,
    ScrollBar,
}

/// Which row is chosen, and which are in view.
pub struct List {
    pub cursor: usize,
    top: usize,
    row_height: i32,
    press: Option<Press>,
}

impl List {
    pub fn new(row_height: i32) -> Self {
        Self { cursor: 0, top: 0, row_height, press: None }
    }

    /// The height of this many rows.
    pub fn height(&self, rows: usize) -> i32 {
        rows as i32 * self.row_height
    }

    /// Whether a slider is being dragged.
    pub fn is_sliding(&self) -> bool {
        self.press.as_ref().is_some_and(|press| matches!(press.gesture, Gesture::Slide(_)))
    }

    /// Where a row is.
    pub fn row_area(&self, index: usize, area: Area) -> Area {
        let y = area.y + (index as i32 - self.top as i32) * self.row_height;
        Area { y, height: self.row_height, ..area }
    }

    pub fn handle<T>(&mut self, nav: &Nav, rows: &[Row<T>], area: Area) -> Response {
        if rows.is_empty() {
            return Response::Nothing;
        }
        self.settle(rows.len(), area);
        let before = self.cursor;
        let last = rows.len() - 1;
        let shown = self.shown(area);
        let adjustable = !matches!(rows[before].control, Widget::Button(_));
        let mut change = None;
        match *nav {
            Nav::Up => self.cursor = before.checked_sub(1).unwrap_or(last),
            Nav::Down => self.cursor = (before + 1) % rows.len(),
            Nav::Wheel(notches) if rows.len() > shown => {
                self.scroll_to(self.top as i32 - notches, rows.len(), area);
            }
            Nav::Wheel(notches) => self.move_by(-notches, last),
            Nav::Left if adjustable => change = Some(Change::Step(-1)),
            Nav::Right if adjustable => change = Some(Change::Step(1)),
            Nav::Page(way) if adjustable => change = Some(Change::Step(way * 10)),
            Nav::Page(way) => self.move_by(way * shown as i32, last),
            Nav::Confirm => change = Some(Change::Confirm),
            Nav::Point(x, y) => self.cursor = self.row_at(x, y, rows.len(), area).unwrap_or(before),
            Nav::Click(x, y) => change = self.press(x, y, rows, area),
            Nav::Drag(x, y) => change = self.drag(x, y, rows, area),
            Nav::Release => {
                let press = self.press.take().filter(|press| press.gesture == Gesture::Unknown);
                let line = self.row_area(self.cursor, area);
                change = press.and_then(|press| click(&rows[before], press.x, press.y, line));
            }
            _ => {}
        }
        self.settle(rows.len(), area);
        match change {
            Some(change) => Response::Changed(self.cursor, change),
            None if self.cursor == before => Response::Nothing,
            None => Response::Moved,
        }
    }

    pub fn draw<T>(&mut self, painter: &mut Painter, rows: &[Row<T>], area: Area) {
        self.settle(rows.len(), area);
        let shown = self.shown(area);
        let scrolls = rows.len() > shown;
        for (index, row) in rows.iter().enumerate().skip(self.top).take(shown) {
            let line = self.row_area(index, area);
            let width = line.width - if scrolls { GUTTER - 1 } else { 0 };
            row.draw(painter, line, (index == self.cursor).then_some(width));
        }
        if scrolls {
            let bar = Area::new(area.right() - 3, area.y, 2, self.height(shown));
            let along = |rows_down: usize| bar.height * rows_down as i32 / rows.len() as i32;
            painter.fill(bar, SLATE);
            let y = bar.y + along(self.top);
            painter.fill(Area { y, height: along(shown).max(2), ..bar }, SOFT);
        }
    }

    fn press<T>(&mut self, x: i32, y: i32, rows: &[Row<T>], area: Area) -> Option<Change> {
        self.press = None;
        let scrolls = rows.len() > self.shown(area);
        let gutter = Area::new(area.right() - GUTTER + 1, area.y, GUTTER + 1, area.height);
        if scrolls && gutter.holds(x, y) {
            self.press = Some(Press { x, y, top: self.top, gesture: Gesture::ScrollBar });
            return self.drag(x, y, rows, area);
        }
        self.cursor = self.row_at(x, y, rows.len(), area)?;
        // Where a drag would mean something, a click is only known when it is let go.
        if scrolls || matches!(rows[self.cursor].control, Widget::Slider(..)) {
            self.press = Some(Press { x, y, top: self.top, gesture: Gesture::Unknown });
            return None;
        }
        click(&rows[self.cursor], x, y, self.row_area(self.cursor, area))
    }

    fn drag<T>(&mut self, x: i32, y: i32, rows: &[Row<T>], area: Area) -> Option<Change> {
        let line = self.row_area(self.cursor, area);
        let press = self.press.as_mut()?;
        let (across, down) = (x - press.x, y - press.y);
        if press.gesture == Gesture::Unknown {
            match rows[self.cursor].control {
                Widget::Slider(_, along) if across.abs() >= SLIDE_SLACK.max(down.abs()) => {
                    // A press on the label must not make the knob jump.
                    let from = along_track(press.x, press.y, line).unwrap_or(along);
                    press.gesture = Gesture::Slide(from);
                }
                _ if down.abs() >= SCROLL_SLACK => press.gesture = Gesture::Scroll,
                _ => {}
            }
        }
        let top = match press.gesture {
            Gesture::Unknown => return None,
            Gesture::Slide(from) => {
                let along = from + f64::from(across) / f64::from(track(line).width);
                return Some(Change::Slide(along.clamp(0.0, 1.0)));
            }
            Gesture::Scroll => press.top as i32 - down / self.row_height,
            Gesture::ScrollBar => {
                (y - area.y) * rows.len() as i32 / area.height - self.shown(area) as i32 / 2
            }
        };
        self.scroll_to(top, rows.len(), area);
        None
    }

    fn shown(&self, area: Area) -> usize {
        (area.height / self.row_height).max(1) as usize
    }

    fn move_by(&mut self, rows: i32, last: usize) {
        self.cursor = self.cursor.saturating_add_signed(rows as isize).min(last);
    }

    /// Moves the view. The cursor keeps its place on the screen.
    fn scroll_to(&mut self, top: i32, count: usize, area: Area) {
        let top = (top.max(0) as usize).min(count.saturating_sub(self.shown(area)));
        self.cursor = self.cursor - self.top + top;
        self.top = top;
    }

    fn row_at(&self, x: i32, y: i32, count: usize, area: Area) -> Option<usize> {
        let index = area.holds(x, y).then(|| self.top + ((y - area.y) / self.row_height) as usize);
        index.filter(|&index| index < count)
    }

    /// Keeps the cursor on a row and in view, since rows come and go as files are saved.
    fn settle(&mut self, count: usize, area: Area) {
        let shown = self.shown(area);
        self.cursor = self.cursor.min(count.saturating_sub(1));
        self.top = self.top.clamp((self.cursor + 1).saturating_sub(shown), self.cursor);
        self.top = self.top.min(count.saturating_sub(shown));
    }
}
