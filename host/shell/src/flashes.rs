//! Reduced flashing, for any cart: a change that is both large and widespread is spread over
//! several frames. Things that move, and flashes of a small part of the screen, are left alone.

use crate::picture::Picture;

/// The side of the squares whose mean colours are compared.
const BLOCK: usize = 32;
/// How much those may change in a frame, on average, out of 255.
const LIMIT: f32 = 6.0;

/// The picture that was shown last.
#[derive(Default)]
pub struct Damper(Vec<u8>);

impl Damper {
    /// Moves `picture` back towards the last one if it has changed too fast, and if this is `on`.
    pub fn apply(&mut self, picture: &mut Picture, on: bool) {
        if !on {
            return self.0.clear();
        }
        if self.0.len() == picture.rgba.len() {
            let share = LIMIT / change(&self.0, picture);
            for (new, &old) in picture.rgba.iter_mut().zip(&self.0).filter(|_| share < 1.0) {
                *new = (f32::from(old) + (f32::from(*new) - f32::from(old)) * share + 0.5) as u8;
            }
        }
        self.0.clone_from(&picture.rgba);
    }
}

/// The mean, over all blocks, of the largest change in a block's mean red, green or blue.
fn change(old: &[u8], new: &Picture) -> f32 {
    let row_bytes = new.width as usize * 4;
    let mut total = 0;
    for (old, new) in old.chunks(row_bytes * BLOCK).zip(new.rgba.chunks(row_bytes * BLOCK)) {
        let mut sums = vec![[0_i32; 4]; row_bytes / 4 / BLOCK];
        for (index, (old, new)) in old.chunks(BLOCK * 4).zip(new.chunks(BLOCK * 4)).enumerate() {
            let across = index % sums.len();
            for (byte, (&old, &new)) in old.iter().zip(new).enumerate() {
                sums[across][byte % 4] += i32::from(new) - i32::from(old);
            }
        }
        total += sums.iter().map(|[r, g, b, _]| r.abs().max(g.abs()).max(b.abs())).sum::<i32>();
    }
    total as f32 / (new.width * new.height) as f32
}
