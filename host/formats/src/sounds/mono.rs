//! A recording as it is decoded: mixed down to one channel, and held to the console's limits.

use std::ops::RangeInclusive;

const RATES: RangeInclusive<u32> = 4_000..=192_000;
const MAX_MINUTES: usize = 10;

/// What every decoder says of a file whose end is missing.
pub const CUT_SHORT: &str = "is damaged: it ends too soon";

/// One channel of 16-bit samples, at the file's own rate.
pub struct Mono {
    pub samples: Vec<i16>,
    pub rate: u32,
}

impl Mono {
    pub fn new(rate: u32) -> Result<Self, String> {
        if !RATES.contains(&rate) {
            let (low, high) = RATES.into_inner();
            return Err(format!("has a sample rate of {rate} Hz; use {low} to {high}"));
        }
        Ok(Self { samples: Vec::new(), rate })
    }

    /// Makes room for more samples, unless the recording would be too long with them.
    pub fn reserve(&mut self, more: usize) -> Result<(), String> {
        if self.samples.len() + more > MAX_MINUTES * 60 * self.rate as usize {
            return Err(format!("is longer than {MAX_MINUTES} minutes"));
        }
        self.samples.reserve(more);
        Ok(())
    }

    /// Adds the average of one sample from each channel.
    pub fn push(&mut self, channels: impl ExactSizeIterator<Item = i16>) {
        let count = channels.len() as i64;
        let sum: i64 = channels.map(i64::from).sum();
        self.samples.push((sum / count) as i16);
    }
}
