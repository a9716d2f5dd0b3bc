//! Earning medals, and where they show.

use cartwheel_shell::Place;

use crate::rig::{Rig, tapper_desk};

#[test]
fn a_medal_is_announced_once_and_kept() {
    let mut rig = Rig::on(tapper_desk());
    rig.keys("z z");
    assert_eq!(rig.get("three"), "false");
    rig.keys("z");
    rig.await_text("Medal: Hat trick");

    let mut rig = Rig::on(rig.quit());
    assert_eq!([rig.get("three"), rig.get("nine")], ["true", "false"]);
    rig.keys("z z z");
    rig.tick(10);
    assert!(!rig.text().contains("Medal"), "{}", rig.text());
}

#[test]
fn a_marked_run_earns_no_medal_but_the_next_run_can() {
    let mut rig = Rig::on(tapper_desk());
    rig.eval("taps = 50");
    rig.await_text("No medal after a rewind or a change");
    assert_eq!([rig.get("three"), rig.get("nine")], ["false", "false"]);
    rig.keys("c z z z");
    assert_eq!([rig.get("three"), rig.get("nine")], ["true", "false"]);
}

#[test]
fn a_rewind_does_not_take_a_medal_away() {
    let mut rig = Rig::on(tapper_desk());
    rig.tick(30);
    rig.keys("z z z");
    rig.hold("backspace");
    rig.tick(20);
    rig.release("backspace");
    rig.tick(5);
    assert_eq!([rig.get("taps"), rig.get("three")], ["0", "true"]);
}

#[test]
fn the_pause_menu_and_the_launcher_show_what_is_earned_and_what_is_left() {
    let mut rig = Rig::on(tapper_desk());
    rig.keys("z z z escape");
    rig.choose(&["More", "Medals"]);
    rig.sees("Medals  1/2");
    rig.sees("Earned Hat trick Tap three times.");
    rig.keys("right");
    rig.sees("Not yet Nine lives Tap nine times.");

    let mut rig = Rig::launcher(rig.quit());
    rig.await_text("1/2 Medals");
    rig.click("Medals");
    assert_eq!(rig.shell.place(), Place::Medals);
    rig.sees("Hat trick");
}

#[test]
fn a_medal_that_the_cart_does_not_have_is_an_error_with_a_suggestion() {
    let mut rig = Rig::on(tapper_desk());
    let fault = rig.shell.game().unwrap().eval("scores.award_medal('tree')").unwrap_err();
    assert!(fault.to_string().contains("no medal \"tree\" in cart.toml"), "{fault}");
    assert!(fault.to_string().contains("three"), "{fault}");
}
