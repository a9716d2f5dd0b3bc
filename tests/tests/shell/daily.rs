//! The daily game.

use cartwheel_runtime::game::{Day, Options};
use cartwheel_shell::Start;

use crate::desk::MemoryDesk;
use crate::rig::{Rig, tapper_desk};

fn on_day(desk: MemoryDesk, day: u32) -> Rig {
    let source = desk.cart("carts/probe");
    let options = Box::new(Options { daily: Some(Day::Given(day)), ..Options::default() });
    Rig::start(desk, Start::Game { source, options, has_launcher: true })
}

#[test]
fn every_run_of_a_day_is_the_same_game_and_the_next_days_is_another() {
    let mut first = on_day(tapper_desk(), 20_000);
    let secret = first.get("secret");
    assert_eq!(first.get("daily"), "20000");
    first.tick(17);
    first.keys("c");
    assert_eq!(first.get("secret"), secret, "whatever the last run drew");
    assert_eq!(on_day(tapper_desk(), 20_000).get("secret"), secret);
    assert_ne!(on_day(tapper_desk(), 20_001).get("secret"), secret);
}

#[test]
fn each_day_has_its_own_table() {
    let mut rig = Rig::on(tapper_desk());
    rig.score_taps(1);
    let mut rig = on_day(rig.quit(), 20_818);
    rig.score_taps(2);
    let mut rig = on_day(rig.quit(), 20_819);
    rig.score_taps(4);
    let tables = &rig.shell.game().unwrap().scores().tables;
    let tables: Vec<_> = tables.iter().map(|t| (t.contest.day, t.scores[0].value)).collect();
    assert_eq!(tables, [(None, 1.0), (Some(20_818), 2.0), (Some(20_819), 4.0)]);
    rig.keys("v");
    rig.sees("Daily 2027-01-01");
    rig.keys("right");
    rig.sees("Daily 2026-12-31");
}

#[test]
fn the_daily_game_has_the_default_rules_and_the_players_own_come_back_after_it() {
    let mut rig = Rig::on(tapper_desk());
    rig.eval("sys.preset('rich')");
    assert_eq!([rig.get("worth"), rig.get("daily")], ["5", "nil"]);
    rig.keys("q");
    rig.tick(5);
    assert_eq!(rig.get("worth"), "1");
    assert_ne!(rig.get("daily"), "nil");
    rig.keys("escape");
    rig.choose(&["More", "Leave the daily game"]);
    rig.tick(5);
    assert_eq!([rig.get("worth"), rig.get("daily")], ["5", "nil"]);
}

#[test]
fn the_launcher_starts_the_daily_game_and_shows_its_best_score() {
    let mut rig = Rig::launcher(tapper_desk());
    rig.await_text("New Daily");
    rig.keys("up enter");
    rig.until(|rig| rig.shell.game().is_some_and(|game| game.session().is_some()));
    assert_ne!(rig.get("daily"), "nil");
    rig.tick(60);
    rig.score_taps(2);
    Rig::launcher(rig.quit()).await_text("2 Daily");
}
