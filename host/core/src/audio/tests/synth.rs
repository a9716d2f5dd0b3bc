//! The shape, level and cleanness of the synth's output.

use super::*;
use cartwheel_sdk::sound::Wave;
use std::f64::consts::TAU;

fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

/// The amplitude of one frequency.
fn strength(samples: &[f64], hz: f64) -> f64 {
    let sum = |wave: fn(f64) -> f64| -> f64 {
        samples.iter().enumerate().map(|(i, s)| s * wave(TAU * hz * i as f64 / RATE)).sum()
    };
    2.0 * sum(f64::sin).hypot(sum(f64::cos)) / samples.len() as f64
}

#[test]
fn every_wave_is_near_minus_15_dbfs_with_no_dc() {
    for wave in 0..=5 {
        let samples = sound(&format!("@{wave} q8 a1"), 60);
        let level = decibels(peak(&samples));
        assert!((-17.0..-13.5).contains(&level), "@{wave} peaks at {level}");
        let mean = samples.iter().sum::<f64>() / samples.len() as f64;
        assert!(mean.abs() < 0.002, "@{wave} has an offset of {mean}");
    }
}

#[test]
fn pulses_are_high_for_their_duty() {
    for (wave, duty) in [(0, 0.125), (1, 0.25), (2, 0.5)] {
        let samples = sound(&format!("@{wave} o2 a1"), 60);
        let high = samples.iter().filter(|sample| **sample > 0.0).count();
        assert_near(high as f64 / RATE, duty, 0.03);
    }
}

#[test]
fn the_loudest_mix_stays_under_minus_1_dbfs() {
    let bank = bank(&["v15 a1"; 5], &[("loud", "v15 a1")]);
    let mut audio = playing(&bank);
    audio.play(&bank, "loud", PlayOptions { volume: 4.0, ..Default::default() }).unwrap();
    assert!((-2.0..-1.0).contains(&decibels(peak(&record(&mut audio, 20)))));
}

#[test]
fn aliases_of_a_high_note_are_far_below_it() {
    for wave in [2, 4] {
        let samples = sound(&format!("@{wave} o6 a1"), 70);
        let samples = between(&samples, 0.1, 1.1);
        // The 23rd harmonic of 1760 Hz folds to 3620 Hz; a naive wave has it at -27 dB.
        let alias = decibels(strength(samples, 3620.0) / strength(samples, 1760.0));
        assert!(alias < -60.0, "@{wave}: {alias} dB");
    }
}

#[test]
fn an_envelope_rises_decays_holds_and_releases() {
    let samples = sound("@e200,200,40,400 q4 o6 a1", 120);
    let full = peak(&sound("o6 a1", 10));
    for (seconds, level) in [(0.1, 0.5), (0.2, 1.0), (0.3, 0.7), (0.8, 0.4), (1.2, 0.2)] {
        assert_near(peak(between(&samples, seconds, seconds + 0.001)), full * level, 0.03);
    }
    assert_eq!(peak(between(&samples, 1.401, 2.0)), 0.0);
}

#[test]
fn a_slide_covers_its_semitones_over_the_note() {
    let samples = sound("@3 @s12 q8 a2", 60);
    assert_near(hz(between(&samples, 0.49, 0.51)), 440.0 * 2f64.sqrt(), 0.003);
    assert_near(hz(between(&samples, 0.99, 1.0)), 880.0, 0.01);
}

#[test]
fn vibrato_waits_then_swings_by_its_depth() {
    let samples = sound("@3 @v100,2.5,500 a1", 60);
    assert_near(hz(between(&samples, 0.1, 0.5)), 440.0, 0.0005);
    assert_near(hz(between(&samples, 0.59, 0.61)), 466.16, 0.004);
    assert_near(hz(between(&samples, 0.79, 0.81)), 415.30, 0.004);
}

#[test]
fn higher_noise_is_brighter() {
    assert!(hz(&sound("@5 o6 c1", 30)) > 8.0 * hz(&sound("@5 o2 c1", 30)));
}

#[test]
fn a_tone_has_its_pitch_and_lasts_its_frames() {
    let mut audio = Audio::new();
    audio.tone(1000.0, 6, ToneOptions { wave: Wave::Triangle, volume: 1.0 }).unwrap();
    assert_near(hz(&record(&mut audio, 6)), 1000.0, 0.001);
    assert_eq!(audio.busy_channels(), 0);
}

#[test]
fn notes_loops_stops_and_edits_never_click() {
    // These triangles move under 0.003 a sample, and a cut would jump by up to 0.19.
    let first = bank(&["@3 o2 t177 q8 @e0,0,100,300 l16 c e&g q3 b"], &[("hum", "@3 o2 d1")]);
    let edited = bank(&["@3 o2 t150 q8 f"], &[("hum", "@3 o2 g1")]);
    let hum = |pitch| PlayOptions { pitch, looping: true, ..Default::default() };
    let mut audio = playing(&first);
    let mut samples = record(&mut audio, 50);
    let mut then = |change: &dyn Fn(&mut Audio)| {
        change(&mut audio);
        samples.extend(record(&mut audio, 7));
    };
    then(&|audio| audio.play(&first, "hum", hum(1.0)).unwrap());
    then(&|audio| audio.play(&first, "hum", hum(1.3)).unwrap());
    then(&|audio| audio.refresh(&edited));
    then(&|audio| audio.stop(&edited, None).unwrap());
    then(&|audio| audio.music(&edited, None, MusicOptions::default()).unwrap());
    assert!(largest_step(&samples) < 0.01, "a step of {}", largest_step(&samples));
    assert_eq!(audio, Audio::new());
}

#[test]
fn tracks_that_divide_a_bar_differently_are_together_an_hour_later() {
    let an_hour_on = |text| {
        let mut audio = playing(&bank(&[text], &[]));
        for _ in 0..60 * 3600 {
            audio.skip();
        }
        record(&mut audio, 120)
    };
    let short = an_hour_on("t137 @3 a4 l12 [r]9");
    let long = an_hour_on("t137 @3 [a4 l28 [r]21]3");
    assert!(peak(&short) > 0.1);
    assert!(short.iter().zip(long).all(|(a, b)| (a - b).abs() < 1e-4));
    // An hour is 2055 whole bars, so the note is just starting.
    assert!(short.iter().zip(sound("t137 @3 a4 r2.", 120)).all(|(a, b)| (a - b).abs() < 1e-4));
}
