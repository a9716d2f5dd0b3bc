//! A row of key caps that say what each key does. Each can be clicked too.

use cartwheel_sdk::gfx::WIDTH;

use super::theme::*;
use super::{Area, Icon, LINE, Painter, width_of};
use crate::shell::input::{Device, Nav};

const GAP: i32 = 10;

/// Where each hint was last drawn, and the command that it stands for.
#[derive(Default)]
pub struct Hints(Vec<(Area, Nav)>);

/// What is printed on a cap.
enum Cap {
    Text(&'static str),
    Arrows(Icon, Icon),
}

impl Hints {
    /// The command of the hint at a point.
    pub fn at(&self, x: i32, y: i32) -> Option<Nav> {
        self.0.iter().find(|(area, _)| area.holds(x, y)).map(|(_, nav)| nav.clone())
    }

    /// A click on a hint as its command, and anything else as it is.
    pub fn resolve(&self, nav: &Nav) -> Nav {
        let clicked = if let Nav::Click(x, y) = *nav { self.at(x, y) } else { None };
        clicked.unwrap_or_else(|| nav.clone())
    }

    /// Draws the hints side by side, in the middle of the screen's width.
    pub fn draw(&mut self, painter: &mut Painter, hints: &[(Nav, &str)], device: Device, y: i32) {
        let width = |(nav, does): &(Nav, &str)| Cap::of(nav, device).width() + 3 + width_of(does);
        let mut x = (WIDTH + GAP - hints.iter().map(|hint| width(hint) + GAP).sum::<i32>()) / 2;
        self.0.clear();
        for hint @ (nav, does) in hints {
            let cap = Cap::of(nav, device);
            let face = Area::new(x, y + 1, cap.width(), 9);
            painter.round(Area { height: 10, ..face }, DIM);
            painter.round(face, TEXT);
            match cap {
                Cap::Text(text) => drop(painter.small(text, x + 3, y + 3, PANEL)),
                Cap::Arrows(back, on) => {
                    painter.icon(back, x + 1, y + 2, PANEL);
                    painter.icon(on, x + 8, y + 2, PANEL);
                }
            }
            painter.text(does, face.right() + 3, y, TEXT);
            let area = Area::new(x, y, width(hint), LINE);
            if let Cap::Arrows(..) = cap {
                let back = if *nav == Nav::Right { Nav::Left } else { Nav::Up };
                self.0.push((Area { width: 8, ..area }, back));
            }
            self.0.push((area, nav.clone()));
            x = area.right() + GAP;
        }
    }
}

impl Cap {
    fn of(nav: &Nav, device: Device) -> Self {
        match (nav, device == Device::Pad) {
            (Nav::Right, _) => Self::Arrows(Icon::Left, Icon::Right),
            (Nav::Down, _) => Self::Arrows(Icon::Up, Icon::Down),
            (Nav::Confirm, false) => Self::Text("ENTER"),
            (Nav::Confirm, true) => Self::Text("A"),
            (_, false) => Self::Text("ESC"),
            (_, true) => Self::Text("B"),
        }
    }

    fn width(&self) -> i32 {
        match self {
            Self::Text(text) => text.len() as i32 * 4 + 5,
            Self::Arrows(..) => 16,
        }
    }
}
