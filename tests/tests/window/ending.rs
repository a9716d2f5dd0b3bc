//! However the window ends, everything is written and the console exits.

use cartwheel_tests::{Desk, Running};
use x11rb::protocol::xproto::ConnectionExt;

use crate::{Console, display};

/// A window that draws in every frame, and one that sleeps because its picture never changes.
const DRAWINGS: [&str; 2] = ["gfx.clear(sys.frame() % 32)", "gfx.clear(6)"];

fn recording(drawing: &str) -> Console {
    let cart = format!(
        "print('saved', save.read('frames'))
         function _update() save.write('frames', sys.frame() + 1) print('frame', sys.frame()) end
         function _draw() {drawing} end"
    );
    let desk =
        Desk::with(&[("game/main.lua", &cart), ("game/cart.toml", "pause_unfocused = false")]);
    let args = "run game --record a.replay --wav a.wav --gif a.gif --screenshot a.png";
    let console = Console::open(display(), desk, &args.split(' ').collect::<Vec<_>>());
    console.process.prints("frame\t20");
    console
}

#[track_caller]
fn ends_with_all_written(mut process: Running, desk: &Desk, status: i32) {
    assert_eq!(process.ends().code(), Some(status), "{:?}", process.err());
    assert!(desk.read("a.gif").ends_with(b"\0;") && desk.path("a.png").exists());
    let frames = hound::WavReader::open(desk.path("a.wav")).unwrap().duration() / 735;
    desk.run("replay a.replay --headless").fails(0, &format!("all {frames} frames match"));
    assert_eq!(desk.run("run game --headless --frames 0").ok().out, format!("saved\t{frames}\n"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_x_server_ends() {
    for drawing in DRAWINGS {
        let Console { process, desk, display, .. } = recording(drawing);
        drop(display);
        ends_with_all_written(process, &desk, 1);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn another_program_destroys_the_window_or_cuts_its_connection() {
    for drawing in DRAWINGS {
        let console = recording(drawing);
        console.display.server.destroy_window(console.window).unwrap().check().unwrap();
        ends_with_all_written(console.process, &console.desk, 0);

        let console = recording(drawing);
        console.display.server.kill_client(console.window).unwrap().check().unwrap();
        ends_with_all_written(console.process, &console.desk, 0);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_signal_arrives() {
    for (drawing, signal) in DRAWINGS.into_iter().zip(["INT", "TERM"]) {
        let console = recording(drawing);
        console.process.signal(signal);
        ends_with_all_written(console.process, &console.desk, 0);
    }
}
