//! `--record` through restarts, the launcher and other carts.

use cartwheel::capture::Recording;
use cartwheel::shell::Event;
use cartwheel_runtime::cart::Source;
use cartwheel_tests::Desk;

use crate::rig::{Rig, probe_desk};

fn recording_rig() -> Rig {
    let desk = probe_desk();
    let source = Source::at(&desk.path("carts/probe")).unwrap();
    let recording = Recording { replay: Some(desk.path("a.replay")), ..Recording::default() };
    Rig::play(desk, source, recording)
}

/// Checks that a replay verifies, and returns the last line that it prints.
#[track_caller]
fn last_print(desk: &Desk, file: &str) -> String {
    let out = desk.run(&format!("replay {file} --headless")).ok().out;
    out.lines().last().unwrap_or_default().to_owned()
}

#[test]
fn each_restart_leaves_a_part_and_the_last_has_the_name() {
    let mut rig = recording_rig();
    for word in ["first", "second"] {
        rig.eval(&format!("print('{word}')"));
        rig.keys("f5");
    }
    rig.eval("print('third')");
    let desk = rig.quit();
    let files = ["a-part-1.replay", "a-part-2.replay", "a.replay"];
    assert_eq!(files.map(|file| last_print(&desk, file)), ["first", "second", "third"]);
}

#[test]
fn play_after_the_launcher_or_a_drop_is_recorded_and_the_name_stays_with_the_named_cart() {
    let mut rig = recording_rig();
    rig.eval("print('first')");
    rig.keys("escape");
    rig.click("Back to the launcher");
    rig.send(Event::Dropped(rig.desk.path("carts/probe")));
    rig.eval("print('second')");
    rig.desk.write("other.lua", "print('other') function _draw() end");
    rig.send(Event::Dropped(rig.desk.path("other.lua")));
    let desk = rig.quit();
    let files = ["a-part-1.replay", "a.replay", "a-part-2.replay"];
    assert_eq!(files.map(|file| last_print(&desk, file)), ["first", "second", "other"]);
}
