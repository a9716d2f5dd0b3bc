//! Pan, recordings with two sides, and echo.

use super::*;

fn peaks(audio: &mut Audio, frames: usize) -> [f64; 2] {
    record_sides(audio, frames).map(|side| peak(&side))
}

#[test]
fn a_pan_moves_a_sound_and_keeps_its_power() {
    let middle = peak(&sound("a", 10));
    let bank = bank(&["r"], &[("beep", "a"), ("right", "p60 a")]);
    for (name, pan, shares) in [
        ("beep", -1.0, [2.0, 0.0]),
        ("beep", 0.5, [0.5, 1.5]),
        ("right", 0.0, [0.4, 1.6]),
        ("right", -0.6, [1.0, 1.0]),
        ("right", 1.0, [0.0, 2.0]),
    ] {
        let mut audio = Audio::new();
        audio.play(&bank, name, PlayOptions::default().pan(pan)).unwrap();
        let powers = peaks(&mut audio, 10).map(|peak| (peak / middle).powi(2));
        assert!(
            (0..2).all(|side| (powers[side] - shares[side]).abs() < 0.01),
            "{name} {pan}: {powers:?}"
        );
    }
    let refusal = Audio::new().play(&bank, "beep", PlayOptions::default().pan(f64::NAN));
    assert_eq!(refusal.unwrap_err(), "pan must be from -1 to 1, not NaN");
}

#[test]
fn each_note_of_a_tune_has_its_own_pan() {
    let mut audio = playing(&bank(&["p-100 a p100 a"], &[]));
    let [left, right] = peaks(&mut audio, 30);
    assert!(left > 0.1 && right == 0.0);
    assert_eq!(peaks(&mut audio, 30).map(|peak| peak > 0.0), [false, true]);
}

#[test]
fn a_recording_plays_each_side_on_its_own_speaker() {
    let mut bank = SoundBank::default();
    let clip = Clip { channels: vec![vec![1000; 2000], vec![-3000; 2000]] };
    bank.add_effect("clip", vec![Part::Clip(Arc::new(clip))]).unwrap();
    let mut audio = Audio::new();
    audio.play(&bank, "clip", PlayOptions::default()).unwrap();
    assert_eq!(audio.render().mix(1.0, 1.0)[400], [1000, -3000]);
}

#[test]
fn an_echo_repeats_the_notes_that_have_it_and_outlasts_them() {
    let bank = bank(&["r"], &[("ping", "@d250,50 a16 @d0 a16")]);
    let mut audio = Audio::new();
    audio.play(&bank, "ping", PlayOptions::default()).unwrap();
    let samples = record(&mut audio, 120);
    let dry = peak(between(&samples, 0.0, 0.1));
    for (start, level) in [(0.25, 0.5), (0.5, 0.25), (1.0, 0.0625)] {
        assert_near(peak(between(&samples, start + 0.01, start + 0.1)), dry * level, 0.01);
        assert_near(hz(between(&samples, start + 0.01, start + 0.1)), 440.0, 0.001);
        assert!(peak(between(&samples, start + 0.13, start + 0.24)) == 0.0);
    }
    assert_eq!(audio.busy_channels(), 0);
}

#[test]
fn a_wrong_pan_or_echo_is_refused() {
    for (text, cause) in [
        ("p101 c", "from -100 to 100"),
        ("@d250 c", "a delay and a level"),
        ("@d250,90 c", "from 0 to 70"),
        ("@d1,1 c @d2,1 c @d3,1 c @d4,1 c @d1,1 c @d5,1 c", "4 different echoes"),
    ] {
        assert!(Track::parse(text).unwrap_err().message.contains(cause), "{text}");
    }
}
