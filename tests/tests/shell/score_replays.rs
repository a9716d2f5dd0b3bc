//! The replay that each score keeps.

use cartwheel_runtime::platform::Storage;
use cartwheel_sdk::gfx::DEFAULT_PALETTE;
use cartwheel_shell::Place;

use crate::rig::{Rig, tapper_desk};

fn replays(rig: &Rig) -> usize {
    rig.desk.storage.list("data/probe/replays").len()
}

#[test]
fn a_score_is_watched_from_its_table_and_the_game_waits() {
    let mut rig = Rig::on(tapper_desk());
    rig.score_taps(2);
    rig.keys("c z");
    let before = rig.get("secret");
    rig.keys("v");
    let frame = rig.frame();
    rig.keys("enter");
    assert_eq!(rig.shell.place(), Place::Replay);
    rig.tick(60);
    assert!(!rig.text().contains("differs"), "{}", rig.text());
    rig.keys("escape");
    assert_eq!(rig.shell.place(), Place::Scores);
    assert_eq!((rig.frame(), rig.get("taps"), rig.get("secret")), (frame, "1".into(), before));
}

#[test]
fn a_replay_is_watched_from_the_launcher_though_the_cart_has_changed_since() {
    let mut rig = Rig::on(tapper_desk());
    rig.tick(700);
    rig.score_taps(2);
    rig.keys("v");
    let desk = rig.quit();
    desk.write("carts/probe/main.lua", "function _draw() gfx.clear(20) end");

    let mut rig = Rig::launcher(desk);
    rig.await_text("2 Best");
    rig.click("Best");
    rig.keys("enter");
    assert_eq!(rig.shell.place(), Place::Replay);
    // The cart's colour is its count of taps. It shows this soon only if the wait before the run is
    // skipped.
    rig.until(|rig| rig.shell.picture().rgb(128, 100) == DEFAULT_PALETTE[2]);
}

#[test]
fn a_replay_goes_when_its_score_leaves_the_table() {
    let mut rig = Rig::on(tapper_desk());
    for (taps, count) in (1..=7).zip([1, 2, 3, 4, 5, 5, 5]) {
        rig.score_taps(taps);
        assert_eq!(replays(&rig), count);
    }
    let game = rig.shell.game().unwrap();
    let stored = game.score_replays().unwrap();
    assert!(game.scores().top("", "default").iter().all(|score| stored.has(score)));
}

#[test]
fn a_damaged_replay_is_named_and_the_table_stays_open() {
    let mut rig = Rig::on(tapper_desk());
    rig.score_taps(2);
    let name = rig.desk.storage.list("data/probe/replays").remove(0);
    rig.desk.write(&format!("home/data/probe/replays/{name}"), "nonsense");
    rig.keys("v enter");
    assert_eq!(rig.shell.place(), Place::Scores);
    assert!(rig.desk.terminal.0.borrow().contains(&name));
}
