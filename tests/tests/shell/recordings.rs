//! The files that the command line asks for, through restarts, the launcher and other carts. They
//! are written to a real folder.

use cartwheel::capture::{FileRecorder, Recording};
use cartwheel_shell::{Event, FrontEnd, Start};
use cartwheel_tests::Desk;

use crate::captures::duration;
use crate::desk::MemoryDesk;
use crate::rig::{Rig, probe_desk};

fn record(desk: MemoryDesk, recording: Recording) -> Rig {
    let source = desk.cart("carts/probe");
    let recorder = FileRecorder::open(recording, Some(&source)).unwrap();
    let front_end = FrontEnd { recorder: Some(Box::new(recorder)), ..desk.front_end() };
    let start = Start::Game { source, options: Box::default(), has_launcher: true };
    Rig::start_with(desk, start, front_end)
}

fn replay_in(folder: &Desk) -> Recording {
    Recording { replay: Some(folder.path("a.replay")), ..Recording::default() }
}

/// Checks that a replay verifies, and returns the last line that it prints.
#[track_caller]
fn last_print(desk: &Desk, file: &str) -> String {
    let out = desk.run(&format!("replay {file} --headless")).ok().out;
    out.lines().last().unwrap_or_default().to_owned()
}

#[test]
fn each_restart_leaves_a_part_and_the_last_has_the_name() {
    let folder = Desk::new();
    let mut rig = record(probe_desk(), replay_in(&folder));
    for word in ["first", "second"] {
        rig.eval(&format!("print('{word}')"));
        rig.keys("f5");
    }
    rig.eval("print('third')");
    rig.quit();
    let files = ["a-part-1.replay", "a-part-2.replay", "a.replay"];
    assert_eq!(files.map(|file| last_print(&folder, file)), ["first", "second", "third"]);
}

#[test]
fn play_after_the_launcher_or_a_drop_is_recorded_and_the_name_stays_with_the_named_cart() {
    let folder = Desk::new();
    let mut rig = record(probe_desk(), replay_in(&folder));
    rig.eval("print('first')");
    rig.keys("escape");
    rig.click("Quit to the launcher");
    rig.send(Event::Dropped(rig.desk.path("carts/probe")));
    rig.click("New game");
    rig.eval("print('second')");
    rig.desk.write("other.lua", "print('other') function _draw() end");
    rig.send(Event::Dropped(rig.desk.path("other.lua")));
    rig.quit();
    let files = ["a-part-1.replay", "a.replay", "a-part-2.replay"];
    assert_eq!(files.map(|file| last_print(&folder, file)), ["first", "second", "other"]);
}

#[test]
fn a_run_in_the_window_leaves_the_files_that_were_asked_for() {
    let folder = Desk::new();
    let [replay, screenshot, gif, wav] =
        ["r", "s.png", "g.gif", "w.wav"].map(|name| Some(folder.path(name)));
    let mut rig = record(probe_desk(), Recording { replay, screenshot, gif, wav });
    rig.keys("z");
    rig.tick(57);
    rig.keys("escape");
    rig.tick(30);
    rig.quit();
    folder.run("replay r --headless --screenshot again.png").fails(0, "all 60 frames match");
    assert_eq!(folder.read("s.png"), folder.read("again.png"));
    assert_eq!(hound::WavReader::open(folder.path("w.wav")).unwrap().duration(), 44_100);
    assert!((99..=101).contains(&duration(&folder.read("g.gif"))));
}

#[test]
fn a_recording_of_a_cart_that_never_started_is_a_failure() {
    let desk = probe_desk();
    desk.write("carts/probe/main.lua", "x = = 1");
    let folder = Desk::new();
    let rig = record(desk, replay_in(&folder));
    assert!(!rig.shell.finish() && !folder.path("a.replay").exists());
}
