//! The controls screen and remapping.

use cartwheel_core::pad::PadButton;
use cartwheel_shell::Place;

use crate::rig::{PROBE, RULES, Rig};

/// What `keys` press in another cart, on the same console.
fn presses_in_another_cart(rig: Rig, keys: &str) -> String {
    let desk = rig.quit();
    desk.write("other/main.lua", PROBE);
    desk.write("other/rules.toml", RULES);
    let source = desk.cart("other");
    let mut rig = Rig::play(desk, source);
    rig.keys(keys);
    rig.get("presses")
}

#[test]
fn a_key_is_remapped_for_one_cart_under_the_carts_own_label() {
    let mut rig = Rig::probe();
    rig.keys("f1");
    rig.click("Jump");
    rig.keys("z escape c z");
    assert_eq!([rig.get("presses"), rig.get("label")], ["a1 x1", "C"]);
    let mut rig = Rig::on(rig.quit());
    rig.keys("z");
    assert_eq!(rig.get("presses"), "x1");
    assert_eq!(presses_in_another_cart(rig, "z"), "a1");
}

#[test]
fn a_key_is_remapped_for_all_carts() {
    let mut rig = Rig::probe();
    rig.keys("f1 down right down enter i f1 i");
    assert_eq!(rig.get("presses"), "up1");
    assert_eq!(presses_in_another_cart(rig, "i w"), "up1");
}

#[test]
fn a_console_key_is_refused_and_reset_brings_back_the_defaults() {
    let mut rig = Rig::probe();
    rig.keys("f1");
    rig.click("Jump");
    rig.keys("tab");
    rig.sees("Tab belongs to the console");
    assert_eq!(rig.shell.place(), Place::Controls);
    rig.keys("enter j");
    rig.click("Reset");
    rig.keys("escape j c");
    assert_eq!(rig.get("presses"), "x1");
}

#[test]
fn a_pad_remaps_its_own_buttons() {
    use PadButton::*;
    let mut rig = Rig::probe();
    rig.plug(0);
    rig.pad(0, &[Start, Down, Down, Down, South, Up, South]);
    assert_eq!(rig.shell.place(), Place::Controls);
    rig.pad(0, &[Down, Down, South, North, East, East, East, North]);
    assert_eq!(rig.get("presses"), "up1");
}

#[test]
fn a_key_that_is_given_to_a_second_button_swaps_the_two() {
    let mut rig = Rig::probe();
    rig.keys("f1");
    rig.click("Jump");
    rig.keys("x escape x c");
    assert_eq!(rig.get("presses"), "x1 b1");
}

#[test]
fn buttons_that_a_cart_does_not_name_are_listed_only_on_request() {
    let mut rig = Rig::probe();
    rig.keys("f1");
    assert!(!rig.text().contains("Button L"));
    rig.click("Other buttons");
    rig.sees("Button L");
}
