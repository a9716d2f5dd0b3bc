//! Presets that travel: as a file, and as a link.

use cartwheel_shell::{Event, FrontEnd, Place, Start};
use cartwheel_tests::repository;

use crate::desk::MemoryDesk;
use crate::panel::hero_desk;
use crate::rig::{Rig, probe_desk};

fn drop_file(rig: &mut Rig, name: &str, text: impl AsRef<[u8]>) {
    rig.desk.write(name, text);
    rig.send(Event::Dropped(rig.desk.path(name)));
}

#[test]
fn a_shared_file_gives_a_friends_game_in_progress_the_same_rules() {
    let mut rig = Rig::on(hero_desk());
    rig.keys("tab down down right right up");
    rig.click("Share as a file");
    let file = rig.desk.read("home/captures/probe-1.toml");

    let mut friend = Rig::on(hero_desk());
    friend.tick(50);
    drop_file(&mut friend, "gift.toml", &file);
    assert_eq!(
        (friend.get("speed"), friend.get("jump"), friend.frame()),
        ("3".into(), "4".into(), 52)
    );
    assert_eq!(Vec::from_iter(friend.shell.game().unwrap().own_presets().keys()), ["Shared"]);
    friend.keys("tab backspace");
    assert_eq!(friend.get("speed"), "1");
}

#[test]
fn the_first_version_of_a_presets_file_opens_and_starts_its_game_from_the_launcher() {
    let desk = MemoryDesk::default();
    let front_end = FrontEnd { catalog: desk.shipped(), ..desk.front_end() };
    let mut rig = Rig::start_with(desk, Start::Launcher, front_end);
    drop_file(
        &mut rig,
        "wide.toml",
        std::fs::read(repository("tests/samples/preset-1.toml")).unwrap(),
    );
    rig.keys("enter");
    assert_eq!([rig.get("width"), rig.get("height")], ["14", "22"]);
    rig.sees("Playing the preset Wide");
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_changes_nothing() {
    for (text, cause) in [
        ("lives = 9\nhero.speed = 99", "gift.toml:2: hero.speed must be at most 9"),
        ("lives = 9\nhero.sped = 2", "gift.toml:2: hero has no field \"sped\"; did you mean"),
        ("lives = 9\nlifes = 2", "gift.toml:2: no rule \"lifes\""),
        ("lives = '9'", "gift.toml:1: lives must be a number"),
        ("lives = 9\nextends = 'hard'", "gift.toml:2: no preset \"hard\""),
        ("lives = 9\nhero = ", "gift.toml:2:"),
        ("cartwheel = { cart = 'snake' }\nlives = 9", "this preset is for snake, not probe"),
        ("cartwheel = { new = 1, version = 2 }", "from a newer Cartwheel"),
        ("", "there is no preset in this file"),
        (&"# padding\n".repeat(30_000), "may have 256 KiB"),
    ] {
        let mut rig = Rig::on(hero_desk());
        drop_file(&mut rig, "gift.toml", text);
        let told = rig.desk.terminal.0.borrow().clone();
        assert!(told.contains(cause), "{told}");
        assert_eq!((rig.shell.place(), rig.get("lives")), (Place::Game, "3".into()));
        assert!(rig.shell.game().unwrap().own_presets().is_empty());
    }
}

#[test]
fn an_exported_game_takes_a_preset_but_not_one_that_sets_a_hidden_rule() {
    let desk = hero_desk();
    let source = desk.cart("carts/probe");
    let mut rig =
        Rig::start(desk, Start::Game { source, options: Box::default(), has_launcher: false });
    drop_file(&mut rig, "cheat.toml", "lives = 9\ngod = true");
    assert_eq!(rig.get("lives"), "3");
    drop_file(&mut rig, "kind.toml", "\u{feff}lives = 9\r\n");
    assert_eq!(rig.get("lives"), "9");
}

#[test]
fn a_page_offers_a_link_with_the_preset_and_each_change() {
    let desk = probe_desk();
    let front_end = FrontEnd { is_page: true, ..desk.front_end() };
    let start = Start::Game {
        source: desk.cart("carts/probe"),
        options: Box::default(),
        has_launcher: true,
    };
    let mut rig = Rig::start_with(desk, start, front_end);
    rig.keys("tab right down down down down right up up up up up up");
    rig.click("Share as a link");
    let query = [("game", "probe"), ("preset", "quick"), ("set", "mood=\"wild\"")];
    assert_eq!(
        rig.shell.take_link_request().unwrap(),
        query.map(|(key, value)| (key, value.into()))
    );
}
