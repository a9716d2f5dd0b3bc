//! Font files. Each kind is read into small pictures of letters, and this module lines them up.

mod bdf;
#[cfg(feature = "large-decoders")]
mod outline;

use cartwheel_core::Fault;
use cartwheel_core::gfx::LETTER_LIMIT;
use cartwheel_sdk::gfx::Typeface;

/// The most letters in a font, and the most pixels in them all.
const LETTER_COUNT_LIMIT: usize = 1 << 17;
const PIXEL_LIMIT: usize = 1 << 26;
/// A row is made high enough for every letter before this one, which takes in Latin, Greek and Cyrillic.
const END_OF_ALPHABETS: char = '\u{530}';

/// One letter's picture. Distances are in pixels, from where the pen stands on the baseline.
#[derive(Default)]
struct Letter {
    letter: char,
    advance: i32,
    left: i32,
    /// How far its top row is above the baseline.
    top: i32,
    width: i32,
    height: i32,
    /// In reading order.
    ink: Vec<bool>,
}

impl Letter {
    fn is_inked(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x)
            && y >= 0
            && self.ink.get((y * self.width + x) as usize) == Some(&true)
    }

    /// The first and last of the columns that have ink, and the same for the rows.
    fn inked_box(&self) -> Option<[(i32, i32); 2]> {
        let column = |&x: &i32| (0..self.height).any(|y| self.is_inked(x, y));
        let row = |&y: &i32| (0..self.width).any(|x| self.is_inked(x, y));
        let (columns, rows) = (0..self.width, 0..self.height);
        Some([
            (columns.clone().find(column)?, columns.clone().rfind(column)?),
            (rows.clone().find(row)?, rows.clone().rfind(row)?),
        ])
    }
}

/// A font's letters, and how far its rows reach above and below the baseline.
#[derive(Default)]
struct Letters {
    ascent: i32,
    descent: i32,
    list: Vec<Letter>,
    pixels: usize,
}

impl Letters {
    /// Refuses a letter of this size if the font would be too large with it.
    fn make_room(&mut self, width: i32, height: i32) -> Result<(), String> {
        self.pixels += width as usize * height as usize;
        if self.list.len() == LETTER_COUNT_LIMIT || self.pixels > PIXEL_LIMIT {
            return Err(format!(
                "a font may have {LETTER_COUNT_LIMIT} letters, with {PIXEL_LIMIT} pixels in all"
            ));
        }
        Ok(())
    }

    /// Each letter in a box as wide as its advance, enlarged a whole number of times.
    fn into_typeface(mut self, scale: i32) -> Result<Typeface, String> {
        self.list.retain(|letter| !letter.letter.is_control());
        if self.list.is_empty() {
            return Err("the font has no letters".into());
        }
        for letter in self.list.iter().filter(|letter| letter.letter < END_OF_ALPHABETS) {
            if let Some([_, (first, last)]) = letter.inked_box() {
                self.ascent = self.ascent.max(letter.top - first);
                self.descent = self.descent.max(last + 1 - letter.top);
            }
        }
        let height = (self.ascent + self.descent) * scale;
        if height > 2 * LETTER_LIMIT {
            return Err(format!(
                "its rows are {height} pixels high; the limit is {}",
                2 * LETTER_LIMIT
            ));
        }

        let mut face = Typeface::new(height);
        let mut pixels = 0;
        for letter in &self.list {
            // Letters cannot overlap, so one whose ink sticks out gets a wider box.
            let (first, last) =
                letter.inked_box().map_or((-letter.left, -letter.left - 1), |inked| inked[0]);
            let start = first.min(-letter.left);
            let end = (last + 1).max(letter.advance - letter.left);
            let width = (end - start).min(2 * LETTER_LIMIT) * scale;
            pixels += width as usize * height as usize;
            if pixels > 2 * PIXEL_LIMIT {
                return Err("the font is too large at this size".into());
            }
            let top = letter.top - self.ascent;
            face.add(letter.letter, width, |x, y| {
                letter.is_inked(start + x / scale, top + y / scale)
            });
        }
        Ok(face)
    }
}

/// Whether a file is a font, rather than a picture of letters.
pub(super) fn is_font(bytes: &[u8]) -> bool {
    is_outline_font(bytes) || bdf::is_bdf(bytes)
}

pub(crate) fn is_outline_font(bytes: &[u8]) -> bool {
    [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"].iter().any(|magic| bytes.starts_with(*magic))
}

/// The letters of a font file, at its own size unless one is given.
pub(super) fn decode(path: &str, bytes: &[u8], size: Option<i32>) -> Result<Typeface, Fault> {
    let in_file = |cause: String| Fault::in_file(path, cause);
    if let Some(size) = size.filter(|size| !(1..=LETTER_LIMIT).contains(size)) {
        return Err(in_file(format!("size must be from 1 to {LETTER_LIMIT}, not {size}")));
    }
    #[cfg(feature = "large-decoders")]
    if is_outline_font(bytes) {
        let letters = crate::guard::guarded(|| outline::read(bytes, size));
        let letters = letters.unwrap_or(Err("the font is damaged".into()));
        return letters.and_then(|letters| letters.into_typeface(1)).map_err(in_file);
    }
    let (letters, own_size) = bdf::read(path, bytes)?;
    letters.into_typeface(size.map_or(1, |size| (size / own_size).max(1))).map_err(in_file)
}
