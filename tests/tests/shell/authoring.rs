//! What an author sees: notices, errors, the overlay and the prompt.

use cartwheel_core::pad::PadButton;
use cartwheel_formats::stored::replay;
use cartwheel_runtime::playback::Playback;
use cartwheel_shell::Place;

use crate::rig::{PROBE, Rig, probe_desk};

const STEP: &str = "x = x + rules.speed";

/// A probe that has stopped on line 5, with `x` at 100.
fn stopped() -> Rig {
    let desk = probe_desk();
    desk.write(
        "carts/probe/main.lua",
        PROBE.replace(STEP, "x = x + (x < 100 and 1 or nope.field)"),
    );
    let mut rig = Rig::on(desk);
    rig.tick(150);
    assert_eq!((rig.shell.place(), rig.x()), (Place::Error, 100));
    rig
}

#[test]
fn a_saved_rule_is_named_and_a_bad_one_shows_over_the_old_rules() {
    let mut rig = Rig::probe();
    rig.save("rules.toml", "speed = 1", "speed = 9");
    rig.await_text("rules.toml:2 speed must be at most 4, not 9 speed = 9");
    let x = rig.x();
    rig.tick(10);
    assert_eq!(rig.x(), x + 10);
    rig.save("rules.toml", "speed = 1", "speed = 4");
    rig.await_text("speed = 4 (was 1)");
    assert!(!rig.text().contains("rules.toml:2"));
    rig.tick(600);
    assert_eq!(rig.text(), "");
}

#[test]
fn code_that_does_not_load_shows_over_the_old_code_until_it_is_fixed() {
    let mut rig = Rig::probe();
    rig.save("main.lua", STEP, "x = = 1");
    rig.await_text("Not applied main.lua:5");
    let x = rig.x();
    rig.tick(600);
    rig.sees("x = = 1");
    assert_eq!((rig.shell.place(), rig.x()), (Place::Game, x + 600));
    rig.save("main.lua", STEP, "x = x + 2");
    rig.await_text("Reloaded main.lua");
    assert!(!rig.text().contains("Not applied") && rig.x() > x + 600);
}

#[test]
fn the_error_screen_shows_place_source_and_stack_and_a_fix_resumes() {
    let mut rig = stopped();
    for text in ["main.lua, line 5", "nope", "function _update()", "main.lua:5: in _update"] {
        rig.sees(text);
    }
    rig.save("main.lua", "function _draw()", "function _draw(1)");
    rig.await_text("That save was not applied.");
    for text in ["function _draw(1)", "Stopped by main.lua:5:"] {
        rig.sees(text);
    }
    rig.save("main.lua", STEP, "x = x + 7");
    rig.until(|rig| rig.shell.place() == Place::Game);
    rig.tick(1);
    assert_eq!(rig.x(), 107);
}

#[test]
fn the_error_screen_takes_no_key_until_the_keys_have_gone_quiet() {
    let mut rig = stopped();
    rig.keys("enter enter");
    rig.until(|rig| rig.shell.place() == Place::Error);
    for key in ["right", "space", "x", "down", "z"].repeat(4) {
        rig.tick(30);
        rig.keys(key);
        assert_eq!((rig.shell.place(), rig.x()), (Place::Error, 100), "{key}");
    }
    rig.tick(45);
    rig.keys("space");
    assert_eq!(rig.shell.place(), Place::Timeline);
}

#[test]
fn the_error_screen_offers_rewind_restart_and_a_replay() {
    let mut rig = stopped();
    rig.click("Save replay");
    let replay = replay::decode(&rig.desk.read("home/captures/probe-1.replay")).unwrap();
    let mut playback = Playback::start(replay, None, &rig.desk.catalog()).unwrap();
    playback.run_to_first_difference();
    assert!(playback.fault().unwrap().to_string().starts_with("main.lua:5:"));
    rig.click("Rewind");
    assert_eq!((rig.shell.place(), rig.x()), (Place::Timeline, 40));
    rig.keys("enter");
    rig.tick(120);
    rig.pad(0, &[PadButton::Right, PadButton::South]);
    assert_eq!((rig.shell.place(), rig.x()), (Place::Game, 2));

    let mut rig = stopped();
    rig.hold("backspace");
    rig.tick(9);
    assert_eq!((rig.shell.place(), rig.x()), (Place::Game, 90));
}

#[test]
fn a_cart_that_is_broken_from_the_start_starts_when_it_is_fixed() {
    let desk = probe_desk();
    desk.write("carts/probe/main.lua", "\n\nfunction _draw(");
    let mut rig = Rig::on(desk);
    rig.sees("main.lua, line 3");
    rig.keys("tab f4 f6 f7 backspace f5 escape escape");
    assert_eq!(rig.shell.place(), Place::Error);
    rig.save("main.lua", STEP, STEP);
    rig.until(|rig| rig.shell.place() == Place::Game);
    rig.tick(1);
    assert_eq!(rig.x(), 1);
}

#[test]
fn f5_restarts() {
    let mut rig = Rig::probe();
    rig.tick(50);
    rig.keys("f5");
    assert_eq!(rig.x(), 2);
}

#[test]
fn the_overlay_shows_time_memory_and_what_was_printed() {
    let mut rig = Rig::probe();
    rig.eval("print('the overlay shows this')");
    rig.keys("f3");
    for text in ["Frame", " ms", "Memory", "iB", "the overlay shows this"] {
        rig.sees(text);
    }
    rig.keys("f3");
    assert_eq!(rig.text(), "");
    assert_eq!(*rig.desk.terminal.0.borrow(), "the overlay shows this\n");
}

#[test]
fn the_prompt_reads_and_changes_the_game_as_part_of_history() {
    let mut rig = Rig::probe();
    rig.tick(9);
    rig.keys("f4");
    for command in ["x = x + 500", "x * 2", "nope.p"] {
        rig.type_in(command);
        rig.keys("enter");
    }
    rig.sees("> x * 2 1020");
    rig.sees("attempt to index");
    rig.keys("up up up enter escape");
    assert_eq!([rig.get("x"), rig.get("presses"), rig.get("typed")], ["1012", "", ""]);
    rig.shell.game().unwrap().seek(5);
    assert_eq!(rig.x(), 5);
    rig.shell.game().unwrap().seek(11);
    assert_eq!(rig.x(), 1011);
}

#[test]
fn the_prompt_works_by_mouse_alone() {
    let mut rig = Rig::probe();
    rig.keys("escape");
    for text in ["More", "Prompt", "x", "=", "7"] {
        rig.click(text);
    }
    let last_row = rig.find("#");
    rig.click_at((last_row.0 + 5 * 12, last_row.1));
    assert_eq!(rig.x(), 7);
}

#[test]
fn a_reloads_notice_takes_the_place_of_the_last_one_and_goes_at_a_restart() {
    let mut rig = Rig::probe();
    rig.save("main.lua", "x, presses", "first = 1 x, presses");
    rig.await_text("first = 1");
    rig.save("main.lua", "x, presses", "first = 1 second = 2 x, presses");
    rig.await_text("second = 2");
    assert!(!rig.text().contains("first"));
    rig.keys("f5");
    assert!(!rig.text().contains("second"));
}
