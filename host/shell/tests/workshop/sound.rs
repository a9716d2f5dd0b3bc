//! The sound editor, and the ears to test it with.

mod effects;
mod file;
mod notation;
mod tunes;

use cartwheel_core::audio::{Part, Track};

use crate::rig::Rig;

const SILENT_GAME: &str = "function _update() end";

fn open_with(game: &str, sounds: &str) -> Rig {
    Rig::open("Sound", &[("main.lua", game.as_bytes()), ("sounds.toml", sounds.as_bytes())])
}

/// Opens the piano roll on the tune "a", which has one track.
fn open_track(mml: &str) -> Rig {
    let mut rig = open_with(SILENT_GAME, &format!("[music.a]\ntracks = [\"{mml}\"]\n"));
    rig.click("Tunes");
    rig
}

fn file(rig: &Rig) -> String {
    String::from_utf8(rig.read("sounds.toml")).unwrap()
}

/// The tracks of a tune, as they are on the disk.
fn tracks(rig: &Rig, tune: &str) -> Vec<String> {
    let table: toml::Table = file(rig).parse().unwrap();
    let tracks = table["music"][tune]["tracks"].as_array().unwrap();
    tracks.iter().map(|track| track.as_str().unwrap().into()).collect()
}

fn part(mml: &str) -> Part {
    Part::Track(Track::parse(mml).unwrap().into())
}

/// A point in the piano roll as it opens: just after a beat, and so many rows above the middle one.
fn at(beat: f64, rows_up: i32) -> (i32, i32) {
    (32 + (beat * 26.0) as i32 + 3, 125 - 6 * rows_up)
}

/// A point in a track of drums, where the kick is row 0.
fn drum_at(beat: f64, row: i32) -> (i32, i32) {
    (at(beat, 0).0, 174 - 25 * row)
}

/// The left speaker's samples over some frames.
fn listen(rig: &mut Rig, frames: u32) -> Vec<i16> {
    let sounds = (0..frames).filter_map(|_| rig.shell.tick());
    sounds.flatten().map(|[left, _]| left).collect()
}

/// The pitch of a plain tone over the next tenth of a second, to the nearest 10 Hz, or 0 for silence.
fn pitch(rig: &mut Rig) -> usize {
    let samples = listen(rig, 6);
    10 * samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
}

#[track_caller]
fn hears(rig: &mut Rig, hz: usize) {
    let heard = pitch(rig);
    assert!(heard.abs_diff(hz) <= 10, "heard {heard} Hz, not {hz}");
}
