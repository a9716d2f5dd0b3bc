//! The rules panel.

use cartwheel_core::pad::PadButton;
use cartwheel_sdk::gfx::DEFAULT_PALETTE;
use cartwheel_shell::{Place, Start};

use crate::desk::MemoryDesk;
use crate::rig::{RULES, Rig, probe_desk};

#[test]
fn each_kind_of_rule_is_edited_within_its_limits_while_the_game_waits() {
    let mut rig = Rig::probe();
    rig.keys("tab down");
    rig.sees("Pixels a frame.");
    rig.keys("right right right right right down right");
    assert_eq!(rig.shell.picture().rgb(5, 50), DEFAULT_PALETTE[7], "the change shows at once");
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
    rig.pad(0, &[Start, Down, Down, South, Down, Right]);
    assert_eq!(rig.get("speed"), "2");
    rig.tick(60);
    rig.drag(rig.find("Speed"), (250, rig.find("Speed").1));
    rig.click("Wrap");
    assert_eq!([rig.get("speed"), rig.get("wrap")], ["4", "true"]);
    rig.tick(60);
    rig.click_at((221, rig.find("Rules").1));
    assert_eq!(rig.shell.place(), Place::Pause);
}

#[test]
fn a_change_to_an_embedded_cart_is_remembered_until_it_is_reset() {
    let open = |desk| Rig::shipped(desk, "snake");
    let mut rig = open(MemoryDesk::default());
    rig.keys("tab down down right");
    let mut rig = open(rig.quit());
    rig.sees("step_ms = 140");
    assert_eq!(rig.get("step_ms"), "140");
    rig.keys("tab up up");
    assert!(!rig.text().contains("rules.toml"), "an embedded cart has no file to write to");
    rig.keys("enter");
    assert_eq!(open(rig.quit()).get("step_ms"), "130");
}

#[test]
fn a_preset_of_ones_own_is_saved_chosen_and_deleted() {
    let mut rig = Rig::probe();
    rig.keys("tab down right up");
    rig.click("Save as a preset");
    rig.type_in("Zippy");
    rig.keys("enter");
    rig.keys("down down down down enter");
    assert_eq!(rig.get("speed"), "1");

    let mut rig = Rig::on(rig.quit());
    rig.keys("tab");
    let speeds = [(); 4].map(|()| {
        rig.keys("right");
        rig.get("speed")
    });
    assert_eq!(speeds, ["3", "2", "1", "3"]);
    rig.keys("right up up");
    rig.click("Delete Zippy");
    assert!(rig.shell.game().unwrap().own_presets().is_empty());
}

#[test]
fn values_are_written_back_with_the_comments_intact() {
    let mut rig = Rig::probe();
    rig.keys("tab down right down right up up up up");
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

const HERO: &str = r#"
lives = 3
god = false
[hero]
# Pixels a frame.
speed = 1
jump = 4
[limits]
god = { hidden = true, label = "God mode" }
lives = { label = "Spare lives", group = "Mercy" }
"hero.speed" = { min = 1, max = 9, label = "Running speed" }
"#;

pub fn hero_desk() -> MemoryDesk {
    let cart = "function _draw() end
        function _inspect() return { speed = rules.hero.speed, jump = rules.hero.jump, lives = rules.lives } end";
    MemoryDesk::with(&[
        ("carts/probe/main.lua", cart),
        ("carts/probe/rules.toml", HERO),
        ("carts/probe/cart.toml", "id = 'probe'"),
    ])
}

#[test]
fn rules_have_labels_and_groups_and_a_tables_fields_are_edited() {
    let mut rig = Rig::on(hero_desk());
    rig.keys("tab down down");
    rig.sees("God mode Hero 1 Running speed 4 Jump Mercy 3 Spare lives");
    rig.sees("Pixels a frame.");
    rig.keys("e down left");
    assert_eq!([rig.get("speed"), rig.get("jump")], ["9", "3"]);
    rig.keys("down");
    rig.click("Mercy");
    assert!(!rig.text().contains("Spare lives"));
}

#[test]
fn a_search_finds_rules_and_fields_by_label_name_or_help() {
    for (words, found, left_out) in [
        ("running", "Running speed", "Jump"),
        ("PIXELS", "Running speed", "God"),
        ("lives", "Spare", "Hero"),
    ] {
        let mut rig = Rig::on(hero_desk());
        rig.keys("tab up enter");
        rig.type_in(words);
        rig.sees(found);
        assert!(!rig.text().contains(left_out), "{}", rig.text());
        rig.keys("enter escape");
        rig.sees(left_out);
        assert_eq!(rig.shell.place(), Place::Rules);
    }
}

#[test]
fn undo_takes_back_a_whole_adjustment_and_outlasts_the_panel() {
    let mut rig = Rig::probe();
    rig.keys("tab down right right down down enter tab tab backspace");
    assert_eq!([rig.get("speed"), rig.get("wrap")], ["3", "false"]);
    rig.pad(0, &[PadButton::Select]);
    assert_eq!(rig.get("speed"), "1");
}

#[test]
fn a_hidden_rule_shows_only_with_the_tools() {
    let desk = hero_desk();
    let source = desk.cart("carts/probe");
    let mut rig =
        Rig::start(desk, Start::Game { source, options: Box::default(), has_launcher: false });
    rig.keys("tab");
    rig.sees("Running speed");
    assert!(!rig.text().contains("God"));
}

#[test]
fn a_finger_scrolls_a_long_list_and_changes_nothing() {
    let mut rig = Rig::shipped(MemoryDesk::default(), "tetris");
    rig.keys("tab");
    let (x, y) = rig.find("Height");
    rig.drag((x, y), (x + 1, y - 70));
    rig.sees("Handling");
    assert!(rig.shell.game().unwrap().rules().unwrap().choice().overrides.is_empty());
}
