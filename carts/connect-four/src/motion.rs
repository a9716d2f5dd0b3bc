//! Discs in flight. The board takes a move at once; these only catch the picture up with it.

use cartwheel_sdk::prelude::*;

use crate::board::{Board, Cell, Disc, Player};

/// In cells a frame, each frame.
const GRAVITY: f32 = 0.042;
/// The share of its speed that a disc keeps in a bounce.
const SPRING: f32 = 0.3;
const BOUNCES: u32 = 2;
/// Frames that a disc which leaves the board is followed for.
const LEAVING_FRAMES: u32 = 40;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Path {
    /// Down to its cell, having bounced so many times.
    Falling(u32),
    /// Up and away, taken back.
    Lifted,
    /// Out through the bottom, as the board is emptied.
    Spilled,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Flight {
    pub disc: Disc,
    pub path: Path,
    /// Cells above its own.
    pub height: f32,
    /// Cells a frame, upwards.
    speed: f32,
    age: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Motion {
    pub flights: Vec<Flight>,
    /// Frames for which the board still shakes.
    pub jolt: u32,
}

impl Motion {
    /// Shows what a move did: a new disc falls in, a shifted one falls to its place, and one that
    /// is gone drops out.
    pub fn show_move(&mut self, before: &Board, after: &Board) {
        let (old, new) = (before.numbered_discs(), after.numbered_discs());
        for &(number, disc) in &new {
            let was = old.iter().find(|(other, _)| *other == number);
            let from_row = was.map_or(after.shape().height, |(_, was)| was.cell.1);
            if from_row > disc.cell.1 {
                self.launch(disc, Path::Falling(0), (from_row - disc.cell.1) as f32, -0.06);
            }
        }
        for &(number, disc) in &old {
            if new.iter().all(|(other, _)| *other != number) {
                self.spill(disc);
            }
        }
    }

    pub fn lift(&mut self, disc: Disc) {
        self.flights.retain(|flight| flight.disc.cell != disc.cell);
        self.launch(disc, Path::Lifted, 0.0, 0.15);
    }

    /// Each column starts at its own speed, so that they rattle out one after another.
    pub fn spill(&mut self, disc: Disc) {
        self.launch(disc, Path::Spilled, 0.0, (disc.cell.0 * 3 % 5) as f32 * -0.05);
    }

    fn launch(&mut self, disc: Disc, path: Path, height: f32, speed: f32) {
        self.flights.push(Flight { disc, path, height, speed, age: 0 });
    }

    /// Whether the disc of this cell is still on its way there.
    pub fn is_falling(&self, cell: Cell) -> bool {
        self.flights.iter().any(|it| it.disc.cell == cell && matches!(it.path, Path::Falling(_)))
    }

    pub fn update(&mut self, console: &Console) {
        self.jolt = self.jolt.saturating_sub(1);
        self.flights.retain_mut(|flight| {
            flight.age += 1;
            flight.speed += if flight.path == Path::Lifted { GRAVITY } else { -GRAVITY };
            flight.height += flight.speed;
            let Path::Falling(bounces) = flight.path else { return flight.age < LEAVING_FRAMES };
            if flight.height > 0.0 {
                return true;
            }
            if bounces == 0 {
                self.jolt = 3;
            }
            clack(console, flight.disc, bounces);
            flight.height = 0.0;
            flight.speed = -flight.speed * SPRING;
            flight.path = Path::Falling(bounces + 1);
            bounces < BOUNCES
        });
    }
}

/// A fuller column rings higher, and each bounce is softer.
fn clack(console: &Console, disc: Disc, bounces: u32) {
    let tone = if disc.player == Player::Red { 1.0 } else { 1.12 };
    let options = PlayOptions::default().pitch(tone + f64::from(disc.cell.1) * 0.07);
    console.audio.play_with("land", options.volume(1.0 / f64::from(1 + 2 * bounces)));
}
