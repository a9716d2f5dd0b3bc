//! One row of a list: how it looks, and what a click on each part of it means.

use super::theme::*;
use super::{Area, Icon, LINE, Painter, shortened, width_of};

const MARGIN: i32 = 6;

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
    /// The head of some rows, and whether they show.
    Heading(bool),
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
    /// How many steps in from the left it stands.
    pub depth: i32,
}

impl<T> Row<T> {
    pub fn new(item: T, label: impl Into<String>, control: Widget) -> Self {
        let label = label.into();
        Self { item, icon: None, label, control, help: String::new(), marked: false, depth: 0 }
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

    /// Draws the row. The chosen one has a bar of this width behind it.
    pub fn draw(&self, painter: &mut Painter, line: Area, bar: Option<i32>) {
        let chosen = bar.is_some();
        if let Some(width) = bar {
            painter.round(Area { width, ..line }, SELECTED);
            painter.fill(Area::new(line.x, line.y + 1, 2, line.height - 2), ACCENT);
        }
        let is_slider = matches!(self.control, Widget::Slider(..));
        let y = line.y + if is_slider { 0 } else { (line.height - LINE) / 2 };
        let label_end = self.draw_control(painter, line, y, chosen);
        let mut x = line.x + MARGIN + 5 * self.depth.min(4);
        let (icon, color) = match self.control {
            Widget::Heading(is_open) => {
                (Some(if is_open { Icon::Down } else { Icon::Right }), SOFT)
            }
            _ => (self.icon, TEXT),
        };
        if let Some(icon) = icon {
            painter.icon(icon, x, y + 3, if chosen { ACCENT } else { EDGE });
            x += 11;
        }
        let room = label_end - x - if self.marked { 7 } else { 3 };
        x += painter.text_within(&self.label, x, y, room, color);
        if self.marked {
            painter.fill(Area::new(x + 2, y + 2, 3, 3), ACCENT);
        }
        if matches!(self.control, Widget::Heading(_)) && !chosen {
            painter.fill(Area::new(x + 8, y + 6, label_end - x - 8, 1), SELECTED);
        }
    }

    /// Gives the left edge of what it drew beside the label.
    fn draw_control(&self, painter: &mut Painter, line: Area, y: i32, chosen: bool) -> i32 {
        let end = controls_end(line);
        let value_color = if chosen { ACCENT } else { SOFT };
        match &self.control {
            Widget::Heading(_) => end,
            Widget::Button(note) => {
                let note = shortened(note, line.width / 2);
                end - painter.right(&note, end, y, if chosen { SOFT } else { DIM })
            }
            Widget::Switch(on) => {
                painter.round(Area::new(end - 18, y + 2, 18, 9), if *on { GOOD - 2 } else { INK });
                let knob = Area::new(end - if *on { 9 } else { 17 }, y + 3, 8, 7);
                painter.round(knob, if *on { TEXT } else { DIM });
                end - 18
            }
            Widget::Choice(value) => {
                let (value, start) = choice_place(value, line);
                let arrows = if chosen { TEXT } else { EDGE };
                painter.icon(Icon::Left, start, y + 3, arrows);
                painter.text(&value, start + 9, y, value_color);
                painter.icon(Icon::Right, end - 6, y + 3, arrows);
                start
            }
            Widget::Slider(value, along) => {
                let track = track(line);
                let width = (along.clamp(0.0, 1.0) * f64::from(track.width)).round() as i32;
                painter.fill(track, if chosen { PANEL } else { SLATE });
                painter.fill(Area { width, ..track }, if chosen { ACCENT } else { EDGE });
                painter.round(Area::new(track.x + width - 3, track.y - 1, 6, 4), TEXT);
                end - painter.right(value, end, y, value_color)
            }
        }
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

/// What a click at a point of a row does.
pub(super) fn click<T>(row: &Row<T>, x: i32, y: i32, line: Area) -> Option<Change> {
    match &row.control {
        Widget::Slider(value, _) => match along_track(x, y, line) {
            Some(along) => Some(Change::Slide(along)),
            None => (x >= controls_end(line) - width_of(value) - 4).then_some(Change::Confirm),
        },
        Widget::Choice(value) => {
            let (_, arrow) = choice_place(value, line);
            Some(Change::Step(if (arrow - 4..arrow + 9).contains(&x) { -1 } else { 1 }))
        }
        _ => Some(Change::Confirm),
    }
}

/// A slider's track, which runs under its label.
pub(super) fn track(line: Area) -> Area {
    let x = line.x + MARGIN;
    Area::new(x, line.bottom() - 3, controls_end(line) - x, 2)
}

/// How far along the track a point is, if it is on it.
pub(super) fn along_track(x: i32, y: i32, line: Area) -> Option<f64> {
    let track = track(line);
    let along = f64::from(x - track.x) / f64::from(track.width);
    (y >= track.y - 3).then_some(along.clamp(0.0, 1.0))
}

fn controls_end(line: Area) -> i32 {
    line.right() - MARGIN - 1
}

/// A choice as it is shown, and where its left arrow is.
fn choice_place(value: &str, line: Area) -> (String, i32) {
    let value = shortened(value, line.width / 2);
    let start = controls_end(line) - width_of(&value) - 17;
    (value, start)
}
