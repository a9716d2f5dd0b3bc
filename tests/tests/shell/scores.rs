//! Name entry and the score tables.

use cartwheel_core::pad::PadButton;
use cartwheel_shell::{Event, Picture, Place};

use crate::desk::MemoryDesk;
use crate::rig::{Rig, probe_desk};

/// Submits a score, and waits until the console takes a name for it.
fn score(rig: &mut Rig, value: u32) {
    rig.eval(&format!("scores.submit({value})"));
    rig.tick(70);
    assert_eq!(rig.shell.place(), Place::Name);
}

fn table(rig: &mut Rig) -> Vec<String> {
    let scores = rig.shell.game().unwrap().scores().top("", "default");
    scores.iter().map(|score| format!("{} {}", score.name, score.value)).collect()
}

#[test]
fn typing_a_name_is_only_text() {
    let mut rig = Rig::probe();
    score(&mut rig, 50);
    let frame = rig.frame();
    rig.type_in("PAZ");
    rig.keys("backspace");
    assert_eq!((rig.shell.place(), rig.frame()), (Place::Name, frame));
    rig.keys("enter");
    assert_eq!([rig.get("presses"), rig.get("typed")], ["", ""]);

    let mut rig = Rig::on(rig.quit());
    assert_eq!(table(&mut rig), ["PA 50"]);
    rig.keys("escape");
    rig.choose(&["More", "High scores"]);
    rig.sees("PA 50");
    rig.sees("Rewound, slowed or edited");
}

#[test]
fn a_name_is_entered_by_pad_or_mouse_and_offered_again() {
    use PadButton::*;
    let mut rig = Rig::probe();
    score(&mut rig, 10);
    rig.pad(0, &[Right, South, Right, South, Down, South, West, Start]);
    assert_eq!(table(&mut rig), ["AB 10"]);

    score(&mut rig, 30);
    rig.pad(0, &[South]);
    score(&mut rig, 20);
    rig.click("Z");
    rig.click("Done");
    assert_eq!(table(&mut rig), ["AB 30", "Z 20", "AB 10"]);
}

#[test]
fn a_cart_of_short_levels_can_ask_for_the_name_only_once() {
    let desk = probe_desk();
    desk.write("carts/probe/cart.toml", "ask_name_once = true");
    let mut rig = Rig::on(desk);
    score(&mut rig, 10);
    rig.type_in("PAZ");
    rig.keys("enter");
    rig.eval("scores.submit(20)");
    rig.tick(70);
    assert_ne!(rig.shell.place(), Place::Name);
    assert_eq!(table(&mut rig), ["PAZ 20", "PAZ 10"]);
}

#[test]
fn keys_left_over_from_play_neither_type_nor_confirm() {
    let mut rig = Rig::probe();
    rig.hold("w");
    rig.eval("scores.submit(5)");
    while rig.shell.place() != Place::Name {
        rig.tick(1);
    }
    rig.send(Event::Text('w'));
    rig.release("w");
    rig.keys("enter");
    assert_eq!(rig.shell.place(), Place::Name);
    rig.tick(20);
    rig.type_in("Jo");
    assert_eq!(table(&mut Rig::on(rig.quit())), ["Jo 5"], "quitting keeps what was typed");
}

#[test]
fn a_full_disk_is_told_once_and_what_was_saved_is_written_when_there_is_room() {
    let mut rig = Rig::probe();
    rig.desk.storage.set_full(true);
    rig.eval("save.write('gold', 7)");
    rig.tick(30);
    assert_eq!(rig.desk.terminal.0.borrow().matches("cannot be written").count(), 1);

    rig.desk.storage.set_full(false);
    rig.tick(2);
    let mut beside = Rig::on(rig.desk.clone());
    beside.eval("x = save.read('gold')");
    assert_eq!(beside.x(), 8);
}

#[test]
fn tapping_through_a_top_out_shows_the_result_and_then_asks_for_the_name() {
    let mut rig = Rig::shipped(MemoryDesk::default(), "tetris");
    let mut screens = Vec::new();
    for _ in 0..80 {
        rig.type_in(" ");
        rig.tick(8);
        screens.push((rig.get("screen"), rig.shell.place()));
    }
    screens.dedup();
    let expected = [("play", Place::Game), ("result", Place::Game), ("result", Place::Name)];
    assert_eq!(screens, expected.map(|(screen, place)| (screen.into(), place)));
    // All of the result's figures are still in view.
    let own = Picture::of(rig.shell.game().unwrap().screen());
    assert!(rig.shell.picture().rgba[..170 * 256 * 4] == own.rgba[..170 * 256 * 4]);
}

#[test]
fn holding_backspace_at_the_name_keeps_it_and_rewinds() {
    let mut rig = Rig::probe();
    score(&mut rig, 50);
    rig.sees("Hold to rewind");
    rig.type_in("Jo");
    let frame = rig.frame();
    rig.hold("backspace");
    rig.tick(40);
    assert!(rig.shell.place() == Place::Game && rig.frame() < frame);
    assert_eq!(table(&mut rig), ["Jo 50"]);
}

#[test]
fn a_table_is_named_as_the_title_screen_names_its_mode_and_preset() {
    let mut rig = Rig::shipped(MemoryDesk::default(), "tetris");
    rig.eval("scores.submit(7, { mode = 'marathon' })");
    rig.tick(70);
    rig.keys("enter escape");
    rig.choose(&["More", "High scores"]);
    rig.sees("Marathon 1");
    // Once there are tables of two presets, each says which it is.
    rig.keys("escape escape escape");
    rig.eval("sys.preset('classic') scores.submit(9, { mode = 'marathon' })");
    rig.tick(70);
    rig.keys("enter escape");
    rig.choose(&["More", "High scores"]);
    rig.sees("Marathon (Classic)");
    rig.keys("left");
    rig.sees("Marathon (Modern)");
}
