//! Signals, closed pipes and full disks: the command ends as others do, with its files written.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use cartwheel_tests::{Desk, Ran, Running, eventually};

const FILES: &str = "--record a.replay --wav a.wav --gif a.gif --screenshot a.png";
const FOR_EVER: &str = "--frames 100000000000";
const SIGPIPE: i32 = 13;
/// Saves how many frames have run, and prints it.
const CART: &str = "print('saved', save.read('frames'))
    function _update() save.write('frames', sys.frame() + 1) print('frame', sys.frame()) end";

fn desk() -> Desk {
    Desk::with(&[("game/main.lua", CART)])
}

fn command(desk: &Desk, args: &str) -> Command {
    desk.command(&args.split_whitespace().collect::<Vec<_>>())
}

/// Checks that the captures are complete, and returns how many frames they hold.
#[track_caller]
fn captured_frames(desk: &Desk) -> u32 {
    assert!(desk.read("a.gif").ends_with(b"\0;"));
    image::load_from_memory(&desk.read("a.png")).unwrap();
    let frames = hound::WavReader::open(desk.path("a.wav")).unwrap().duration() / 735;
    assert!(frames > 0);
    frames
}

/// Checks that the captures, the replay and the save data all end at the same frame.
#[track_caller]
fn all_is_written(desk: &Desk) {
    let frames = captured_frames(desk);
    desk.run("replay a.replay --headless").fails(0, &format!("all {frames} frames match"));
    assert_eq!(desk.run("run game --headless --frames 0").ok().out, format!("saved\t{frames}\n"));
}

#[test]
fn a_signal_ends_a_run_of_frames_with_everything_written() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let desk = desk();
        let mut console = desk.start(&format!("run game --headless {FOR_EVER} {FILES}"));
        console.prints("frame\t3");
        console.signal(name);
        assert_eq!(console.ends().signal(), Some(number));
        all_is_written(&desk);
    }
}

#[test]
fn a_signal_ends_a_script_wherever_it_loops() {
    for endless in [
        "console.step(1 << 40)",
        "while true do pcall(console.step) end",
        "while true do end",
        "coroutine.wrap(function() while true do end end)()",
    ] {
        let desk = desk();
        desk.write("script.lua", format!("console.step(4) {endless}"));
        let mut console = desk.start(&format!("run game --headless --script script.lua {FILES}"));
        console.prints("frame\t3");
        console.signal("TERM");
        assert_eq!(console.ends().signal(), Some(15));
        assert_eq!(console.err(), [""; 0]);
        all_is_written(&desk);
    }
}

#[test]
fn a_signal_ends_a_replay_with_its_captures_written() {
    // The replay prints more than a pipe holds, so it cannot end before the test has read on.
    let desk = Desk::with(&[("game/main.lua", "function _update() print(('x'):rep(999)) end")]);
    desk.run("run game --headless --frames 2000 --record a.replay").ok();
    let args = "replay a.replay --headless --wav a.wav --gif a.gif --screenshot a.png";
    let mut child = command(&desk, args).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.nth(3);
    Ran::of(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).ok();
    for _ in lines {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert!(captured_frames(&desk) < 2000);
}

#[test]
fn one_signal_ends_an_endless_script_that_records_nothing() {
    let desk = desk();
    desk.write("script.lua", "console.step(4) while true do end");
    let mut console = desk.start("run game --headless --script script.lua");
    console.prints("frame\t3");
    console.signal("TERM");
    assert_eq!(console.ends().signal(), Some(15));
}

#[test]
fn a_script_that_waits_for_input_still_ends() {
    let desk = desk();
    desk.write("script.lua", "print('waiting') io.read()");
    let mut waiting = command(&desk, "run game --headless --script script.lua");
    let mut console = Running::start(waiting.stdin(Stdio::piped()));
    console.prints("waiting");
    let ended = eventually(|| {
        console.signal("INT");
        console.child.try_wait().unwrap()
    });
    assert_eq!(ended.unwrap().signal(), Some(2));
}

#[test]
fn a_hang_up_ends_a_watch_unless_it_runs_under_nohup() {
    for (disposition, goes_on) in [("--default-signal=HUP", false), ("nohup", true)] {
        let desk = desk();
        let mut env = Command::new("env");
        env.arg(disposition).arg(cartwheel_tests::console()).current_dir(desk.path(""));
        env.args(format!("run game --headless --watch {FILES}").split(' '));
        let mut console = Running::start(env.env("CARTWHEEL_HOME", desk.path("home")));
        console.prints("frame\t3");
        console.signal("HUP");
        if goes_on {
            console.prints(&format!("frame\t{}", console.out().len() + 30));
            console.signal("TERM");
        }
        assert_eq!(console.ends().code(), Some(0));
        all_is_written(&desk);
    }
}

#[test]
fn a_run_ends_when_its_reader_leaves_even_if_it_prints_no_more() {
    let falls_silent = CART.replace("print('frame'", "_ = sys.frame() > 1 or print('frame'");
    for (driver, cart) in [
        ("--watch", CART),
        ("--watch", &falls_silent),
        (FOR_EVER, CART),
        ("--script script.lua", CART),
    ] {
        let desk = Desk::with(&[("game/main.lua", cart), ("script.lua", "console.step(1 << 40)")]);
        let mut run = command(&desk, &format!("run game --headless {driver} {FILES}"));
        let mut child = run.stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().nth(2);
        let ended = eventually(|| child.try_wait().unwrap());
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(ended.unwrap().signal(), Some(SIGPIPE));
        all_is_written(&desk);
    }
}

#[test]
fn every_command_fails_when_its_output_is_lost_and_still_writes_its_files() {
    for is_pipe in [false, true] {
        let desk = Desk::with(&[
            ("game/main.lua", "function _update() print('frame') end"),
            ("script.lua", "io.write('text')"),
        ]);
        for args in [
            "--help",
            "--version",
            "list",
            "new made",
            "test game",
            "check game",
            "pack game -o a.cart",
            "export game -o program",
            "run game --headless --script script.lua",
            &format!("run game --headless --watch {FILES}"),
            "replay a.replay --headless",
        ] {
            let mut command = command(&desk, args);
            if is_pipe {
                // Another test's child can hold the reading end for a moment, so wait until none does.
                let (reader, mut writer) = std::io::pipe().unwrap();
                drop(reader);
                eventually(|| writer.write(b" ").err()).unwrap();
                let output = command.stdout(writer).output().unwrap();
                assert_eq!(output.status.signal(), Some(SIGPIPE), "{args}");
            } else {
                Ran::of(command.stdout(File::create("/dev/full").unwrap()))
                    .fails(1, "standard output cannot be written: no space left");
            }
        }
        for file in ["made/main.lua", "a.cart", "program", "a.replay", "a.wav", "a.gif", "a.png"] {
            assert!(!desk.read(file).is_empty());
        }
    }
}

#[test]
fn one_file_on_a_full_disk_costs_none_of_the_others() {
    let desk = desk();
    desk.run("run game --headless --frames 60 --wav /dev/full --gif a.gif --record a.replay")
        .fails(1, "/dev/full: cannot be written");
    desk.run("replay a.replay --headless --gif b.gif").fails(0, "all 60 frames");
    assert!(desk.read("a.gif") == desk.read("b.gif"));
}
