//! A recording as it is decoded: in one channel or two, and held to the console's limits.

use std::ops::RangeInclusive;

const RATES: RangeInclusive<u32> = 4_000..=192_000;
const MAX_MINUTES: usize = 10;

/// What every decoder says of a file whose end is missing.
pub const CUT_SHORT: &str = "is damaged: it ends too soon";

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

    /// Makes room for more samples, unless the recording would be too long with them.
    pub fn reserve(&mut self, more: usize) -> Result<(), String> {
        if self.channels[0].len() + more > MAX_MINUTES * 60 * self.rate as usize {
            return Err(format!("is longer than {MAX_MINUTES} minutes"));
        }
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
