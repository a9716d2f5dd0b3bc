//! The piano roll's controls.

use cartwheel_shell::MouseButton;

use super::*;

#[test]
fn an_empty_cart_gets_a_tune_with_a_melody_and_drums() {
    let mut rig = Rig::open("Sound", &[("main.lua", SILENT_GAME.as_bytes())]);
    rig.click("Tunes");
    rig.click("New tune");
    rig.answer("");
    rig.sees("audio.music(\"theme\")");
    rig.drag(&[at(0.0, -4)]);
    rig.drag(&[at(0.5, 0)]);
    rig.drag(&[at(1.0, 3), at(1.5, 3)]);
    rig.drag(&[at(4.0, 8), at(5.5, 8)]);
    rig.click("Track 3");
    rig.drag(&[drum_at(0.0, 0)]);
    rig.drag(&[drum_at(2.0, 2)]);
    rig.drag(&[drum_at(3.5, 4), drum_at(0.0, 4)]);

    let written = tracks(&rig, "theme");
    assert_eq!(written[0], "t120 @1 @e4,160,55,60 @v14,6,200 v8 o5 l8\n  c e g4 r2 | >c2 r2");
    assert_eq!(written[2], "t120 @5 @e0,70,0,20 l8\n  o2 c v4 o7 c c c v7 o5 c v4 o7 c c c | r1");
    let sounds = rig.shell.game().unwrap().edition().unwrap().sounds.clone();
    assert_eq!(sounds.tune("theme").unwrap().1.parts[0], part(&written[0]));
}

#[test]
fn a_note_is_heard_as_it_is_placed() {
    let mut rig = open_track("@3 o4 r1");
    rig.drag(&[at(1.0, 5)]);
    hears(&mut rig, 440);
    assert_eq!(tracks(&rig, "a"), ["@3 o4 r a8 r8 r2"]);
}

#[test]
fn a_note_is_moved_over_others_without_harming_them() {
    let mut rig = open_track("c c c r");
    rig.drag(&[at(0.0, 0), at(1.0, 0), at(2.0, 1), at(3.0, 2)]);
    assert_eq!(tracks(&rig, "a"), ["r c c d"]);
    rig.shortcut("z");
    assert_eq!(tracks(&rig, "a"), ["c c c r"]);
}

#[test]
fn a_note_is_lengthened_and_shortened_by_its_end() {
    let mut rig = open_track("c r c2");
    rig.drag(&[at(0.8, 0), at(1.3, 0)]);
    assert_eq!(tracks(&rig, "a"), ["c4. r8 c2"]);
    rig.drag(&[at(3.8, 0), at(0.0, 0)]);
    assert_eq!(tracks(&rig, "a"), ["c4. r8 c8 r8 r"]);
}

#[test]
fn notes_are_erased_by_a_second_tap_the_right_button_or_the_eraser() {
    let mut rig = open_track("c c c c | c c c c");
    rig.drag(&[at(0.0, 0)]);
    assert_eq!(tracks(&rig, "a"), ["c c c c | c c c c"]);
    rig.drag(&[at(0.0, 0)]);
    rig.drag_with(MouseButton::Right, &[at(2.0, 0)]);
    rig.click("Erase notes");
    rig.drag(&[at(4.0, 0), at(6.0, 0)]);
    assert_eq!(tracks(&rig, "a"), ["r c r c | r2. c"]);
}

#[test]
fn scrolling_reaches_later_bars_and_higher_keys() {
    let mut rig = open_track("c1 | r1 | r1 | r1");
    rig.drag(&[(240, 56), (240 - 8 * 26, 56)]);
    rig.drag(&[(10, 80), (10, 80 + 12 * 6)]);
    rig.drag(&[at(0.0, 0), at(3.5, 0)]);
    assert_eq!(tracks(&rig, "a"), ["c1 | r1 | >c1 | r1"]);
}

#[test]
fn play_starts_at_the_flag_and_ends_with_stop_or_the_editor() {
    let mut rig = open_track("t60 q8 @3 o4 a2 o5 a2");
    rig.click("Listen");
    hears(&mut rig, 440);
    rig.drag(&[(at(2.0, 0).0, 56)]);
    hears(&mut rig, 880);
    rig.click("Stop listening");
    hears(&mut rig, 0);

    rig.click("Listen");
    hears(&mut rig, 880);
    rig.key("f12");
    hears(&mut rig, 0);
}

#[test]
fn an_edit_is_heard_in_the_tune_that_is_playing() {
    let mut rig = open_track("t60 q8 @3 o4 a2 a2");
    rig.click("Listen");
    rig.drag(&[at(2.0, 0), at(2.0, -5)]);
    rig.tick(130);
    hears(&mut rig, 330);
}

#[test]
fn tempo_and_volume_keep_the_changes_within_a_track() {
    let mut rig =
        open_with(SILENT_GAME, "[music.a]\ntracks = ['v10 c v4 c t60 c', 't120 e2 t60 e']");
    rig.click("Tunes");
    rig.click("Faster");
    assert_eq!(tracks(&rig, "a"), ["v10 t121 c v4 c t61 c", "t121 e2 t61 e"]);
    let (x, y) = rig.find("How loud the track is");
    rig.drag(&[(x, y), (0, y), (255, y)]);
    assert_eq!(tracks(&rig, "a")[0], "v15 t121 c v6 c t61 c");
}

#[test]
fn an_instrument_leaves_a_passage_that_has_another() {
    let mut rig = open_track("@1 q7 c d @4 q5 e f");
    rig.click("The track's instrument");
    rig.click("Bass");
    assert_eq!(tracks(&rig, "a"), ["@3 q6 c d @4 q5 e f"]);
}

#[test]
fn bars_come_and_go_and_a_short_track_loops_on() {
    let mut rig = open_with(SILENT_GAME, "[music.a]\ntracks = ['c2. | [d2.]2', 'e r r']");
    rig.click("Tunes");
    rig.click("Add a bar");
    assert_eq!(tracks(&rig, "a"), ["c2. | d2. d2. | r2.", "e r r"]);
    rig.click("Remove the last bar");
    rig.click("Remove the last bar");
    rig.click("Track 2");
    rig.click("More");
    rig.click("Write this track out to the end");
    assert_eq!(tracks(&rig, "a"), ["c2. | d2.", "e r r | e r r"]);
}

#[test]
fn a_tune_has_room_for_five_tracks() {
    let mut rig = open_track("t90 c1");
    for _ in 0..4 {
        rig.click("Add a track");
        rig.click("Flute");
    }
    assert!(!rig.text().contains("Add a track"));
    assert!(tracks(&rig, "a")[4].starts_with("t90 @3 "));
}
