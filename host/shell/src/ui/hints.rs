//! A row of key caps that say what each key does. Each can be clicked too.

use super::theme::*;
use super::{Area, Icon, LINE, Painter, width_of};
use crate::input::{Device, Nav};

const GAP: i32 = 8;

/// Where each hint was last drawn, and the command that it stands for.
#[derive(Default)]
pub struct Hints(Vec<(Area, Nav)>);

/// What is printed on a cap.
enum Cap {
    Text(&'static str),
    /// Left and right.
    Arrows,
}

impl Hints {
    /// A click on a hint as its command, and anything else as it is.
    pub fn resolve(&self, nav: &Nav) -> Nav {
        let hit = |(area, _): &&(Area, Nav)| matches!(*nav, Nav::Click(x, y) if area.holds(x, y));
        self.0.iter().find(hit).map_or(nav, |(_, command)| command).clone()
    }

    /// Draws the hints side by side, across the middle of the top of `line`.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        hints: &[(Nav, &str)],
        device: Device,
        line: Area,
    ) {
        let width = |(nav, does): &(Nav, &str)| Cap::of(nav, device).width() + 3 + width_of(does);
        let total = hints.iter().map(|hint| width(hint) + GAP).sum::<i32>() - GAP;
        let (mut x, y) = (line.x + (line.width - total) / 2, line.y);
        self.0.clear();
        for hint @ (nav, does) in hints {
            let cap = Cap::of(nav, device);
            let face = Area::new(x, y + 1, cap.width(), 9);
            painter.round(Area { height: 10, ..face }, DIM);
            painter.round(face, TEXT);
            match cap {
                Cap::Text(text) => drop(painter.small(text, x + 3, y + 3, PANEL)),
                Cap::Arrows => {
                    painter.icon(Icon::Left, x + 1, y + 2, PANEL);
                    painter.icon(Icon::Right, x + 8, y + 2, PANEL);
                }
            }
            painter.text(does, face.right() + 3, y, TEXT);
            let area = Area::new(x, y, width(hint), LINE);
            if let Cap::Arrows = cap {
                self.0.push((Area { width: 8, ..area }, Nav::Left));
            }
            self.0.push((area, nav.clone()));
            x = area.right() + GAP;
        }
    }
}

impl Cap {
    fn of(nav: &Nav, device: Device) -> Self {
        match (nav, device == Device::Pad) {
            (Nav::Right, _) => Self::Arrows,
            (Nav::Confirm, false) => Self::Text("ENTER"),
            (Nav::Confirm, true) => Self::Text("A"),
            (Nav::Undo, false) => Self::Text("BKSP"),
            (Nav::Undo, true) => Self::Text("SELECT"),
            (Nav::Switch, _) => Self::Text("TAB"),
            (_, false) => Self::Text("ESC"),
            (_, true) => Self::Text("B"),
        }
    }

    fn width(&self) -> i32 {
        match self {
            Self::Text(text) => text.len() as i32 * 4 + 5,
            Self::Arrows => 16,
        }
    }
}
