//! Reads WAV files of PCM or float samples.
//!
//! Programs disagree about the length of the format chunk, and write wrong totals and broken tags.
//! `hound` and `symphonia` both refuse such files, so this reads only the fields that it needs.

use super::decoded::{CUT_SHORT, Decoded, UNKNOWN_FORMAT};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
/// The real encoding comes later in the format chunk.
const EXTENSIBLE: u16 = 0xfffe;
/// A program that writes to a pipe cannot go back to fill in the length, so it puts this or more.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

/// What the `fmt ` chunk says.
struct Format {
    encoding: u16,
    channels: usize,
    rate: u32,
    /// The room that one sample of one channel takes.
    sample_bytes: usize,
    /// How much of that room is sound.
    valid_bits: usize,
}

/// Turns the bytes of one sample into 16 bits.
type ReadSample = fn(&[u8]) -> i16;

/// Whether a file is a WAV with no compression, or one too damaged to tell.
pub fn is_plain(file: &[u8]) -> bool {
    let format = chunk(file, b"fmt ").and_then(Format::read);
    file.starts_with(b"RIFF")
        && format.map_or(true, |format| matches!(format.encoding, PCM | FLOAT))
}

pub fn decode(file: &[u8]) -> Result<Decoded, String> {
    let format = Format::read(chunk(file, b"fmt ")?)?;
    let data = chunk(file, b"data")?;
    let read_sample = format.sample_reader(data)?;
    let frames = data.chunks_exact(format.channels * format.sample_bytes);
    let mut decoded = Decoded::new(format.rate, format.channels)?;
    decoded.reserve(frames.len())?;
    for frame in frames {
        decoded.push(frame.chunks_exact(format.sample_bytes).map(read_sample));
    }
    Ok(decoded)
}

/// The contents of the first chunk with this name.
fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Result<&'a [u8], &'static str> {
    let (header, mut rest) = file.split_at_checked(12).ok_or(CUT_SHORT)?;
    if !header.ends_with(b"WAVE") {
        return Err(UNKNOWN_FORMAT);
    }
    loop {
        let (name, after) = rest.split_first_chunk::<4>().ok_or(CUT_SHORT)?;
        let (length, after) = after.split_first_chunk::<4>().ok_or(CUT_SHORT)?;
        let mut length = u32::from_le_bytes(*length) as usize;
        if name == b"data" && length >= UNKNOWN_LENGTH {
            length = after.len();
        }
        let contents = after.get(..length).ok_or(CUT_SHORT)?;
        if name == wanted {
            return Ok(contents);
        }
        // A chunk of odd length is followed by a byte of padding.
        rest = after.get(length + length % 2..).ok_or(CUT_SHORT)?;
    }
}

impl Format {
    fn read(chunk: &[u8]) -> Result<Self, &'static str> {
        let word = |at: usize| match chunk.get(at..at + 2) {
            Some(&[low, high]) => Ok(u16::from_le_bytes([low, high])),
            _ => Err("is damaged: its format is incomplete"),
        };
        let mut encoding = word(0)?;
        let channels = usize::from(word(2)?);
        let rate = u32::from(word(4)?) | u32::from(word(6)?) << 16;
        let frame_bytes = usize::from(word(12)?);
        let mut valid_bits = usize::from(word(14)?);
        if encoding == EXTENSIBLE {
            valid_bits = usize::from(word(18)?);
            encoding = word(24)?;
        }
        let sample_bytes = frame_bytes.checked_div(channels).ok_or("is damaged: no channels")?;
        Ok(Self { encoding, channels, rate, sample_bytes, valid_bits })
    }

    fn sample_reader(&self, data: &[u8]) -> Result<ReadSample, &'static str> {
        Ok(match (self.encoding, self.sample_bytes) {
            (PCM | FLOAT, bytes) if bytes * 8 < self.valid_bits => {
                return Err("is damaged: its samples are larger than the room for them");
            }
            // Only 8-bit samples are unsigned.
            (PCM, 1) => |bytes| (i16::from(bytes[0]) - 128) << 8,
            (PCM, 4) if self.valid_bits == 24 && is_padded_at_the_top(data) => {
                |bytes| i16::from_le_bytes([bytes[1], bytes[2]])
            }
            // The valid bits are the highest ones, so their number does not matter.
            (PCM, 2..=4) => {
                |bytes| i16::from_le_bytes([bytes[bytes.len() - 2], bytes[bytes.len() - 1]])
            }
            (FLOAT, 4) => {
                |bytes| (f32::from_le_bytes(std::array::from_fn(|i| bytes[i])) * 32768.0) as i16
            }
            (FLOAT, 8) => {
                |bytes| (f64::from_le_bytes(std::array::from_fn(|i| bytes[i])) * 32768.0) as i16
            }
            _ => return Err("has an encoding that is not supported; save it as 16-bit PCM"),
        })
    }
}

/// Whether 24-bit samples sit in the low bytes of their 32 bits, as in ALSA's `S24_LE`. The header
/// does not say. The standard has zeros in the lowest byte; these have only a sign in the highest.
fn is_padded_at_the_top(data: &[u8]) -> bool {
    let mut samples = data.chunks_exact(4);
    samples.clone().any(|sample| sample[0] != 0)
        && samples.all(|sample| matches!(sample[3], 0 | 0xff))
}
