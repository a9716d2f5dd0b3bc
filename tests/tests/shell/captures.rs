//! Screenshots, GIFs, and the files that the command line asks for.

use cartwheel::capture::Recording;
use cartwheel::shell::Picture;
use cartwheel_runtime::cart::Source;
use cartwheel_sdk::gfx::DEFAULT_PALETTE;

use crate::rig::{Rig, probe_desk};

/// The sum of the delays in a GIF's graphic control blocks, in hundredths of a second.
fn duration(gif: &[u8]) -> u32 {
    let blocks =
        gif.windows(9).filter(|block| block[..3] == [0x21, 0xf9, 4] && block[7..] == [0, 0x2c]);
    blocks.map(|block| u32::from(u16::from_le_bytes([block[4], block[5]]))).sum()
}

#[test]
fn a_screenshot_is_the_carts_picture_alone_and_replaces_no_file() {
    let mut rig = Rig::probe();
    rig.keys("f2 escape f2");
    rig.sees("Saved captures/probe-2.png");
    for (name, dot) in [("probe-1", 1), ("probe-2", 3)] {
        let shot = Picture::from_png(&rig.desk.read(&format!("home/captures/{name}.png"))).unwrap();
        assert_eq!((shot.width, shot.height), (256, 224));
        let others = (0..224).flat_map(|y| (0..256).map(move |x| (x, y)));
        assert!(others.filter(|&(x, y)| shot.rgb(x, y) != DEFAULT_PALETTE[6]).eq([(dot, 0)]));
    }
}

#[test]
fn the_gif_is_the_last_ten_seconds_of_play() {
    let mut rig = Rig::probe();
    rig.tick(700);
    rig.keys("f8");
    let length = duration(&rig.quit().read("home/captures/probe-1.gif"));
    assert!((998..=1002).contains(&length), "{length}");
}

#[test]
fn a_capture_that_cannot_be_written_gets_a_message() {
    let mut rig = Rig::probe();
    rig.desk.write("home/captures", "a file is in the way");
    rig.keys("f2");
    rig.sees("cannot be");
}

#[test]
fn a_run_in_the_window_leaves_the_files_that_were_asked_for() {
    let desk = probe_desk();
    let [replay, screenshot, gif, wav] =
        ["r", "s.png", "g.gif", "w.wav"].map(|name| Some(desk.path(name)));
    let source = Source::at(&desk.path("carts/probe")).unwrap();
    let mut rig = Rig::play(desk, source, Recording { replay, screenshot, gif, wav });
    rig.keys("z");
    rig.tick(57);
    rig.keys("escape");
    rig.tick(30);
    let desk = rig.quit();
    desk.run("replay r --headless --screenshot again.png").fails(0, "all 60 frames match");
    assert_eq!(desk.read("s.png"), desk.read("again.png"));
    assert_eq!(hound::WavReader::open(desk.path("w.wav")).unwrap().duration(), 44_100);
    assert!((99..=101).contains(&duration(&desk.read("g.gif"))));
}

#[test]
fn a_recording_of_a_cart_that_never_started_is_a_failure() {
    let desk = probe_desk();
    desk.write("carts/probe/main.lua", "x = = 1");
    let source = Source::at(&desk.path("carts/probe")).unwrap();
    let recording = Recording { replay: Some(desk.path("a.replay")), ..Recording::default() };
    let rig = Rig::play(desk, source, recording);
    assert!(rig.shell.finish().is_err() && !rig.desk.path("a.replay").exists());
}
