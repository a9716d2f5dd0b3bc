//! A recording as it is decoded: in one channel or two, and held to the console's limits.

use std::ops::RangeInclusive;

const RATES: RangeInclusive<u32> = 4_000..=192_000;
const MAX_MINUTES: u64 = 10;

/// What every decoder says of a file whose end is missing.
pub const CUT_SHORT: &str = "is damaged: it ends too soon";
pub const UNKNOWN_FORMAT: &str = "is not a WAV, Ogg Vorbis, FLAC, MP3 or AIFF file";

/// 16-bit samples at the file's own rate. Stereo stays stereo, and more channels are mixed to one.
pub struct Decoded {
    pub channels: Vec<Vec<i16>>,
    pub rate: u32,
}

impl Decoded {
    pub fn new(rate: u32, channels: usize) -> Result<Self, String> {
        if !RATES.contains(&rate) {
            let (low, high) = RATES.into_inner();
            return Err(format!("has a sample rate of {rate} Hz; use {low} to {high}"));
        }
        Ok(Self { channels: vec![Vec::new(); if channels == 2 { 2 } else { 1 }], rate })
    }

    /// Refuses a recording with so many samples in each channel, if that is too long.
    pub fn check_length(&self, samples: u64) -> Result<(), String> {
        if samples > MAX_MINUTES * 60 * u64::from(self.rate) {
            return Err(format!("is longer than {MAX_MINUTES} minutes"));
        }
        Ok(())
    }

    /// Makes room for more samples, unless the recording would be too long with them.
    pub fn reserve(&mut self, more: usize) -> Result<(), String> {
        self.check_length((self.channels[0].len() + more) as u64)?;
        for channel in &mut self.channels {
            channel.reserve(more);
        }
        Ok(())
    }

    /// Adds one sample from each of the file's channels.
    pub fn push(&mut self, samples: impl ExactSizeIterator<Item = i16>) {
        if let [mono] = &mut self.channels[..] {
            let count = samples.len() as i64;
            mono.push((samples.map(i64::from).sum::<i64>() / count) as i16);
        } else {
            for (channel, sample) in self.channels.iter_mut().zip(samples) {
                channel.push(sample);
            }
        }
    }
}
