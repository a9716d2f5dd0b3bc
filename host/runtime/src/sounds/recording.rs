//! Decodes WAV and Ogg Vorbis files into clips, and remembers those still in use.
//!
//! Each error is the rest of a sentence that begins with the file's name.

use super::resample::resample;
use crate::common::lock;
use crate::guard::guarded;
use cartwheel_core::audio::Clip;
use lewton::inside_ogg::OggStreamReader;
use std::sync::{Arc, Mutex, Weak};
use std::{io::Cursor, ops::RangeInclusive};

const RATES: RangeInclusive<u32> = 4_000..=192_000;
const MAX_MINUTES: usize = 10;
const CUT_SHORT: &str = "is damaged: it ends too soon";
const OTHER_ENCODING: &str = "has an encoding that is not supported; save it as 16-bit PCM";

struct Decoded {
    file: Arc<[u8]>,
    clip: Weak<Clip>,
}

static DECODED: Mutex<Vec<Decoded>> = Mutex::new(Vec::new());

/// The clip in a file, whose format is told by its contents.
pub fn load(file: &Arc<[u8]>) -> Result<Arc<Clip>, String> {
    lock(&DECODED).retain(|known| known.clip.strong_count() > 0);
    let same = |known: &&Decoded| known.file == *file;
    if let Some(clip) = lock(&DECODED).iter().filter(same).find_map(|known| known.clip.upgrade()) {
        return Ok(clip);
    }
    // A decoder's bug on a strange file must not end the game in progress.
    let mono = guarded(|| decode(file)).ok_or("is damaged")??;
    let clip = Arc::new(Clip { samples: resample(mono.samples, mono.rate) });
    lock(&DECODED).push(Decoded { file: file.clone(), clip: Arc::downgrade(&clip) });
    Ok(clip)
}

fn decode(file: &[u8]) -> Result<Mono, String> {
    if file.starts_with(b"RIFF") {
        decode_wav(file)
    } else if file.starts_with(b"OggS") {
        decode_ogg(file)
    } else {
        Err("is not a WAV or Ogg Vorbis file".into())
    }
}

fn decode_wav(file: &[u8]) -> Result<Mono, String> {
    let explain = |error| match error {
        hound::Error::Unsupported | hound::Error::TooWide => OTHER_ENCODING.to_owned(),
        hound::Error::IoError(_) => CUT_SHORT.to_owned(),
        error => format!("is damaged: {error}"),
    };
    let plain = plain_wav(file)?;
    let mut reader = hound::WavReader::new(&*plain).map_err(explain)?;
    let spec = reader.spec();
    let mut mono = Mono::new(spec.sample_rate, spec.channels.into())?;
    if spec.sample_format == hound::SampleFormat::Float {
        for sample in reader.samples::<f32>() {
            mono.push((sample.map_err(explain)? * 32768.0) as i16)?;
        }
    } else {
        for sample in reader.samples::<i32>() {
            mono.push((i64::from(sample.map_err(explain)?) << 16 >> spec.bits_per_sample) as i16)?;
        }
    }
    Ok(mono)
}

/// The file with only its format and its samples. The decoder loses its place after a chunk of odd
/// length, and takes a compressed file, or one that was written to a pipe, for a damaged one.
fn plain_wav(file: &[u8]) -> Result<Vec<u8>, &'static str> {
    /// A program that cannot go back to write the length puts the most that it can think of.
    const UNKNOWN_LENGTH: usize = 0x7fff_0000;
    let (header, mut rest) = file.split_at_checked(12).ok_or(CUT_SHORT)?;
    let mut plain = header.to_vec();
    loop {
        let (name, after) = rest.split_first_chunk::<4>().ok_or(CUT_SHORT)?;
        let (length, after) = after.split_first_chunk::<4>().ok_or(CUT_SHORT)?;
        let length = match u32::from_le_bytes(*length) as usize {
            UNKNOWN_LENGTH.. if name == b"data" => after.len(),
            length => length,
        };
        let body = after.get(..length).ok_or(CUT_SHORT)?;
        // The first field is the encoding: PCM, float, or "extensible". The last is its bits.
        let known = matches!(
            (body.get(..2), body.get(14)),
            (Some([1, 0] | [3, 0] | [0xfe, 0xff]), Some(8 | 16 | 24 | 32))
        );
        match name {
            b"fmt " if !known => return Err(OTHER_ENCODING),
            b"fmt " | b"data" => {
                plain.extend(name.iter().chain(&(length as u32).to_le_bytes()).chain(body));
            }
            _ => {}
        }
        if name == b"data" {
            return Ok(plain);
        }
        rest = after.get(length + length % 2..).ok_or(CUT_SHORT)?;
    }
}

fn decode_ogg(file: &[u8]) -> Result<Mono, String> {
    let length = ogg_length(file)?;
    let explain = |error| match error {
        lewton::VorbisError::BadHeader(lewton::header::HeaderReadError::NotVorbisHeader) => {
            "is Ogg but not Vorbis; Opus and FLAC are not supported".to_owned()
        }
        error => format!("is damaged: {error}"),
    };
    let mut reader = OggStreamReader::new(Cursor::new(file)).map_err(explain)?;
    let header = &reader.ident_hdr;
    let mut mono = Mono::new(header.audio_sample_rate, header.audio_channels.into())?;
    while let Some(packet) = reader.read_dec_packet_itl().map_err(explain)? {
        packet.into_iter().try_for_each(|sample| mono.push(sample))?;
    }
    // The last packet is padded, which would put a gap in a loop.
    mono.samples.truncate(usize::try_from(length).unwrap_or(usize::MAX));
    Ok(mono)
}

/// The length in samples, from the page that ends the stream (RFC 3533, section 6). The decoder
/// alone would take a file that was cut short for a shorter sound.
fn ogg_length(mut file: &[u8]) -> Result<u64, &'static str> {
    const LAST_PAGE: u8 = 4;
    loop {
        let (header, rest) = file.split_first_chunk::<27>().ok_or(CUT_SHORT)?;
        let (sizes, rest) = rest.split_at_checked(header[26].into()).ok_or(CUT_SHORT)?;
        file = rest.get(sizes.iter().map(|size| usize::from(*size)).sum()..).ok_or(CUT_SHORT)?;
        match header[5] & LAST_PAGE {
            0 => {}
            _ if file.starts_with(b"OggS") => return Err("holds several streams; save it as one"),
            _ => return Ok(u64::from_le_bytes(std::array::from_fn(|i| header[6 + i]))),
        }
    }
}

/// Averages interleaved channels as they are decoded.
struct Mono {
    samples: Vec<i16>,
    rate: u32,
    channels: i64,
    /// The channels of the next sample that have come so far, and their sum.
    count: i64,
    sum: i64,
}

impl Mono {
    fn new(rate: u32, channels: i64) -> Result<Self, String> {
        if !RATES.contains(&rate) {
            let (low, high) = RATES.into_inner();
            return Err(format!("has a sample rate of {rate} Hz; use {low} to {high}"));
        }
        Ok(Self { samples: Vec::new(), rate, channels, count: 0, sum: 0 })
    }

    fn push(&mut self, sample: i16) -> Result<(), String> {
        self.sum += i64::from(sample);
        self.count += 1;
        if self.count == self.channels {
            self.samples.push((self.sum / self.channels) as i16);
            (self.count, self.sum) = (0, 0);
        }
        if self.samples.len() > MAX_MINUTES * 60 * self.rate as usize {
            return Err(format!("is longer than {MAX_MINUTES} minutes"));
        }
        Ok(())
    }
}
