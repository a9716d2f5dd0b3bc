//! A row of buttons, one of which is chosen.

use super::theme::*;
use super::{Area, Icon, Painter, width_of};
use crate::input::Nav;

const GAP: i32 = 4;

#[derive(Default)]
pub struct ButtonRow {
    pub chosen: usize,
}

/// Where each button is, across the middle of the top of `line`.
fn layout(buttons: &[(Icon, &str)], line: Area) -> Vec<Area> {
    let width = |label: &str| width_of(label) + 21;
    let total: i32 = buttons.iter().map(|(_, label)| width(label) + GAP).sum();
    let mut x = line.x + (line.width + GAP - total) / 2;
    let mut areas = Vec::new();
    for (_, label) in buttons {
        areas.push(Area::new(x, line.y, width(label), 15));
        x += width(label) + GAP;
    }
    areas
}

impl ButtonRow {
    /// Moves the choice, or gives the button that was pressed.
    pub fn handle(&mut self, nav: &Nav, buttons: &[(Icon, &str)], line: Area) -> Option<usize> {
        let under = |x, y| layout(buttons, line).iter().position(|area| area.holds(x, y));
        self.chosen = self.chosen.min(buttons.len() - 1);
        match *nav {
            Nav::Point(x, y) => self.chosen = under(x, y).unwrap_or(self.chosen),
            Nav::Left => self.chosen = (self.chosen + buttons.len() - 1) % buttons.len(),
            Nav::Right => self.chosen = (self.chosen + 1) % buttons.len(),
            Nav::Confirm => return Some(self.chosen),
            Nav::Click(x, y) => return under(x, y),
            _ => {}
        }
        None
    }

    pub fn draw(&self, painter: &mut Painter, buttons: &[(Icon, &str)], line: Area) {
        for (index, (&(icon, label), area)) in buttons.iter().zip(layout(buttons, line)).enumerate()
        {
            let is_chosen = index == self.chosen.min(buttons.len() - 1);
            let (face, ink) = if is_chosen { (ACCENT, PANEL) } else { (SELECTED, TEXT) };
            painter.round(area, face);
            painter.icon(icon, area.x + 5, area.y + 4, ink);
            painter.text(label, area.x + 16, area.y + 1, ink);
        }
    }
}
