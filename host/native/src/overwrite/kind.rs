//! The kinds of file that commands write, and how to know an earlier one by its contents.

use std::fs::File;
use std::io;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use cartwheel_core::audio::{FRAME_SAMPLES, SAMPLE_RATE};
use cartwheel_formats::stored::replay;
use cartwheel_sdk::gfx::{HEIGHT, WIDTH};

/// The last bytes of a program that was exported for Linux. One for Windows has them in its header.
pub const PROGRAM_MARK: &[u8; 16] = b"\0Cartwheel cart\0";
/// Where an application that was exported for macOS has its game.
pub const APP_GAME: &str = "Contents/Resources/game.data";
/// The comment of a zip that holds an exported page.
pub const PAGE_ZIP_COMMENT: &str = "Cartwheel page";
/// What a page says after its first line.
const PAGE_MARK: &str = "<!-- Made with Cartwheel -->";
/// How many bytes at each end of a file are enough to know it.
const SAMPLE_BYTES: u64 = 64;

/// What a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// `--record`.
    Replay,
    /// `--screenshot` and `console.screenshot`.
    Screenshot,
    /// `--gif`.
    Gif,
    /// `--wav`.
    Wav,
    /// `cartwheel pack`.
    Pack,
    /// `cartwheel export`, of a program.
    Program,
    /// `cartwheel export`, of a page, and `cartwheel site`.
    Page,
    /// `cartwheel export`, of a page in a zip.
    PageZip,
}

impl OutputKind {
    /// What a message calls a file of this kind.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Replay => "a replay",
            Self::Screenshot => "a screenshot",
            Self::Gif => "a GIF that the console recorded",
            Self::Wav => "a WAV file that the console recorded",
            Self::Pack => "a pack that the console wrote",
            Self::Program => "an exported game",
            Self::Page => "a page that the console wrote",
            Self::PageZip => "a zip of a page that the console wrote",
        }
    }

    /// Whether the file is as any release writes this kind, or is empty, as `mktemp` leaves one.
    pub(super) fn describes(self, path: &Path) -> io::Result<bool> {
        let mut file = File::open(path)?;
        let length = file.metadata()?.len();
        let mut head = vec![0; length.min(SAMPLE_BYTES) as usize];
        let mut tail = head.clone();
        file.read_exact(&mut head)?;
        file.seek(SeekFrom::Start(length - tail.len() as u64))?;
        file.read_exact(&mut tail)?;
        Ok(match self {
            _ if length == 0 => true,
            Self::Replay => head.starts_with(replay::MAGIC),
            Self::Screenshot => is_screenshot(&head),
            Self::Gif => is_recorded_gif(&head),
            Self::Wav => is_recorded_wav(&head),
            Self::Pack => has_pack_comment(&tail),
            Self::Program => {
                tail.ends_with(PROGRAM_MARK) || head.windows(16).any(|part| part == PROGRAM_MARK)
            }
            Self::Page => String::from_utf8_lossy(&head).contains(PAGE_MARK),
            Self::PageZip => tail.ends_with(PAGE_ZIP_COMMENT.as_bytes()),
        })
    }
}

/// A PNG the size of the screen.
fn is_screenshot(head: &[u8]) -> bool {
    let signature = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";
    head.starts_with(&[&signature[..], &WIDTH.to_be_bytes(), &HEIGHT.to_be_bytes()].concat())
}

/// A GIF the size of the screen.
fn is_recorded_gif(head: &[u8]) -> bool {
    let width = (WIDTH as u16).to_le_bytes();
    let height = (HEIGHT as u16).to_le_bytes();
    head.starts_with(&[&b"GIF89a"[..], &width, &height].concat())
}

/// Plain 16-bit PCM at the console's rate, with no other chunk, that lasts a whole number of frames.
fn is_recorded_wav(head: &[u8]) -> bool {
    let Some(header) = head.first_chunk::<44>() else { return false };
    let channels = usize::from(header[22]);
    let data_bytes = u32::from_le_bytes([header[40], header[41], header[42], header[43]]);
    header.starts_with(b"RIFF")
        && header[8..22] == *b"WAVEfmt \x10\0\0\0\x01\0"
        && header[24..28] == SAMPLE_RATE.to_le_bytes()
        && header[34..40] == *b"\x10\0data"
        && (data_bytes as usize).is_multiple_of(FRAME_SAMPLES * channels * 2)
}

/// A zip ends with its comment, which for a pack is these words and a version.
fn has_pack_comment(tail: &[u8]) -> bool {
    let text = String::from_utf8_lossy(tail);
    let is_zip = text.contains("PK\x05\x06");
    is_zip && text.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with("Cartwheel pack ")
}
