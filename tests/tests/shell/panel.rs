//! The rules panel.

use cartwheel_core::pad::PadButton;
use cartwheel_sdk::gfx::DEFAULT_PALETTE;
use cartwheel_shell::Place;

use crate::desk::MemoryDesk;
use crate::rig::{RULES, Rig, probe_desk};

#[test]
fn each_kind_of_rule_is_edited_within_its_limits_while_the_game_waits() {
    let mut rig = Rig::probe();
    rig.keys("tab down");
    rig.sees("Pixels a frame.");
    rig.keys("right right right right right down right");
    assert_eq!(rig.shell.picture().rgb(128, 50), DEFAULT_PALETTE[7], "the change shows at once");
    rig.keys("down enter down left");
    assert_eq!(
        ["x", "speed", "wrap", "mood"].map(|name| rig.get(name)),
        ["1", "4", "true", "wild"]
    );
    rig.keys("tab");
    assert_eq!((rig.shell.place(), rig.x()), (Place::Game, 9));
}

#[test]
fn the_panel_works_by_pad_alone_and_by_mouse_alone() {
    use PadButton::*;
    let mut rig = Rig::probe();
    rig.pad(0, &[Start, Down, Down, Down, Down, South, Down, Right]);
    assert_eq!(rig.get("speed"), "2");
    rig.click_at((240, rig.find("speed").1));
    rig.click("wrap");
    assert_eq!([rig.get("speed"), rig.get("wrap")], ["4", "true"]);
    rig.click_at((245, rig.find("Rules").1));
    assert_eq!(rig.shell.place(), Place::Pause);
}

#[test]
fn a_change_to_an_embedded_cart_is_remembered_until_it_is_reset() {
    let open = |desk| Rig::shipped(desk, "snake");
    let mut rig = open(MemoryDesk::default());
    rig.keys("tab down right");
    let mut rig = open(rig.quit());
    rig.sees("step_ms = 140");
    assert_eq!(rig.get("step_ms"), "140");
    rig.keys("tab up");
    assert!(!rig.text().contains("rules.toml"), "an embedded cart has no file to write to");
    rig.keys("enter");
    assert_eq!(open(rig.quit()).get("step_ms"), "130");
}

#[test]
fn a_preset_of_ones_own_is_saved_chosen_and_deleted() {
    let mut rig = Rig::probe();
    rig.keys("tab down right up up");
    rig.click("Save as a preset");
    rig.type_in("Zippy");
    rig.keys("enter");
    rig.keys("down down down enter");
    assert_eq!(rig.get("speed"), "1");

    let mut rig = Rig::on(rig.quit());
    rig.keys("tab");
    let speeds = [(); 4].map(|()| {
        rig.keys("right");
        rig.get("speed")
    });
    assert_eq!(speeds, ["3", "2", "1", "3"]);
    rig.keys("right up");
    rig.click("Delete Zippy");
    assert!(rig.shell.game().unwrap().own_presets().is_empty());
}

#[test]
fn values_are_written_back_with_the_comments_intact() {
    let mut rig = Rig::probe();
    rig.keys("tab down right down right up up up");
    rig.click("Write to rules.toml");
    let written = RULES.replace("speed = 1", "speed = 2").replace("color = 6", "color = 7");
    assert_eq!(String::from_utf8(rig.desk.read("carts/probe/rules.toml")).unwrap(), written);
}

#[test]
fn a_cart_with_no_rules_says_so() {
    let mut rig = Rig::on(MemoryDesk::with(&[("carts/probe/main.lua", "function _draw() end")]));
    rig.keys("tab");
    rig.sees("This cart has no rules");
}

#[test]
fn text_and_numbers_can_be_typed_and_a_bad_value_is_refused() {
    let desk = crate::rig::probe_desk();
    desk.write("carts/probe/rules.toml", RULES.replace("mood = { choices", "# "));
    let mut rig = Rig::on(desk);
    rig.keys("tab down enter");
    rig.type_in("9");
    rig.keys("enter");
    rig.sees("speed must be at most 4");
    rig.keys("backspace");
    rig.type_in("3");
    rig.keys("enter down down down enter");
    rig.type_in("12 apes");
    rig.keys("enter");
    assert_eq!([rig.get("speed"), rig.get("mood")], ["3", "12 apes"]);
}

#[test]
fn a_large_whole_number_steps_by_one() {
    let desk = probe_desk();
    desk.write("carts/probe/main.lua", "function _draw() end");
    desk.write("carts/probe/rules.toml", "seed = 1234567890123");
    let mut rig = Rig::on(desk);
    rig.keys("tab right");
    let rules = rig.shell.game().unwrap().rules().unwrap();
    assert_eq!(rules.get("seed").unwrap().as_i64(), Some(1_234_567_890_124));
}
