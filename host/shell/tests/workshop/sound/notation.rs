//! An edit changes only its own notes, whatever the track's MML.

use cartwheel_core::audio::{Audio, FRAME_SAMPLES, SoundBank};

use super::*;

const SHIPPED: [&str; 11] = [
    include_str!("../../../../../carts/connect-four/sounds.toml"),
    include_str!("../../../../../carts/gomoku/sounds.toml"),
    include_str!("../../../../../carts/klotski/sounds.toml"),
    include_str!("../../../../../carts/reversi/sounds.toml"),
    include_str!("../../../../../carts/skyskiff/sounds.toml"),
    include_str!("../../../../../carts/sliding-puzzle/sounds.toml"),
    include_str!("../../../../../carts/snake/sounds.toml"),
    include_str!("../../../../../carts/tetris/sounds.toml"),
    include_str!("../../../../../examples/music/sounds.toml"),
    include_str!("../../../../../carts/wick/sounds.toml"),
    include_str!("../../../../../sdk/templates/lua/sounds.toml"),
];

/// What a track becomes after one drag.
fn dragged(mml: &str, points: &[(i32, i32)]) -> String {
    let mut rig = open_track(mml);
    rig.drag(points);
    tracks(&rig, "a").remove(0)
}

/// The times, in seconds, at which two tracks sound different. After the first two, only some frames
/// are compared.
fn differences(first: &str, second: &str) -> Vec<f64> {
    let mut players = [first, second].map(|mml| {
        let mut bank = SoundBank::default();
        bank.add_effect("it", vec![part(mml)]).unwrap();
        let mut audio = Audio::new();
        audio.play(&bank, "it", Default::default()).unwrap();
        audio
    });
    let mut times = Vec::new();
    for frame in 0..part(first).length() as usize / FRAME_SAMPLES {
        if frame > 120 && !frame.is_multiple_of(16) {
            for audio in &mut players {
                audio.skip();
            }
            continue;
        }
        let [first, second] = players.each_mut().map(|audio| audio.render().effects);
        let error: f32 = first.iter().zip(second).map(|(a, b)| (a[0] - b[0]).abs()).sum();
        if error > 0.3 {
            times.push(frame as f64 / 60.0);
        }
    }
    times
}

#[test]
fn a_note_drawn_in_any_shipped_track_changes_only_that_moment() {
    for sounds in SHIPPED {
        let mut rig = open_with(SILENT_GAME, sounds);
        rig.click("Tunes");
        let table: toml::Table = sounds.parse().unwrap();
        for name in table["music"].as_table().unwrap().keys() {
            rig.drag(&[(120, 26)]);
            rig.click(name);
            for (track, old) in tracks(&rig, name).iter().enumerate() {
                rig.click(&format!("Track {}", track + 1));
                // The top row of a track of drums may have a drum there, which is then erased.
                rig.drag(&[at(0.5, 10)]);
                let new = &tracks(&rig, name)[track];
                let times = differences(old, new);
                let has_echo = old.contains("@d");
                assert!(!times.is_empty(), "{old}\n{new}");
                assert!(
                    has_echo || times.iter().all(|time| *time < 3.6),
                    "{old}\n{new}\n{times:?}"
                );
                assert_eq!(part(old).length().round(), part(new).length().round());
                rig.shortcut("z");
                assert_eq!(file(&rig), sounds);
            }
        }
    }
}

#[test]
fn only_the_pass_that_is_edited_leaves_its_repeat() {
    assert_eq!(dragged("l8 [c c]8", &[at(3.0, 0), at(3.0, 2)]), "l8 [c c]3 d c [c c]4");
    let nested = dragged("l8 [[c]2 r4]4", &[at(2.5, 0), at(2.5, 2)]);
    assert_eq!(nested, "l8 [c]2 r4 c d r4 [[c]2 r4]2");
}

#[test]
fn a_repeat_that_climbs_goes_on_climbing() {
    let old = "o3 [c >]3 c1";
    let new = dragged(old, &[at(1.0, 0)]);
    assert!(differences(old, &new).iter().all(|time| (0.5..1.0).contains(time)), "{new}");
    assert_ne!(new, old);
}

#[test]
fn a_tied_note_moves_as_one() {
    assert_eq!(dragged("c4&c8&8 r2", &[at(0.0, 0), at(2.0, 0)]), "r2 c2");
}

#[test]
fn a_slur_survives_a_change_of_pitch() {
    assert_eq!(dragged("c & d & e r", &[at(1.0, 0), at(1.0, 1)]), "c& d+& e r");
}

#[test]
fn triplets_keep_their_swing() {
    assert_eq!(dragged("c6 c12 c6 c12", &[at(0.7, 0), at(0.7, 2)]), "c6 d12 c6 c12");
    assert_eq!(dragged("c6 c12 c6 c12", &[at(0.0, 2)]), "d8 c24 c12 c6 c12");
}

#[test]
fn a_note_takes_its_settings_with_it_but_not_its_tempo() {
    let new = dragged("v5 c v9 c t60 r c", &[at(0.0, 0), at(2.0, 0)]);
    assert_eq!(new, "v5 r v9 c t60 v5 c v9 c");
}

#[test]
fn a_note_over_a_change_of_tempo_keeps_the_change() {
    assert_eq!(dragged("c t60 r c", &[at(0.8, 0), at(1.8, 0)]), "c& t60 c c");
}

#[test]
fn a_transposed_track_is_written_in_its_own_key() {
    assert_eq!(dragged("k2 b- b- r", &[at(2.0, -2)]), "k2 b- b- a-8 r8");
}

#[test]
fn a_track_that_cannot_be_written_back_is_read_only_and_says_why() {
    for (mml, why) in [("c11 c11 r1", "fit no grid"), ("[[c16]99]99", "too many notes")] {
        let mut rig = open_track(mml);
        rig.sees(why);
        rig.drag(&[at(2.0, -5)]);
        assert_eq!(tracks(&rig, "a"), [mml]);
    }
}
