//! Frames messages on a plugin's standard streams.
//!
//! A message is [`MARK`], a little-endian 32-bit length and that much CBOR. UTF-8 never holds the
//! mark, so whatever a cart prints with `println!` can share the stream and keeps its order.

use std::io::{self, BufRead, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The byte that opens a message.
pub const MARK: u8 = 0xFF;
/// The longest message, in bytes.
pub const MAX_MESSAGE: u32 = 256 << 20;
/// Printed text is passed on in pieces no longer than this, in bytes.
const MAX_LINE: usize = 64 << 10;

/// One thing read from a stream.
#[derive(Debug, PartialEq)]
pub enum Piece {
    /// A line that the cart printed, without its ending.
    Line(String),
    /// The body of a message.
    Message(Vec<u8>),
}

/// Encodes a value as CBOR.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Decodes CBOR.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    ciborium::from_reader(bytes).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, message) => message,
        ciborium::de::Error::RecursionLimitExceeded => "the data nests too deeply".into(),
        _ => "the data is damaged".into(),
    })
}

/// Puts the mark and length before a message's body.
pub fn frame(body: &[u8]) -> Vec<u8> {
    let length = u32::try_from(body.len()).unwrap_or(u32::MAX);
    [&[MARK], &length.to_le_bytes()[..], body].concat()
}

/// Splits a stream into messages and printed lines.
pub struct Pieces<R> {
    stream: R,
    line: Vec<u8>,
}

impl<R: BufRead> Pieces<R> {
    /// Starts reading `stream`.
    pub fn new(stream: R) -> Self {
        Self { stream, line: Vec::new() }
    }

    /// The next piece, or `None` at the end of the stream.
    pub fn read(&mut self) -> io::Result<Option<Piece>> {
        loop {
            match self.stream.by_ref().bytes().next().transpose()? {
                Some(MARK) => return self.message().map(|body| Some(Piece::Message(body))),
                None if self.line.is_empty() => return Ok(None),
                None | Some(b'\n') => break,
                Some(byte) => self.line.push(byte),
            }
            if self.line.len() >= MAX_LINE {
                break;
            }
        }
        let line = String::from_utf8_lossy(&self.line).into_owned();
        self.line.clear();
        Ok(Some(Piece::Line(line)))
    }

    fn message(&mut self) -> io::Result<Vec<u8>> {
        let mut length = [0; 4];
        self.stream.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length);
        if length > MAX_MESSAGE {
            let cause = format!("a message of {length} bytes is over the limit of 256 MiB");
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        // Growing as bytes arrive means that a false length reserves no memory.
        let mut body = Vec::new();
        self.stream.by_ref().take(length.into()).read_to_end(&mut body)?;
        if body.len() < length as usize {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_in_the_middle_of_a_printed_line_harms_neither() {
        let stream = ["ÿ贪".as_bytes(), &frame(b"\n\xFF"), "吃\nend".as_bytes()].concat();
        let mut pieces = Pieces::new(&stream[..]);
        let read: Vec<_> = std::iter::from_fn(|| pieces.read().unwrap()).collect();
        let line = |text: &str| Piece::Line(text.into());
        assert_eq!(read, [Piece::Message(b"\n\xFF".to_vec()), line("ÿ贪吃"), line("end")]);
    }
}
