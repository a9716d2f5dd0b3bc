//! Which cartridge is chosen, and where each stands as the shelf slides.

use cartwheel_sdk::gfx::WIDTH;

use super::scenery::{CARTRIDGE, PITCH, SHELF};
use crate::ui::Area;

/// How far the chosen cartridge stands above the others.
const LIFT: f32 = 5.0;
/// With this many carts or more, the shelf is a ring with no ends.
const RING: i32 = 5;

#[derive(Default)]
pub struct Carousel {
    count: i32,
    /// The chosen place. On a ring it keeps counting, lap after lap.
    place: i32,
    /// The place in the middle of the screen, as it slides towards the chosen one.
    pub position: f32,
}

/// A cartridge in view.
pub struct Slot {
    pub index: usize,
    /// How many places it is to the right of the chosen one.
    pub steps: i32,
    pub area: Area,
}

impl Carousel {
    pub fn new(count: usize, chosen: usize) -> Self {
        Self { count: count as i32, place: chosen as i32, position: chosen as f32 }
    }

    pub fn chosen(&self) -> usize {
        self.index(self.place)
    }

    /// Moves the choice to the right, or the left. Past one end comes the other.
    pub fn turn(&mut self, steps: i32) {
        self.place += steps;
        if self.count < RING {
            self.place = self.chosen() as i32;
        }
    }

    pub fn tick(&mut self) {
        let gap = self.place as f32 - self.position;
        self.position += if gap.abs() < 0.01 { gap } else { gap * 0.25 };
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let middle = self.position.round() as i32;
        let exists = |place: &i32| self.count >= RING || (0..self.count).contains(place);
        (middle - 2..=middle + 2).filter(exists).map(|place| {
            let offset = place as f32 - self.position;
            let x = (WIDTH - CARTRIDGE.0) / 2 + (offset * PITCH as f32).round() as i32;
            let y = SHELF.y - CARTRIDGE.1 + (offset.abs().min(1.0) * LIFT).round() as i32;
            let area = Area::new(x, y, CARTRIDGE.0, SHELF.bottom() - y);
            Slot { index: self.index(place), steps: place - self.place, area }
        })
    }

    fn index(&self, place: i32) -> usize {
        place.rem_euclid(self.count.max(1)) as usize
    }
}
