//! Bitmap fonts, as Adobe's "Glyph Bitmap Distribution Format" describes them.

use cartwheel_core::Fault;
use cartwheel_core::gfx::LETTER_LIMIT;

use super::{Letter, Letters};

pub fn is_bdf(bytes: &[u8]) -> bool {
    // A byte-order mark or comments may come first.
    bytes.windows(9).take(4096).any(|word| word == b"STARTFONT")
}

/// A font's letters, and its size in pixels.
pub fn read(path: &str, bytes: &[u8]) -> Result<(Letters, i32), Fault> {
    let mut reader = Reader { is_unicode: true, ..Reader::default() };
    // Only comments and names can be other than ASCII, and those are not used.
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let mut number = 0;
    for line in text.split(['\n', '\r']).map(str::trim) {
        number += 1;
        if line == "ENDFONT" {
            let size = reader.size.unwrap_or(reader.letters.ascent + reader.letters.descent);
            return Ok((reader.letters, size.max(1)));
        }
        reader.read_line(line).map_err(|cause| Fault::at(path, number, cause))?;
    }
    Err(Fault::at(path, number, "the font is damaged: it ends too soon"))
}

#[derive(Default)]
struct Reader {
    letters: Letters,
    size: Option<i32>,
    /// Whether its codes are Unicode's. Of any other character set, only ASCII is taken.
    is_unicode: bool,
    /// The advance of a letter that gives none.
    default_advance: i32,
    /// The letter that is being read, and whether its rows have begun.
    letter: Letter,
    is_in_bitmap: bool,
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let bad_line = || format!("the font is damaged at \"{line:.40}\"");
        let length = |index: usize| {
            let number: Option<i32> =
                rest.split_whitespace().nth(index).and_then(|n| n.parse().ok());
            let limit = 2 * LETTER_LIMIT;
            match number.ok_or_else(bad_line)? {
                number if (-limit..=limit).contains(&number) => Ok(number),
                _ => Err(format!("{keyword} may be at most {limit} pixels")),
            }
        };
        match keyword {
            "ENDCHAR" => {
                self.is_in_bitmap = false;
                self.letters.list.push(std::mem::take(&mut self.letter));
            }
            "" | "COMMENT" => {}
            _ if self.is_in_bitmap => self.read_row(line).ok_or_else(bad_line)?,
            "FONTBOUNDINGBOX" => {
                self.default_advance = length(0)?;
                self.letters.ascent = length(1)? + length(3)?;
                self.letters.descent = -length(3)?;
            }
            "FONT_ASCENT" => self.letters.ascent = length(0)?,
            "FONT_DESCENT" => self.letters.descent = length(0)?,
            "PIXEL_SIZE" => self.size = length(0).ok(),
            "CHARSET_REGISTRY" => {
                let others = ["JIS", "GB", "KSC", "KOI", "BIG5"];
                self.is_unicode = !others.iter().any(|name| rest.to_uppercase().contains(name));
            }
            "STARTCHAR" => {
                self.letters.make_room(0, 0)?;
                self.letter = Letter { advance: self.default_advance, ..Letter::default() };
            }
            "ENCODING" => {
                let code = rest.split_whitespace().next().and_then(|code| code.parse().ok());
                let letter =
                    code.and_then(char::from_u32).filter(|own| self.is_unicode || own.is_ascii());
                self.letter.letter = letter.unwrap_or_default();
            }
            "DWIDTH" => self.letter.advance = length(0)?,
            "BBX" => {
                self.letter.width = length(0)?.max(0);
                self.letter.height = length(1)?.max(0);
                self.letter.left = length(2)?;
                self.letter.top = self.letter.height + length(3)?;
                self.letters.make_room(self.letter.width, self.letter.height)?;
            }
            "BITMAP" => self.is_in_bitmap = true,
            _ => {}
        }
        Ok(())
    }

    /// A row is hexadecimal, with its leftmost pixel in the highest bit.
    fn read_row(&mut self, row: &str) -> Option<()> {
        let Letter { width, height, ink, .. } = &mut self.letter;
        if ink.len() < (*width * *height) as usize {
            for x in 0..*width as usize {
                let digit = char::from(*row.as_bytes().get(x / 4).unwrap_or(&b'0')).to_digit(16)?;
                ink.push(digit & (8 >> (x % 4)) != 0);
            }
        }
        Some(())
    }
}
