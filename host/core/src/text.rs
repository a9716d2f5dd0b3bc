//! Text on its way in from files and out to the terminal.

use std::borrow::Cow;

use encoding::DecoderTrap;
use encoding::all::UTF_8;

use crate::Fault;

/// A file's text, with `\n` line ends. It must be UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(path: &str, bytes: &[u8]) -> Result<String, Fault> {
    // A NUL is no text either, so it can stand for whatever is damaged.
    let trap = DecoderTrap::Call(|_, _, text| {
        text.write_char('\0');
        true
    });
    let (text, encoding) = encoding::decode(bytes, trap, UTF_8);
    let text = text.unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n");
    match text.find('\0') {
        None => Ok(text),
        Some(offset) => {
            let message = format!(
                "this is not {} text; save the file as UTF-8",
                encoding.name().to_uppercase()
            );
            Err(Fault::at(path, line_at(&text, offset), message))
        }
    }
}

/// The line, from 1, that holds a byte offset.
pub fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() as u32 + 1
}

/// Text that is safe for a terminal: control codes, apart from line ends and tabs, are spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    let unsafe_code = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(unsafe_code) {
        return text.into();
    }
    let spell = |c: char| if unsafe_code(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect::<String>().into()
}

/// Why a file could not be used, without the system's error number.
pub fn cause(error: &std::io::Error) -> String {
    let text = error.to_string();
    let mut letters = text.split(" (os error").next().unwrap_or_default().chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
