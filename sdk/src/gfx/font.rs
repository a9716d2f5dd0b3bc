//! Typefaces: the letter shapes behind a font, and the two that are built in.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use super::Font;

/// Zero bytes kept after the last glyph, so that any glyph can be read as one block of this size.
pub(super) const BLOCK: usize = 16;

/// Where a letter's columns are. Its width includes the space after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub start: u32,
    pub width: u32,
}

/// One-colour letters of one height.
#[derive(Clone, Debug)]
pub struct Typeface {
    height: i32,
    /// A glyph is bands of 8 rows, and a band is a byte a column, with its top row in bit 0. A line
    /// of text is then its glyphs' bytes end to end.
    pub(super) columns: Vec<u8>,
    pub(super) ascii: [Glyph; 128],
    others: HashMap<char, Glyph>,
    /// The box that stands for a letter the typeface lacks.
    missing: Glyph,
}

static SMALL: LazyLock<Typeface> =
    LazyLock::new(|| Typeface::from_art(include_str!("../../fonts/small.txt"), 6));

impl Font {
    /// The built-in typeface for this font.
    pub fn typeface(self) -> &'static Typeface {
        static NORMAL: OnceLock<Typeface> = OnceLock::new();
        if self == Font::Small {
            return &SMALL;
        }
        NORMAL.get_or_init(|| {
            let mut face = Typeface::from_art(include_str!("../../fonts/normal.txt"), 12);
            face.add_packed(include_bytes!("../../fonts/unicode.bin"));
            face
        })
    }
}

impl Typeface {
    /// A typeface with rows of `height` pixels and no letters yet.
    pub fn new(height: i32) -> Self {
        let height = height.max(1);
        let none = Glyph { start: 0, width: 0 };
        let columns = vec![0; BLOCK];
        let others = HashMap::new();
        let mut face = Self { height, columns, ascii: [none; 128], others, missing: none };
        let right = (height / 2 - 2).max(2);
        let top = height / 6;
        let bottom = height - 1 - (height + 5) / 6;
        face.missing = face.store(right + 2, |x, y| {
            let inside = x <= right && (top..=bottom).contains(&y);
            inside && (x == 0 || x == right || y == top || y == bottom)
        });
        face.ascii[usize::from(b'!')..].fill(face.missing);
        face.add(' ', right + 2, |_, _| false);
        face
    }

    /// Adds a letter that moves the text on by `width` pixels, and is inked where `ink(x, y)`.
    pub fn add(&mut self, letter: char, width: i32, ink: impl Fn(i32, i32) -> bool) {
        let glyph = self.store(width.max(0), ink);
        match self.ascii.get_mut(letter as usize) {
            Some(entry) => *entry = glyph,
            None => drop(self.others.insert(letter, glyph)),
        }
        if letter == ' ' {
            self.ascii[usize::from(b'\t')] = glyph;
            self.others.insert('\u{a0}', glyph);
        }
    }

    /// The height of a row of text, in pixels.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether `letter` has a shape of its own. One that has none is drawn as a box.
    pub fn has(&self, letter: char) -> bool {
        self.glyph(letter).start != self.missing.start
    }

    /// How far `letter` moves the text on, in pixels.
    pub fn advance(&self, letter: char) -> i32 {
        self.glyph(letter).width as i32
    }

    /// Whether `letter` has ink at (x, y).
    pub fn is_inked(&self, letter: char, x: i32, y: i32) -> bool {
        let Glyph { start, width } = self.glyph(letter);
        let inside = (0..width as i32).contains(&x) && (0..self.height).contains(&y);
        inside
            && self.columns[(start + y as u32 / 8 * width + x as u32) as usize] >> (y % 8) & 1 != 0
    }

    #[inline]
    pub(super) fn glyph(&self, letter: char) -> Glyph {
        match self.ascii.get(letter as usize) {
            Some(glyph) => *glyph,
            None => self.other_glyph(letter),
        }
    }

    #[inline(never)]
    fn other_glyph(&self, letter: char) -> Glyph {
        // Joiners, direction marks, variation selectors and the byte-order mark take no room.
        let unseen =
            matches!(letter, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
        self.others.get(&letter).copied().unwrap_or(if unseen {
            self.ascii[0]
        } else {
            self.missing
        })
    }

    fn store(&mut self, width: i32, ink: impl Fn(i32, i32) -> bool) -> Glyph {
        let start = self.columns.len() - BLOCK;
        self.columns.truncate(start);
        for top in (0..self.height).step_by(8) {
            let rows = top..self.height.min(top + 8);
            let column = |x| rows.clone().map(|y| u8::from(ink(x, y)) << (y - top)).sum::<u8>();
            self.columns.extend((0..width).map(column));
        }
        self.columns.extend([0; BLOCK]);
        Glyph { start: start as u32, width: width as u32 }
    }

    /// Reads ASCII, from the space on, drawn side by side in `#` and `.`.
    fn from_art(art: &str, height: i32) -> Self {
        let mut face = Self::new(height);
        let rows: Vec<Vec<&str>> = art
            .lines()
            .filter(|line| !line.is_empty())
            .map(|line| line.split(' ').collect())
            .collect();
        let shapes = rows.chunks(height as usize).flat_map(|rows| {
            (0..rows[0].len()).map(move |at| rows.iter().map(|row| row[at]).collect::<Vec<_>>())
        });
        for (letter, shape) in (' '..='~').zip(shapes) {
            let ink = |x, y: i32| shape[y as usize].as_bytes().get(x as usize) == Some(&b'#');
            face.add(letter, shape[0].len() as i32 + 1, ink);
        }
        face
    }

    /// Adds the letters of a file that `fonts/convert.py` wrote, and explains.
    fn add_packed(&mut self, packed: &[u8]) {
        let count = usize::from(u16::from_le_bytes([packed[0], packed[1]]));
        let (letters, columns) = packed[2..].split_at(3 * count);
        let mut columns = columns.as_chunks::<2>().0;
        self.columns.truncate(self.columns.len() - BLOCK);
        let mut code = 0;
        for &[low, high, width] in letters.as_chunks().0 {
            code += u32::from(u16::from_le_bytes([low, high]));
            let glyph = Glyph { start: self.columns.len() as u32, width: width.into() };
            self.others.extend(char::from_u32(code).map(|letter| (letter, glyph)));
            let own = columns.split_off(..usize::from(width)).unwrap_or_default();
            for band in 0..2 {
                self.columns.extend(own.iter().map(|column| column[band]));
            }
        }
        self.columns.extend([0; BLOCK]);
    }
}
