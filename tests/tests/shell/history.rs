//! Rewind, the timeline, speed, loops and replays.

use cartwheel_core::pad::{PadButton, PadEvent};
use cartwheel_sdk::gfx::DEFAULT_PALETTE;
use cartwheel_shell::{Event, Place, Start};

use crate::rig::{Rig, probe_desk};

/// A probe at frame 400.
fn played() -> Rig {
    let mut rig = Rig::probe();
    rig.tick(399);
    rig
}

#[test]
fn holding_backspace_or_select_runs_backwards_and_letting_go_plays_on() {
    let mut rig = played();
    rig.hold("backspace");
    rig.tick(59);
    rig.sees("-0:01.00");
    assert_eq!(rig.x(), 340);
    rig.release("backspace");
    assert_eq!([rig.get("x"), rig.get("marked")], ["341", "true"]);

    let select = |down| Event::Pad(PadEvent::Button { pad: 0, button: PadButton::Select, down });
    rig.send(select(true));
    rig.tick(400);
    assert_eq!(rig.x(), 0);
    rig.send(select(false));
    assert_eq!(rig.x(), 1);
}

#[test]
fn the_timeline_steps_scrubs_and_finds_edits() {
    let mut rig = played();
    rig.eval("y = 1");
    rig.tick(99);
    rig.keys("escape");
    rig.choose(&["More", "Timeline"]);
    rig.keys("left left left right");
    rig.sees("Frame 498");
    rig.keys("up");
    rig.sees("Frame 400 Edited here");
    rig.click_at((20, 186));
    assert_eq!(rig.x(), 0);
    rig.keys("escape");
    assert_eq!((rig.shell.place(), rig.x()), (Place::More, 500));

    rig.click("Timeline");
    rig.keys("right");
    assert_eq!(rig.x(), 501);
    rig.keys("q enter");
    assert_eq!((rig.shell.place(), rig.x()), (Place::Game, 443));
}

#[test]
fn slow_motion_and_fast_forward_change_the_pace_and_lose_no_tap() {
    let mut rig = Rig::probe();
    for (keys, frames) in
        [("f10", 128), ("f10 f10", 256), ("f9 f9", 64), ("f9", 32), ("f9 f9 f9", 8)]
    {
        rig.keys(keys);
        let before = rig.frame();
        rig.tick(64);
        assert_eq!(rig.frame() - before, frames, "after {keys}");
        assert_eq!(rig.get("marked"), (frames < 64).to_string());
    }
    rig.keys("z z");
    rig.tick(40);
    assert_eq!(rig.get("presses"), "a1 a1");
}

#[test]
fn a_loop_replays_old_input_under_each_edit_and_leaves_the_game_where_it_was() {
    let desk = probe_desk();
    desk.write("carts/probe/cart.toml", "pause_unfocused = true");
    let mut rig = Rig::on(desk);
    rig.tick(397);
    rig.keys("z f6");
    rig.send(Event::Focus(false));
    rig.save("rules.toml", "speed = 1", "speed = 3");
    rig.await_text("speed = 3");
    while rig.frame() != 400 {
        rig.tick(1);
    }
    assert_eq!((rig.x(), rig.get("presses")), (100 + 300 * 3, "a1".into()));
    rig.tick(1);
    assert_eq!(rig.frame(), 101);
    rig.send(Event::Focus(true));
    rig.keys("f6");
    assert_eq!((rig.frame(), rig.x()), (402, 406));
}

#[test]
fn a_loop_plays_on_under_one_row_of_the_rules_panel_and_follows_it() {
    let mut rig = played();
    rig.keys("f6 tab down right");
    rig.tick(60);
    assert_eq!(rig.text(), "2 Speed");
    rig.until(|rig| rig.frame() == 400);
    assert_eq!(rig.x(), 100 + 300 * 2);
}

#[test]
fn wheel_turns_made_during_a_rewind_never_reach_the_game() {
    let mut rig = played();
    rig.eval("function _update() x = x + select(3, input.mouse()) end");
    rig.tick(9);
    let x = rig.x();
    rig.hold("backspace");
    rig.send(Event::Wheel(5));
    rig.release("backspace");
    rig.send(Event::Wheel(2));
    rig.tick(2);
    assert_eq!(rig.x(), x + 2);
}

fn watch(rig: Rig, cart: Option<&str>) -> Rig {
    let desk = rig.quit();
    let cart = cart.map(|cart| desk.cart(cart));
    desk.write("probe-1.replay", desk.read("home/captures/probe-1.replay"));
    let file = desk.path("probe-1.replay");
    Rig::start(desk, Start::Replay { file, cart })
}

#[test]
fn a_saved_replay_plays_pauses_and_seeks_in_the_window() {
    let mut rig = Rig::probe();
    rig.tick(199);
    rig.keys("f7");
    let mut rig = watch(rig, None);
    let dot = |rig: &Rig| (0..256).find(|&x| rig.shell.picture().rgb(x, 0) == DEFAULT_PALETTE[3]);
    rig.tick(9);
    rig.keys("enter left");
    assert_eq!((rig.shell.place(), dot(&rig)), (Place::Replay, Some(9)));
    rig.keys("e");
    rig.await_text("Again");
    assert_eq!(dot(&rig), Some(200));
    assert!(!rig.text().contains("differs"));
}

#[test]
fn a_replay_that_no_longer_matches_names_the_first_frame_that_differs() {
    let mut rig = played();
    rig.keys("f7");
    rig.save("main.lua", "x = x + rules.speed", "x = x + (x == 30 and 2 or 1)");
    let mut rig = watch(rig, Some("carts/probe"));
    rig.tick(60);
    rig.sees("Frame 30 differs from the recording");
}

#[test]
fn the_start_of_the_timeline_shows_the_first_frame() {
    let mut rig = Rig::probe();
    rig.tick(30);
    rig.keys("escape backspace q");
    assert_eq!(rig.frame(), 0);
    assert_eq!(rig.shell.picture().rgb(128, 50), cartwheel_sdk::gfx::DEFAULT_PALETTE[6]);
}
