//! What an exported game offers, and backups of a game's data.

use cartwheel_formats::stored::Backup;
use cartwheel_shell::{Event, Start};

use crate::desk::MemoryDesk;
use crate::rig::{Rig, down, probe_desk};

fn exported(settings: &str) -> Rig {
    let desk = probe_desk();
    desk.write("carts/probe/cart.toml", format!("[export]\n{settings}"));
    let source = desk.cart("carts/probe");
    Rig::start(desk, Start::Game { source, options: Box::default(), has_launcher: false })
}

/// Which of these rows the pause menu and its tools have.
fn rows(mut rig: Rig) -> Vec<&'static str> {
    rig.keys("escape");
    let mut text = rig.text();
    rig.click("More");
    text += &rig.text();
    let all = ["Rules", "Timeline", "Screenshot", "Overlay", "Prompt"];
    all.into_iter().filter(|row| text.contains(row)).collect()
}

#[test]
fn the_menus_of_an_exported_game_follow_its_manifest() {
    assert_eq!(rows(exported("")), ["Rules", "Timeline", "Screenshot"]);
    let turned = exported("tools = true\nrules = false\nrewind = false");
    assert_eq!(rows(turned), ["Screenshot", "Overlay", "Prompt"]);
}

#[test]
fn the_keys_for_what_is_not_offered_do_nothing() {
    let mut rig = exported("rules = false\nrewind = false");
    rig.tick(400);
    for key in ["tab", "backspace", "f3", "f4", "f6"] {
        let before = rig.frame();
        rig.shell.send(down(key));
        rig.tick(10);
        assert_eq!((rig.frame(), rig.text()), (before + 10, String::new()), "{key}");
        rig.release(key);
    }
}

#[test]
fn the_author_keeps_every_tool() {
    let desk = probe_desk();
    desk.write("carts/probe/cart.toml", "[export]\nrules = false\nrewind = false");
    assert_eq!(rows(Rig::on(desk)).len(), 5);
}

fn saved(rig: &mut Rig, key: &str) -> Option<i64> {
    rig.shell.game().unwrap().backup().save.read(key).as_i64()
}

fn with_backup(bytes: &[u8]) -> MemoryDesk {
    let desk = probe_desk();
    desk.write("mine.saves", bytes);
    desk
}

#[test]
fn a_backup_is_loaded_in_mid_game_and_what_it_replaces_is_backed_up() {
    let mut first = Rig::probe();
    first.eval("save.write('level', 3)");
    first.tick(2);
    first.keys("escape");
    first.click("More");
    first.click("Back up saves");

    let mut second = Rig::on(with_backup(&first.desk.read("home/captures/probe-1.saves")));
    second.eval("save.write('level', 9)");
    second.tick(20);
    let frame = second.frame();
    second.send(Event::Dropped(second.desk.path("mine.saves")));
    assert_eq!((saved(&mut second, "level"), second.frame()), (Some(3), frame + 1));
    let replaced = Backup::decode(&second.desk.read("home/captures/probe-1.saves")).unwrap();
    assert_eq!(replaced.save.read("level").as_i64(), Some(9));
}

#[test]
fn a_damaged_backup_or_another_games_changes_nothing() {
    let mut backup = Rig::probe().shell.game().unwrap().backup();
    let cut_short = backup.encode()[..60].to_vec();
    backup.id = "other".into();
    for (bytes, cause) in [(cut_short, "damaged"), (backup.encode(), "another game")] {
        let mut rig = Rig::on(with_backup(&bytes));
        rig.eval("save.write('level', 9)");
        rig.tick(2);
        rig.send(Event::Dropped(rig.desk.path("mine.saves")));
        rig.sees(cause);
        assert_eq!(saved(&mut rig, "level"), Some(9));
    }
}
