//! Screenshots and GIFs.

use cartwheel_sdk::gfx::DEFAULT_PALETTE;
use cartwheel_shell::Picture;

use crate::rig::Rig;

/// The sum of the delays in a GIF's graphic control blocks, in hundredths of a second.
pub fn duration(gif: &[u8]) -> u32 {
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
    rig.desk.storage.set_full(true);
    rig.keys("f2");
    rig.sees("cannot be");
}
