//! Changing values, by hand and from a script.

use super::*;

fn change(rig: &mut Rig, label: &str, typed: &str) {
    rig.click(label);
    rig.click("Change");
    rig.answer(typed);
}

#[test]
fn a_change_shows_in_the_game_and_is_part_of_its_history() {
    let mut rig = open("local ink = 0 function _draw() gfx.clear(ink) end");
    let before = rig.game_rgb(9, 9);
    change(&mut rig, "ink", "3 + 4");
    assert_ne!(rig.game_rgb(9, 9), before);
    assert!(session(&rig).machine().marked);

    rig.click("Undo (Ctrl+Z)");
    assert_eq!(rig.game_rgb(9, 9), before);
    rig.shortcut("y");
    assert_eq!(value(&mut rig, "ink"), Value::Int(7));
    assert_eq!(session(&rig).edits().count(), 3);
    assert_replay_verifies(&mut rig);
}

#[test]
fn a_change_shows_while_the_game_is_held_still() {
    let mut rig = open("ink = 0 function _draw() gfx.clear(ink) end");
    rig.click("Hold the game still");
    let before = rig.game_rgb(9, 9);
    change(&mut rig, "ink", "7");
    assert_ne!(rig.game_rgb(9, 9), before);
}

#[test]
fn each_kind_of_value_is_changed_and_undone_exactly() {
    let start = r#"{ ["end"] = 0.2, on = false, name = "a\n\xff\0\\", word = "hi" }"#;
    let mut rig = open(&format!("t = {start}"));
    rig.click("t");
    rig.click("end");
    rig.click("Increase");
    rig.click("on");
    rig.click("Change");
    change(&mut rig, "name", "nil");
    change(&mut rig, "word", "say \"no\"");
    let changed = value(&mut rig, r#"{ ["end"] = 0.3, on = true, word = 'say "no"' }"#);
    assert_eq!(value(&mut rig, "t"), changed);
    for _ in 0..4 {
        rig.shortcut("z");
    }
    assert_eq!(value(&mut rig, "t"), value(&mut rig, start));
}

#[test]
fn a_mistake_is_refused_and_the_question_stays() {
    let mut rig = open("speed = 1");
    change(&mut rig, "speed", "fast");
    rig.sees("That has no value");
    rig.answer(" +");
    rig.sees("unexpected symbol");
    rig.key("escape");
    assert_eq!(value(&mut rig, "speed"), Value::Int(1));
    assert!(!session(&rig).machine().marked);
}

#[test]
fn of_two_variables_with_one_name_the_chosen_one_is_changed() {
    let main = "require 'bat' M = 5 local M = 2 function _update() end";
    let bat = "local M = { speed = 3 } return M";
    let files = [("main.lua", main.as_bytes()), ("bat.lua", bat.as_bytes())];
    let mut rig = Rig::open("Inspect", &files);
    change(&mut rig, "5", "10");
    rig.click("bat.lua");
    rig.click("M");
    change(&mut rig, "speed", "30");
    let values = game(&mut rig).evaluate("_G.M, M, require('bat').speed").unwrap();
    assert_eq!(values, [10, 2, 30].map(Value::Int));
}

#[test]
fn evaluating_gives_copies_and_is_kept_only_at_the_head() {
    let mut rig = open("local n = 0 function _update() n = n + 1 end");
    run_to(&mut rig, 50);
    let values = game(&mut rig).evaluate("n, nil, { 'a' }").unwrap();
    assert_eq!(values, [Value::Int(50), Value::Nil, Value::List(vec![Value::Text("a".into())])]);
    assert_eq!(game(&mut rig).evaluate("n = 100 print('once')").unwrap(), []);
    assert_eq!(game(&mut rig).take_prints(), ["once"]);
    assert!(game(&mut rig).evaluate("n = 0 error('no')").is_err());
    run_to(&mut rig, 60);

    game(&mut rig).rewind(5);
    assert_eq!(game(&mut rig).evaluate("n = n + 1000 return n").unwrap(), [Value::Int(1105)]);
    assert_eq!(value(&mut rig, "n"), Value::Int(105));
    assert_eq!(session(&rig).head(), 60);
    assert_replay_verifies(&mut rig);
}

#[test]
fn evaluating_names_what_is_not_plain_data() {
    let mut rig = open("t = { n = 1, f = function() end } t.me = t");
    let copy = value(&mut rig, "t");
    assert_eq!(*copy.field("n"), Value::Int(1));
    assert!(copy.field("f").as_str().unwrap().starts_with("function #"));
    assert!(copy.field("me").as_str().unwrap().starts_with("table #"));
}

#[test]
fn after_a_fault_evaluating_sees_the_failing_functions_locals() {
    let mut rig = open("function _update() local n = sys.frame() assert(n < 30) end");
    rig.tick(40);
    assert_eq!(game(&mut rig).evaluate("n").unwrap(), [Value::Int(30)]);
}
