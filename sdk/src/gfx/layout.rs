//! Measuring text, and breaking it into lines.

use super::{TextOptions, Typeface};

/// Marks that may not start a line.
const CLOSING: &str = "!%),.:;?]}’”…‥—、。〉》」』】〕〗！％），．：；？］｝～·・ー々ゝゞヽヾ\
                       ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ»›〙〛〞〟｠｡｣､";
/// Marks that may not end a line.
const OPENING: &str = "([{‘“〈《「『【〔〖（［｛￥«‹„¡¿〘〚〝｟｢";
const HYPHENS: [char; 2] = ['-', '\u{2010}'];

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
        let TextOptions { wrap, scale, .. } = *options;
        text.split('\n').flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let text = rest.take()?;
                let Some(end) = wrap.and_then(|wrap| self.line_end(text, wrap, scale)) else {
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

    /// Where the first line ends, if `text` is wider than `wrap`. A line always takes at least one
    /// letter.
    fn line_end(&self, text: &str, wrap: i32, scale: f32) -> Option<usize> {
        let mut width = 0;
        let mut too_wide = false;
        for (at, letter) in text.char_indices() {
            width += i64::from(self.glyph(letter).width);
            // This rounds as `text_size` does, so text always fits the width that it measures.
            too_wide = scaled(width, scale) > i64::from(wrap);
            if too_wide && at > 0 && self.can_start_line(letter) {
                return Some(self.last_break(&text[..at + letter.len_utf8()]).unwrap_or(at));
            }
        }
        // Only spaces stick out, and the caller trims them.
        too_wide.then_some(text.len())
    }

    /// The last place at which `text` can be broken: between words or, failing that, inside one.
    fn last_break(&self, text: &str) -> Option<usize> {
        let mut inside_word = None;
        for (at, letter) in text.char_indices().rev() {
            let line = &text[..at];
            if line.is_empty() || !self.can_start_line(letter) || CLOSING.contains(letter) {
                continue;
            }
            if line.trim_end_matches(' ').ends_with(|last| OPENING.contains(last)) {
                continue;
            }
            if is_between_words(line, letter) {
                return Some(at);
            }
            inside_word.get_or_insert(at);
        }
        inside_word
    }

    /// Spaces, and marks with no width of their own, stay with the letter before them.
    fn can_start_line(&self, letter: char) -> bool {
        letter != ' ' && self.glyph(letter).width > 0
    }
}

/// A length in a font's pixels, as pixels of the canvas. It stays far enough from the ends of
/// `i64` to be added to a coordinate.
#[inline]
pub(super) fn scaled(length: i64, scale: f32) -> i64 {
    if scale == 1.0 { length } else { (length as f64 * f64::from(scale)).clamp(0.0, 1e15) as i64 }
}

/// Chinese and Japanese break between any two characters; other scripts after a space or hyphen.
fn is_between_words(line: &str, next: char) -> bool {
    if line.ends_with(' ') || line.ends_with(is_wide) || is_wide(next) {
        return true;
    }
    let Some(before_hyphen) = line.strip_suffix(HYPHENS) else { return false };
    let is_minus = next.is_ascii_digit() && !before_hyphen.ends_with(char::is_alphanumeric);
    !is_minus && !HYPHENS.contains(&next)
}

fn is_wide(letter: char) -> bool {
    matches!(
        letter,
        '\u{2e80}'..='\u{9fff}'
            | '\u{f900}'..='\u{faff}'
            | '\u{ff00}'..='\u{ffef}'
            | '\u{20000}'..='\u{3ffff}'
    )
}
