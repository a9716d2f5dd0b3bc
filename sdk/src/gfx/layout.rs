//! Measuring text, and breaking it into lines.

use super::{TextOptions, Typeface};

/// Marks that may not start a line.
const CLOSING: &str = "!%),.:;?]}’”…‥—、。〉》」』】〕〗！％），．：；？］｝～·・ー々ゝゞヽヾ\
                       ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ";
/// Marks that may not end a line.
const OPENING: &str = "([{‘“〈《「『【〔〖（［｛￥";

/// The width and height of `text` in a built-in font, without its outline and shadow.
pub fn text_size(text: &str, options: &TextOptions) -> (i32, i32) {
    options.font.typeface().text_size(text, options)
}

/// The lines that `text` is drawn as, in a built-in font.
pub fn text_lines<'a>(text: &'a str, options: &TextOptions) -> Vec<&'a str> {
    options.font.typeface().lines(text, options).collect()
}

impl Typeface {
    /// The width and height of `text`, without its outline and shadow.
    pub fn text_size(&self, text: &str, options: &TextOptions) -> (i32, i32) {
        let (width, height) = self.lines(text, options).fold((0, 0), |(width, height), line| {
            (self.width(line).max(width), height + i64::from(self.height()))
        });
        let pixels = |length| i32::try_from(scaled(length, options.scale)).unwrap_or(i32::MAX);
        (pixels(width), pixels(height))
    }

    /// The lines of `text`: it breaks at each newline, and wherever `options.wrap` requires.
    pub fn lines<'a>(&self, text: &'a str, options: &TextOptions) -> impl Iterator<Item = &'a str> {
        let room = options.wrap.map(|wrap| (f64::from(wrap) / f64::from(options.scale)) as i64);
        text.split('\n').flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let text = rest.take()?;
                let Some(end) = room.and_then(|room| self.line_end(text, room)) else {
                    return Some(text);
                };
                rest = Some(text[end..].trim_start_matches(' ')).filter(|rest| !rest.is_empty());
                Some(text[..end].trim_end_matches(' '))
            })
        })
    }

    /// The unscaled width of one line.
    pub(super) fn width(&self, line: &str) -> i64 {
        line.chars().map(|letter| i64::from(self.glyph(letter).width)).sum()
    }

    /// Where the first line ends, if `text` is wider than `room`. A word too long for a line is
    /// cut, and a line always takes at least one letter.
    fn line_end(&self, text: &str, room: i64) -> Option<usize> {
        let (mut width, mut end, mut before) = (0, None, None);
        for (at, letter) in text.char_indices() {
            if before.is_some_and(|before| may_break(before, letter)) {
                end = Some(at);
            }
            let advance = i64::from(self.glyph(letter).width);
            width += advance;
            if width > room && at > 0 && advance > 0 {
                return Some(if letter == ' ' { at } else { end.unwrap_or(at) });
            }
            before = Some(letter);
        }
        None
    }
}

/// A length in a font's pixels, as pixels of the canvas. It stays far enough from the ends of
/// `i64` to be added to a coordinate.
#[inline]
pub(super) fn scaled(length: i64, scale: f32) -> i64 {
    if scale == 1.0 { length } else { (length as f64 * f64::from(scale)).clamp(0.0, 1e15) as i64 }
}

/// Chinese and Japanese break between any two characters; other scripts after a space or hyphen.
fn may_break(before: char, after: char) -> bool {
    let is_wide = |letter| matches!(letter, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
    if before == ' ' {
        return after.is_ascii() || !CLOSING.contains(after);
    }
    let gap = is_wide(before) || is_wide(after) || (before == '-' && after.is_alphabetic());
    gap && !CLOSING.contains(after) && !OPENING.contains(before)
}
