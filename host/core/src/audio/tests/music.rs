//! Fades, layers, tempo and the beat.

use super::*;

const SMOOTH: &str = "@3 q8 o3 a1&a1&a1&a1";

fn fade(frames: u32) -> MusicOptions {
    MusicOptions::default().fade(frames)
}

fn skip(audio: &mut Audio, frames: usize) {
    for _ in 0..frames {
        audio.skip();
    }
}

/// "tune" is on the left, and "other" on the right.
fn two_tunes() -> SoundBank {
    let mut bank = bank(&[&format!("p-100 {SMOOTH}")], &[]);
    bank.add_tune("other", Tune::new(parts(&[&format!("p100 {SMOOTH}")]), true)).unwrap();
    bank
}

#[test]
fn a_fade_crosses_from_one_tune_to_the_next_even_if_it_is_asked_for_in_every_frame() {
    let bank = two_tunes();
    let mut audio = playing(&bank);
    let full = peak(&record_sides(&mut audio, 10)[0]);
    for frame in 0..70 {
        audio.music(&bank, Some("other"), fade(60).volume(0.5)).unwrap();
        let [old, new] = record_sides(&mut audio, 1).map(|side| peak(&side) / full);
        let share = (f64::from(frame) / 60.0).min(1.0);
        assert!((old - (1.0 - share)).abs() < 0.02 && (new - share / 2.0).abs() < 0.02, "{frame}");
        assert_eq!(audio.busy_channels(), 1);
    }
    audio.music(&bank, None, fade(10)).unwrap();
    assert!(peak(&record_sides(&mut audio, 10)[1][9 * FRAME_SAMPLES..]) > 0.0);
    assert_eq!(audio, Audio::new());
}

#[test]
fn tunes_that_change_in_every_frame_do_not_pile_up() {
    let bank = two_tunes();
    let mut audio = Audio::new();
    for name in ["tune", "other"].repeat(50) {
        audio.music(&bank, Some(name), fade(100_000)).unwrap();
        audio.skip();
    }
    assert_eq!(audio.music.fading.len(), 3);
}

#[test]
fn a_track_starts_silent_and_comes_in_over_the_frames_given() {
    let bank = bank(&[&format!("p-100 {SMOOTH}"), &format!("p100 {SMOOTH}")], &[]);
    let mut audio = playing(&bank);
    audio.track_volume(2, 0.0, 0).unwrap();
    let [first, second] = record_sides(&mut audio, 10).map(|side| peak(&side));
    assert!(second == 0.0);
    audio.track_volume(2, 1.0, 40).unwrap();
    assert_near(peak(&record_sides(&mut audio, 20)[1]), first / 2.0, 0.02);
    assert_near(peak(&record_sides(&mut audio, 30)[1]), first, 0.01);
    audio.track_volume(5, 0.0, 0).unwrap();
    assert_eq!(audio.track_volume(6, 0.0, 0).unwrap_err(), "the track must be from 1 to 5, not 6");
}

#[test]
fn tempo_changes_the_rhythm_and_not_the_pitch() {
    let mut audio = playing(&bank(&["a4 > a4"], &[]));
    audio.set_tempo(2.0).unwrap();
    let samples = record(&mut audio, 30);
    assert_near(hz(between(&samples, 0.01, 0.2)), 440.0, 0.001);
    assert_near(hz(between(&samples, 0.26, 0.45)), 880.0, 0.001);
    assert_eq!(audio.beat(), 2.0);
    assert!(audio.set_tempo(0.0).unwrap_err().contains("from 0.25 to 4"));
}

#[test]
fn a_tempo_that_changes_in_every_frame_makes_no_click() {
    let mut audio = playing(&bank(&[SMOOTH], &[]));
    let mut samples = Vec::new();
    for frame in 0..90 {
        audio.set_tempo(0.5 + f64::from(frame % 30) / 10.0).unwrap();
        samples.extend(record(&mut audio, 1));
    }
    assert!(largest_step(&samples) < 1.01 * largest_step(&sound(SMOOTH, 90)));
    assert_near(hz(&samples), 220.0, 0.001);
}

#[test]
fn the_beat_counts_quarter_notes_through_loops_and_changes_of_tempo() {
    assert_eq!(Audio::new().beat(), 0.0);
    // A loop is two beats of 30 frames, and then one of 60.
    let mut audio = playing(&bank(&["l12 [c]6 t60 c4", "t200 c"], &[]));
    let mut beats = Vec::new();
    for _ in 0..9 {
        beats.push(audio.beat());
        skip(&mut audio, 30);
    }
    assert_eq!(beats, [0.0, 1.0, 2.0, 2.5, 3.0, 4.0, 5.0, 5.5, 6.0]);
}

#[test]
fn the_beat_stops_with_a_jingle_and_follows_a_recordings_tempo() {
    let mut bank = SoundBank::default();
    bank.add_tune("tune", Tune::new(parts(&["c d e"]), false)).unwrap();
    let clip = Part::Clip(Arc::new(Clip { channels: vec![vec![0; 999]] }));
    bank.add_tune("clip", Tune { tempo: 90.0, ..Tune::new(vec![clip], true) }).unwrap();
    let mut audio = playing(&bank);
    skip(&mut audio, 200);
    assert_eq!(audio.beat(), 3.0);
    audio.music(&bank, Some("clip"), fade(0)).unwrap();
    skip(&mut audio, 120);
    assert_eq!(audio.beat(), 3.0);
}

#[test]
fn an_edit_keeps_the_beat_and_the_layers() {
    let mut audio = playing(&bank(&["c d e f"], &[]));
    audio.track_volume(1, 0.0, 0).unwrap();
    skip(&mut audio, 285);
    for edit in ["c d a f", "t60 c d a f", "c d a f g"] {
        let mut audio = audio.clone();
        audio.refresh(&bank(&[edit], &[]));
        assert_eq!(audio.beat(), 9.5, "{edit}");
        assert!(peak(&record(&mut audio, 5)) == 0.0);
    }
}

#[test]
fn stored_music_goes_on_as_the_music_does() {
    let bank = two_tunes();
    let mut audio = playing(&bank);
    audio.set_tempo(1.3).unwrap();
    skip(&mut audio, 10);
    audio.music(&bank, Some("other"), fade(60)).unwrap();
    audio.track_volume(1, 0.2, 99).unwrap();
    skip(&mut audio, 10);
    assert_eq!(Audio::with_music(&audio.stored_music(), &bank), audio);
}
