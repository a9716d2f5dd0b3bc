//! Converts a recording to the console's sample rate, with a windowed sinc filter.
//!
//! It works in integers, since a replay must sound alike on every processor.

use cartwheel_core::audio::SAMPLE_RATE;
use std::f64::consts::PI;

/// Zero crossings of the sinc on each side of its centre.
const LOBES: f64 = 10.0;
/// Positions between two samples for which the filter is worked out.
const PHASES: u64 = 512;
/// The weight that stands for 1. It leaves room to sum full-scale samples in 32 bits.
const UNIT: i32 = 1 << 14;

/// `samples`, recorded at `rate`, at the console's rate.
pub fn resample(samples: Vec<i16>, rate: u32) -> Vec<i16> {
    if rate == SAMPLE_RATE {
        return samples;
    }
    // As a share of the recording's highest frequency.
    let cutoff = 0.92 * (f64::from(SAMPLE_RATE) / f64::from(rate)).min(1.0);
    let reach = (LOBES / cutoff).ceil() as usize;
    let filters: Vec<_> =
        (0..PHASES).map(|phase| filter(phase as f64 / PHASES as f64, cutoff, reach)).collect();

    let (from, to) = (u64::from(rate), u64::from(SAMPLE_RATE));
    let length = (samples.len() as u64 * to).div_ceil(from);
    let mut padded = samples;
    padded.splice(0..0, vec![0; reach]);
    padded.extend(vec![0; reach]);
    let output = (0..length).map(|index| {
        let place = index * from * PHASES / to;
        let pairs =
            filters[(place % PHASES) as usize].iter().zip(&padded[(place / PHASES) as usize..]);
        let sum: i32 = pairs.map(|(weight, sample)| i32::from(*weight) * i32::from(*sample)).sum();
        (sum / UNIT).clamp(i16::MIN.into(), i16::MAX.into()) as i16
    });
    output.collect()
}

/// The weights of the samples within `reach` of a point that lies `between` two of them.
fn filter(between: f64, cutoff: f64, reach: usize) -> Vec<i16> {
    let weight = |tap: usize| {
        let angle = PI * cutoff * (tap as f64 - reach as f64 - between);
        let sinc = if angle == 0.0 { 1.0 } else { libm::sin(angle) / angle };
        let hann = 0.5 + 0.5 * libm::cos((angle / LOBES).clamp(-PI, PI));
        (cutoff * sinc * hann * f64::from(UNIT)).round() as i16
    };
    (0..=2 * reach).map(weight).collect()
}
