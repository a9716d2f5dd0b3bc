//! Which part of a track the piano roll shows, and the rows that its notes lie in.

use std::ops::Range;

use super::super::score::{BEAT, Note, Parameter, Score, Ticks};
use crate::ui::Area;

pub const GRID: Area = Area::new(32, 62, 215, 126);
/// The keys of octaves 0 to 9.
const KEYS: i32 = 120;

struct Zoom {
    beat_width: i32,
    row_height: i32,
}

const ZOOMS: [Zoom; 5] = [
    Zoom { beat_width: 13, row_height: 3 },
    Zoom { beat_width: 26, row_height: 6 },
    Zoom { beat_width: 52, row_height: 6 },
    Zoom { beat_width: 52, row_height: 9 },
    Zoom { beat_width: 104, row_height: 14 },
];

/// A row of a track of noise, where a higher note is a brighter drum.
pub struct Drum {
    pub name: &'static str,
    /// The lowest key that counts as this drum, and the key that a new one has.
    lowest: i32,
    key: i32,
    /// Its usual volume, against the kick's.
    share: f64,
}

/// From the bottom row up.
pub const DRUMS: [Drum; 5] = [
    Drum { name: "Kick", lowest: i32::MIN, key: 24, share: 1.0 },
    Drum { name: "Tom", lowest: 42, key: 48, share: 0.8 },
    Drum { name: "Snare", lowest: 60, key: 60, share: 0.7 },
    Drum { name: "Clap", lowest: 72, key: 72, share: 0.6 },
    Drum { name: "Hat", lowest: 84, key: 84, share: 0.4 },
];

/// Rows are counted upwards. Each is a key, or else a drum.
#[derive(Clone, Copy, Default)]
pub struct View {
    /// The time at the left edge.
    pub left: Ticks,
    /// The key in the middle, which stays there through a zoom.
    pub middle_key: i32,
    pub zoom: usize,
    pub has_drums: bool,
}

impl View {
    pub const CLOSEST: usize = ZOOMS.len() - 1;

    pub fn x_of(&self, ticks: Ticks) -> i32 {
        let pixels =
            ((ticks - self.left) * Ticks::from(ZOOMS[self.zoom].beat_width)).div_euclid(BEAT);
        // A very long note ends far outside the picture.
        GRID.x + pixels.clamp(-1000, 1000) as i32
    }

    pub fn ticks_in(&self, pixels: i32) -> Ticks {
        Ticks::from(pixels) * BEAT / Ticks::from(ZOOMS[self.zoom].beat_width)
    }

    /// The time at the right side of a column of pixels, so that a line of the grid is in its own cell.
    pub fn ticks_at(&self, x: i32) -> Ticks {
        self.left + self.ticks_in(x.clamp(GRID.x, GRID.right() - 1) - GRID.x + 1) - 1
    }

    pub fn times(&self) -> Range<Ticks> {
        self.left..self.left + self.ticks_in(GRID.width)
    }

    pub fn row_height(&self) -> i32 {
        if self.has_drums { GRID.height / DRUMS.len() as i32 } else { ZOOMS[self.zoom].row_height }
    }

    /// The rows that are in sight.
    pub fn rows(&self) -> Range<i32> {
        let count = GRID.height / self.row_height();
        let lowest = (self.middle_key - count / 2).clamp(0, self.row_count() - count);
        lowest..lowest + count
    }

    pub fn row_count(&self) -> i32 {
        if self.has_drums { DRUMS.len() as i32 } else { KEYS }
    }

    /// Scrolls up by some rows, as far as there are any.
    pub fn scroll_rows(&mut self, by: i32) {
        if !self.has_drums {
            let half = self.rows().len() as i32 / 2;
            self.middle_key = self.rows().start + half + by;
            self.middle_key = self.rows().start + half;
        }
    }

    pub fn row_area(&self, row: i32) -> Area {
        let height = self.row_height();
        Area { y: GRID.y + (self.rows().end - 1 - row) * height, height, ..GRID }
    }

    /// The row at a height, or the nearest that is in sight.
    pub fn row_at(&self, y: i32) -> i32 {
        let rows = self.rows();
        (rows.end - 1 - (y - GRID.y).div_euclid(self.row_height())).clamp(rows.start, rows.end - 1)
    }

    pub fn row_of(&self, note: &Note) -> i32 {
        match self.has_drums {
            true => DRUMS.iter().filter(|drum| drum.lowest <= note.key).count() as i32 - 1,
            false => note.key,
        }
    }

    /// Where a note is drawn, in the loop of its track that starts at `origin`.
    pub fn note_area(&self, note: &Note, origin: Ticks) -> Area {
        let x = self.x_of(origin + note.start);
        let width = (self.x_of(origin + note.end()) - x).max(2);
        Area { x, width, ..self.row_area(self.row_of(note)) }
    }

    /// The note moved to a row. A drum is made like the nearest of its kind in the track.
    pub fn in_row(&self, note: Note, row: i32, score: &Score) -> Note {
        if !self.has_drums {
            return Note { key: row, ..note };
        }
        let distance =
            |other: &&Note| (self.row_of(other) != row, (other.start - note.start).abs());
        let nearest = score.notes.iter().min_by_key(distance);
        if let Some(like) = nearest.filter(|other| self.row_of(other) == row) {
            return Note { key: like.key, settings: like.settings, ..note };
        }
        let kick_volume = match nearest {
            Some(other) => {
                other.settings[Parameter::Volume] / DRUMS[self.row_of(other) as usize].share
            }
            None => note.settings[Parameter::Volume],
        };
        let drum = &DRUMS[row as usize];
        let volume = (kick_volume * drum.share).round().clamp(1.0, 15.0);
        Note { key: drum.key, settings: note.settings.with(Parameter::Volume, volume), ..note }
    }
}
