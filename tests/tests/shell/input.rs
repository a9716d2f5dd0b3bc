//! Time and input, in the situations that are easy to get wrong.

use std::time::Duration;

use cartwheel_core::pad::{PadButton, PadEvent};
use cartwheel_sdk::gfx::{DEFAULT_PALETTE, color};
use cartwheel_shell::{Event, Pacer, Place};

use crate::desk::MemoryDesk;
use crate::rig::{Rig, down, probe_desk};

#[test]
fn ten_seconds_are_600_frames_on_any_display() {
    for hertz in [30.0, 59.94, 144.0, 240.0] {
        let mut pacer = Pacer::default();
        let refreshes = (0..).map(|count| f64::from(count) / hertz).take_while(|time| *time < 10.0);
        let frames: u32 =
            refreshes.map(|time| pacer.frames_due(Duration::from_secs_f64(time))).sum();
        assert!((599..=600).contains(&frames), "{frames} frames at {hertz} Hz");
    }
}

#[test]
fn a_long_stall_is_not_caught_up() {
    let mut pacer = Pacer::default();
    let due = [0, 17, 30_017, 30_018, 30_034].map(|ms| pacer.frames_due(Duration::from_millis(ms)));
    assert_eq!(due, [1, 1, 1, 0, 1]);
}

#[test]
fn each_tap_between_two_frames_is_one_press() {
    let mut rig = Rig::probe();
    for key in ["z", "space", "left", "up"] {
        rig.shell.send(down(key));
        rig.shell.send(Event::KeyUp(key.into()));
    }
    rig.tick(10);
    assert_eq!(rig.get("presses"), "a1 a1 left1 up1");
}

#[test]
fn a_tap_just_before_a_pause_is_not_lost() {
    let mut rig = Rig::probe();
    for e in [down("z"), Event::KeyUp("z".into()), down("escape")] {
        rig.shell.send(e);
    }
    rig.tick(5);
    assert_eq!((rig.shell.place(), rig.get("presses")), (Place::Pause, "a1".into()));
}

#[test]
fn a_key_held_through_a_stall_is_one_press() {
    let mut rig = Rig::probe();
    // The keyboard's repeats pile up while no frame runs.
    for _ in 0..7 {
        rig.shell.send(down("space"));
    }
    rig.tick(12);
    rig.hold("space");
    assert_eq!(rig.get("presses"), "a1");
}

#[test]
fn a_key_released_in_the_editor_is_up_and_reloads_go_on() {
    let mut rig = Rig::probe();
    rig.hold("left");
    assert_eq!(rig.get("left"), "true");
    rig.send(Event::Focus(false));
    rig.save("rules.toml", "speed = 1", "speed = 2");
    rig.await_text("speed = 2 (was 1)");
    rig.send(Event::Focus(true));
    assert_eq!([rig.get("left"), rig.get("speed")], ["false", "2"]);
    rig.hold("left");
    assert_eq!(rig.get("presses"), "left1 left1");
}

#[test]
fn confirming_in_the_launcher_or_pause_menu_does_not_reach_the_game() {
    let mut rig = Rig::launcher(probe_desk());
    for _ in 0..2 {
        for _ in 0..3 {
            rig.shell.send(Event::Text(' '));
            rig.hold("space");
        }
        assert_eq!(rig.shell.place(), Place::Game);
        rig.release("space");
        rig.keys("escape");
    }
    assert_eq!([rig.get("presses"), rig.get("typed")], ["", ""]);
}

#[test]
fn in_text_mode_keys_only_type() {
    let mut rig = Rig::probe();
    rig.eval("input.text_mode(true)");
    let before = rig.frame();
    rig.type_in("PAZ");
    rig.keys("backspace tab f5");
    assert_eq!((rig.shell.place(), rig.frame()), (Place::Game, before + 12));
    assert_eq!([rig.get("typed"), rig.get("presses")], ["PAZ", ""]);

    rig.hold("enter");
    rig.eval("input.text_mode(false)");
    assert_eq!(rig.get("presses"), "", "the key that ended the text is no button");
    rig.eval("input.text_mode(true)");
    rig.keys("escape");
    assert_eq!(rig.shell.place(), Place::Pause);
}

#[test]
fn alt_tab_out_of_snake_for_a_minute_opens_nothing_and_the_snake_lives() {
    let mut rig = Rig::shipped(MemoryDesk::default(), "snake");
    rig.keys("enter");
    rig.until(|rig| rig.get("state") == "playing");
    rig.send(Event::KeyDown { key: "tab".into(), chord: true });
    rig.leave();
    let frame = rig.frame();
    let body = rig.get("body");
    rig.tick(3600);
    rig.shell.send(Event::Focus(true));
    rig.click_at((100, 100));
    rig.tick(60);
    assert_eq!((rig.shell.place(), rig.frame(), rig.get("body")), (Place::Game, frame, body));
    rig.sees("Press a button to play on");
    rig.keys("up");
    assert_eq!((rig.frame(), rig.get("state")), (frame + 2, "playing".into()));
}

#[test]
fn a_frozen_game_shows_edits_and_only_a_direction_that_wakes_it_is_played() {
    let desk = probe_desk();
    desk.write("carts/probe/cart.toml", "pause_unfocused = true");
    let mut rig = Rig::on(desk);
    rig.send(Event::Focus(false));
    rig.send(Event::Focus(true));
    rig.tick(9);
    assert_eq!(rig.frame(), 12, "a blink of the focus freezes nothing");
    rig.leave();
    let frame = rig.frame();
    rig.save("rules.toml", "color = 6", "color = 18");
    rig.until(|rig| rig.shell.picture().rgb(128, 50) == DEFAULT_PALETTE[usize::from(color::GREEN)]);
    assert_eq!(rig.frame(), frame);
    for key in ["space", "left"] {
        rig.leave();
        let frame = rig.frame();
        rig.send(Event::Focus(true));
        rig.keys(key);
        assert_eq!(rig.frame(), frame + 2);
    }
    assert_eq!(rig.get("presses"), "left1");
}

#[test]
fn other_layouts_name_keys_by_what_is_printed_on_them() {
    for (printed, label) in [('w', "W"), ('я', "Я")] {
        let mut rig = Rig::probe();
        rig.send(Event::Layout(vec![('z', printed)]));
        rig.keys("z");
        assert_eq!([rig.get("presses"), rig.get("label")], ["a1", label]);
    }
}

#[test]
fn two_pads_are_two_players_and_unplugging_one_pauses() {
    let mut rig = Rig::probe();
    rig.eval("input.players(4)");
    for pad in 0..4 {
        rig.plug(pad);
    }
    for pad in [1, 0, 3] {
        rig.pad(pad, &[PadButton::South]);
    }
    assert_eq!([rig.get("presses"), rig.get("label")], ["a2 a1 a4", "A"]);
    rig.send(Event::Pad(PadEvent::Disconnected { pad: 1 }));
    assert_eq!(rig.shell.place(), Place::Pause);
    rig.sees("Pad 2 was unplugged");
}

#[test]
fn two_players_share_the_keyboard() {
    let mut rig = Rig::probe();
    rig.keys("left a");
    rig.eval("input.players(2)");
    rig.keys("left a enter space");
    assert_eq!(rig.get("presses"), "left1 left1 left2 left1 a2 a1");
}

#[test]
fn a_mouse_alone_can_pause_and_the_corner_still_takes_a_quick_click() {
    let mut rig = Rig::probe();
    rig.click_at((247, 8));
    assert_eq!((rig.shell.place(), rig.get("presses")), (Place::Game, "mouse_left1".into()));
    rig.tick(20);
    rig.click_at((247, 8));
    assert_eq!(rig.shell.place(), Place::Pause);
    rig.click("Resume");
    assert_eq!((rig.shell.place(), rig.get("presses")), (Place::Game, "mouse_left1".into()));
}

#[test]
fn a_key_that_is_held_as_its_meaning_changes_is_no_new_press() {
    let mut rig = Rig::probe();
    rig.hold("enter");
    rig.eval("input.players(2)");
    rig.tick(5);
    assert_eq!(rig.get("presses"), "a1");
    rig.release("enter");
    rig.keys("enter");
    assert_eq!(rig.get("presses"), "a1 a2");
}

#[test]
fn esc_leaves_a_page_of_every_shipped_game_and_pauses_at_its_title() {
    for (id, to_help) in [
        ("skyskiff", "up z"),
        ("snake", "up z"),
        ("tetris", "up"),
        ("wick", "up up up"),
        ("connect-four", "up"),
        ("gomoku", "up up"),
        ("reversi", "up up up"),
        ("sliding-puzzle", "up up up"),
        ("klotski", "up up up"),
    ] {
        let mut rig = Rig::shipped(crate::desk::MemoryDesk::default(), id);
        rig.keys(&format!("{to_help} z escape"));
        assert_eq!(rig.shell.place(), Place::Game, "{id}");
        rig.keys("escape");
        assert_eq!(rig.shell.place(), Place::Pause, "{id}");
    }
}

#[test]
fn hints_name_the_consoles_keys_on_the_device_in_use() {
    let mut rig = Rig::probe();
    let labels =
        "typed = input.console_label('pause') .. ' ' .. tostring(input.console_label('rules'))";
    rig.eval(labels);
    assert_eq!(rig.get("typed"), "Esc Tab");
    rig.send(Event::TouchPad);
    rig.eval(labels);
    assert_eq!(rig.get("typed"), "Start nil");
}
