//! Which cartridge is chosen, and where each stands as the shelf slides.
//!
//! The chosen one faces the player, and the others stand closer together so that all are in view.

use cartwheel_sdk::gfx::WIDTH;

use super::scenery::{CARTRIDGE, SHELF};
use crate::ui::Area;

/// How far the chosen cartridge stands above the others.
const LIFT: f32 = 5.0;
/// The most cartridges in view.
const MOST_SHOWN: usize = 11;
const GAP: i32 = 2;

#[derive(Default)]
pub struct Carousel {
    count: usize,
    chosen: usize,
    /// The place that faces the player, as it slides towards the chosen one.
    pub position: f32,
}

/// A cartridge in view.
pub struct Slot {
    pub index: usize,
    pub area: Area,
}

impl Carousel {
    pub fn new(count: usize, chosen: usize) -> Self {
        Self { count, chosen, position: chosen as f32 }
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// Moves the choice to the right, or the left. Past one end comes the other.
    pub fn turn(&mut self, steps: i32) {
        self.chosen = (self.chosen as i32 + steps).rem_euclid(self.count.max(1) as i32) as usize;
    }

    pub fn tick(&mut self) {
        let gap = self.chosen as f32 - self.position;
        self.position += if gap.abs() < 0.01 { gap } else { gap * 0.25 };
    }

    pub fn slots(&self) -> Vec<Slot> {
        let shown = self.count.min(MOST_SHOWN);
        let first =
            (self.position.round() as usize).saturating_sub(shown / 2).min(self.count - shown);
        let wide = (CARTRIDGE.0 + GAP) as f32;
        let others = shown.saturating_sub(1) as f32;
        let narrow = (((WIDTH - GAP) as f32 - wide) / others).min(wide);
        let mut left = (WIDTH as f32 - wide - narrow * others) / 2.0;
        let mut slots = Vec::new();
        for index in first..first + shown {
            let facing = (1.0 - (index as f32 - self.position).abs()).max(0.0);
            let right = left + narrow + (wide - narrow) * facing;
            let x = left.round() as i32 + GAP / 2;
            let y = SHELF.y - CARTRIDGE.1 + ((1.0 - facing) * LIFT).round() as i32;
            let area = Area::new(x, y, right.round() as i32 - x - GAP / 2, SHELF.bottom() - y);
            slots.push(Slot { index, area });
            left = right;
        }
        slots
    }
}
