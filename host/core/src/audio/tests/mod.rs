//! Tests of the notation, the synth and the channels, and the instruments that measure them.

mod channels;
mod music;
mod notation;
mod stereo;
mod synth;

use super::*;

const RATE: f64 = SAMPLE_RATE as f64;

fn parts(tracks: &[&str]) -> Vec<Part> {
    tracks.iter().map(|text| Part::Track(Arc::new(Track::parse(text).unwrap()))).collect()
}

/// A bank with the looping tune "tune" and these effects.
fn bank(tracks: &[&str], effects: &[(&str, &str)]) -> SoundBank {
    let mut bank = SoundBank::default();
    bank.add_tune("tune", Tune::new(parts(tracks), true)).unwrap();
    for (name, text) in effects {
        bank.add_effect(name, parts(&[text])).unwrap();
    }
    bank
}

fn playing(bank: &SoundBank) -> Audio {
    let mut audio = Audio::new();
    audio.music(bank, Some("tune"), MusicOptions::default()).unwrap();
    audio
}

/// The left side and the right.
fn record_sides(audio: &mut Audio, frames: usize) -> [Vec<f64>; 2] {
    let pcm: Vec<_> = (0..frames).flat_map(|_| audio.render().mix(1.0, 1.0)).collect();
    [0, 1].map(|side| pcm.iter().map(|sample| f64::from(sample[side]) / 32768.0).collect())
}

/// A sound that is in the middle.
#[track_caller]
fn record(audio: &mut Audio, frames: usize) -> Vec<f64> {
    let [left, right] = record_sides(audio, frames);
    assert!(left == right);
    left
}

/// The first frames of a looping track.
fn sound(text: &str, frames: usize) -> Vec<f64> {
    record(&mut playing(&bank(&[text], &[])), frames)
}

fn between(samples: &[f64], from_seconds: f64, to_seconds: f64) -> &[f64] {
    &samples[(from_seconds * RATE) as usize..(to_seconds * RATE) as usize]
}

/// From the first and last upward crossings of zero.
fn hz(samples: &[f64]) -> f64 {
    let rises = samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<_> = rises.map(|(i, pair)| i as f64 + pair[0] / (pair[0] - pair[1])).collect();
    (times.len() - 1) as f64 * RATE / (times[times.len() - 1] - times[0])
}

fn peak(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

fn largest_step(samples: &[f64]) -> f64 {
    samples.windows(2).fold(0.0, |most, pair| (pair[1] - pair[0]).abs().max(most))
}

#[track_caller]
fn assert_near(value: f64, expected: f64, share: f64) {
    assert!((value / expected - 1.0).abs() <= share, "{value} is not near {expected}");
}
