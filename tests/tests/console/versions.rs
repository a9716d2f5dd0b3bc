//! Replays that another version of the console made.

use cartwheel_core::{RecordedCode, Replay};
use cartwheel_formats::stored::replay;
use cartwheel_tests::Desk;

const CART: &str = r#"
    local timer = require("cartwheel.timer")
    function _update()
      if sys.frame() == 6 then save.write("n", timer.frames(50)) end
      if sys.frame() == 8 then scores.submit(timer.frames(100)) end
    end
    function _draw() gfx.clear(1) end"#;

/// A desk with that cart, and a recording of it in its tests that has then been altered.
fn recorded(alter: impl FnOnce(&mut Replay)) -> Desk {
    let desk = Desk::with(&[("cart/main.lua", CART)]);
    desk.run("run cart --headless --frames 10 --record cart/tests/a.replay").ok();
    let mut recording = replay::decode(&desk.read("cart/tests/a.replay")).unwrap();
    alter(&mut recording);
    desk.write("cart/tests/a.replay", replay::encode(&recording).unwrap());
    desk
}

const PLAY: &str = "replay cart/tests/a.replay --headless";

#[test]
fn another_versions_picture_of_the_same_game_is_a_notice_and_fails_only_a_test() {
    let desk = recorded(|replay| {
        replay.console = "0.1.9".into();
        replay.log.checksums[4].picture ^= 1;
    });
    let notice = "frame 4 looks different, but the game is the same; an earlier version";
    desk.run(PLAY).fails(0, notice);
    desk.run(&format!("{PLAY} --cart cart")).fails(0, notice);
    desk.run("test cart").fails(1, notice);
    // An edited cart may be to blame itself.
    desk.write("cart/main.lua", format!("{CART} -- edited"));
    desk.run(&format!("{PLAY} --cart cart")).fails(1, "frame 4 differs");
}

#[test]
fn another_picture_in_the_same_version_or_another_game_in_any_is_a_failure() {
    let desk = recorded(|replay| replay.log.checksums[4].picture ^= 1);
    desk.run(PLAY).fails(1, "frame 4 differs from the recording\n");
    let desk = recorded(|replay| {
        replay.console = "0.10.0".into();
        replay.log.checksums[5].game = Some(0);
    });
    desk.run(PLAY).fails(1, "frame 5 differs from the recording; a later version");
}

#[test]
fn a_change_to_saves_or_scores_is_noticed_though_the_picture_is_the_same() {
    for (old, new, frame) in [("(50)", "(150)", 6), ("(100)", "(150)", 8)] {
        let desk = recorded(|_| {});
        desk.write("cart/main.lua", CART.replace(old, new));
        desk.run(&format!("{PLAY} --cart cart")).fails(1, &format!("frame {frame} differs"));
    }
}

#[test]
fn recorded_code_runs_with_the_recorded_modules_and_edited_code_with_todays() {
    let desk = recorded(|replay| {
        let RecordedCode::Lua { modules, .. } = &mut replay.code else { return };
        let timer = [b"print('recorded') ", &modules.read("cartwheel/timer.lua").unwrap()[..]];
        *modules = modules.with("cartwheel/timer.lua", timer.concat());
    });
    assert_eq!(desk.run(PLAY).ok().out, "recorded\n");
    assert_eq!(desk.run(&format!("{PLAY} --cart cart")).ok().out, "recorded\n");
    desk.write("cart/main.lua", format!("{CART} -- edited"));
    assert_eq!(desk.run(&format!("{PLAY} --cart cart")).ok().out, "");
}

#[test]
fn a_built_in_rust_cart_whose_source_has_changed_plays_with_todays_files() {
    let desk = Desk::new();
    desk.run("run connect-four --headless --frames 10 --record a.replay").ok();
    let mut recording = replay::decode(&desk.read("a.replay")).unwrap();
    recording.files = recording.files.only(|path| path == "rules.toml");
    desk.write("a.replay", replay::encode(&recording).unwrap());
    desk.run("replay a.replay --headless").fails(1, "no ");

    recording.code = RecordedCode::Rust { source_hash: Some(1) };
    desk.write("a.replay", replay::encode(&recording).unwrap());
    desk.run("replay a.replay --headless").fails(0, "all 10 frames match");
    recording.log.checksums[3].game = Some(0);
    desk.write("a.replay", replay::encode(&recording).unwrap());
    desk.run("replay a.replay --headless").fails(1, "the cart's source has changed since");
}
