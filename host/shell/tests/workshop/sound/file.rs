//! What happens to `sounds.toml` as a file.

use cartwheel_runtime::memory::MemoryCarts;
use cartwheel_runtime::platform::Shipped;
use cartwheel_shell::{Event, Language, MouseButton};

use super::*;

#[test]
fn comments_quotes_spacing_and_line_ends_stay() {
    let sounds = "\u{feff}# 曲\r\n[ music.a ]\r\ntracks=[\r\n\t# Lead\r\n\t'''\r\n\tC C C C |\n\tc c c c''' # Slow\r\n]";
    let mut rig = open_with(SILENT_GAME, sounds);
    rig.click("Tunes");
    rig.drag(&[at(4.0, 0), at(4.0, 2)]);
    assert_eq!(file(&rig), sounds.replace("\tc c", "\td c"));
}

#[test]
fn a_track_is_added_and_removed_in_the_layout_of_its_list() {
    let lists = ["['c']", "[\n  'c', # Lead\n]", "[\n    'c',\n    'e',\n]"];
    for list in lists {
        let sounds = format!("[effects]\na = {list}\n");
        let mut rig = open_with(SILENT_GAME, &sounds);
        rig.click("Add a track");
        rig.click("Blip");
        assert_eq!(
            file(&rig).lines().count(),
            sounds.lines().count() + usize::from(list.contains('\n'))
        );
        rig.click("More");
        rig.click(&format!("Remove track {}", list.matches('\'').count() / 2 + 1));
        assert_eq!(file(&rig), sounds);
    }
}

#[test]
fn a_tune_can_be_added_however_the_others_are_written() {
    for sounds in [
        "music = { a = { tracks = 'c' } }",
        "music.a.tracks = 'c'",
        "[music]\na = { tracks = 'c' }",
        "[music.a]\ntracks = 'c'\n[effects]",
    ] {
        let mut rig = open_with(SILENT_GAME, sounds);
        rig.click("Tunes");
        rig.click("More");
        rig.click("Play once, as a jingle");
        rig.click("More");
        rig.click("Copy it under a new name");
        rig.answer("the \"end\"");
        let bank = rig.shell.game().unwrap().edition().unwrap().sounds.clone();
        assert_eq!(bank.tune("the \"end\"").unwrap().1, bank.tune("a").unwrap().1, "{sounds}");
        assert!(!bank.tune("a").unwrap().1.looping);
    }
}

#[test]
fn deleting_a_sound_leaves_the_others() {
    let mut rig = open_with(SILENT_GAME, "[effects]\na = [\n'c',\n]\nb = 'd' # Keep\n");
    rig.click("More");
    rig.click("Delete a");
    rig.click("Delete it");
    assert_eq!(file(&rig), "[effects]\nb = 'd' # Keep\n");
    rig.sees("audio.play(\"b\")");
}

#[test]
fn a_damaged_file_is_explained_and_left_alone_until_it_is_mended() {
    let mut rig = open_with(SILENT_GAME, "[effects]\na = 'c'");
    rig.write("sounds.toml", b"[effects]\na = 'c x'");
    rig.sees("cannot be edited here");
    assert!(!rig.text().contains("Randomise"));
    rig.write("sounds.toml", b"[effects]\na = 'c e'");
    rig.click("Saw");
    assert_eq!(file(&rig), "[effects]\na = '@4 c e'");
}

#[test]
fn a_drag_does_not_write_over_another_programs_save() {
    let mut rig = open_track("c r r r");
    rig.point(at(0.0, 0));
    rig.send(Event::Mouse { button: MouseButton::Left, down: true });
    rig.write("sounds.toml", b"[music.a]\ntracks = ['e e e e']");
    rig.tick(2);
    rig.point(at(2.0, 0));
    rig.send(Event::Mouse { button: MouseButton::Left, down: false });
    assert_eq!(tracks(&rig, "a"), ["e e e e"]);
}

#[test]
fn a_recording_can_be_heard_but_not_edited() {
    let mut wav =
        b"RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0".to_vec();
    wav.extend(b"\x01\0\x08\0data\x40\x1f\0\0");
    wav.extend((0..8000).map(|sample| if sample % 20 < 10 { 160 } else { 96 }));
    let sounds = b"[effects]\ndoor = { file = 'door.wav' }";
    let files = [("main.lua", SILENT_GAME.as_bytes()), ("sounds.toml", sounds), ("door.wav", &wav)];
    let mut rig = Rig::open("Sound", &files);
    rig.sees("This is a recording");
    rig.click("Listen");
    hears(&mut rig, 400);
}

#[test]
fn an_edit_of_a_built_in_cart_offers_a_copy() {
    let files = [("main.lua", SILENT_GAME.as_bytes()), ("sounds.toml", b"[effects]\na = 'c'")];
    let shipped = vec![Shipped::new("game", &files, None)];
    let mut rig = Rig::start(MemoryCarts::default(), shipped, "game", Language::English);
    rig.click("Sound");
    rig.click("How loud the echo is");
    rig.sees("Make a copy");
}
