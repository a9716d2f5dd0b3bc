//! Finds the part of the picture that has changed since it was last drawn.

use std::ops::Range;

use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

/// The last picture, and the columns and rows that hold every change not yet drawn.
#[derive(Default)]
pub struct Damage {
    last: Vec<u8>,
    changed: Option<(Range<i32>, Range<i32>)>,
}

impl Damage {
    pub fn note(&mut self, rgba: &[u8]) {
        self.last.resize(rgba.len(), 0);
        let rows = self.last.chunks(WIDTH as usize * 4).zip(rgba.chunks(WIDTH as usize * 4));
        for (y, (old, new)) in (0..HEIGHT).zip(rows).filter(|(_, (old, new))| old != new) {
            let pixels = || old.as_chunks::<4>().0.iter().zip(new.as_chunks::<4>().0);
            let left = pixels().position(|(old, new)| old != new).unwrap_or(0) as i32;
            let right = pixels().rposition(|(old, new)| old != new).unwrap_or(0) as i32 + 1;
            let (across, down) = self.changed.take().unwrap_or((left..right, y..y + 1));
            let across = across.start.min(left)..across.end.max(right);
            self.changed = Some((across, down.start.min(y)..down.end.max(y + 1)));
        }
        self.last.copy_from_slice(rgba);
    }

    /// The columns and rows to draw again, if there are any.
    pub fn take(&mut self) -> Option<(Range<i32>, Range<i32>)> {
        self.changed.take()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_add_up_until_they_are_taken() {
        let (mut damage, mut rgba) = (Damage::default(), vec![0; (WIDTH * HEIGHT * 4) as usize]);
        for (x, y) in [(255, 7), (30, 223), (40, 9)] {
            rgba[((y * WIDTH + x) * 4 + 2) as usize] = 1;
            damage.note(&rgba);
        }
        assert_eq!(damage.take(), Some((30..256, 7..224)));
        damage.note(&rgba);
        assert_eq!(damage.take(), None);
    }
}
