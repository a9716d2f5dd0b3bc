//! Looking at the state.

use super::*;

/// The text to the right of a label, on its row.
#[track_caller]
fn beside(rig: &Rig, label: &str) -> Vec<String> {
    let (x, y) = rig.find(label);
    let on_row = rig.shell.text().iter().filter(|(_, at)| at.1 == y && at.0 > x + 256);
    on_row.map(|(text, _)| text.clone()).collect()
}

#[test]
fn it_shows_globals_locals_and_modules_and_not_the_consoles_own() {
    let main = "local bats = require 'bats' local lives = 3 title = 'Cave' function _update() end";
    let bats = "local count = 7 return { speed = 1.5 }";
    let files = [("main.lua", main.as_bytes()), ("bats.lua", bats.as_bytes())];
    let mut rig = Rig::open("Inspect", &files);
    assert_eq!(beside(&rig, "lives"), ["3"]);
    assert_eq!(beside(&rig, "title"), ["\"Cave\""]);
    assert_eq!(beside(&rig, "bats"), ["1", "{speed=1.5}"]);
    for name in ["gfx", "math", "package", "require", "_G", "rules", "count"] {
        assert!(!rig.text().contains(name), "{name} in {}", rig.text());
    }
    rig.click("bats.lua");
    assert_eq!(beside(&rig, "count"), ["7"]);
    rig.click("return");
    assert_eq!(beside(&rig, "speed"), ["1.5"]);
}

#[test]
fn an_open_table_follows_the_game_even_when_it_is_replaced() {
    let mut rig = open("hero = { x = 0 } function _update() hero = { x = sys.frame() } end");
    rig.click("hero");
    rig.click("Hold the game still");
    assert_eq!(beside(&rig, "x"), [(session(&rig).frame() - 1).to_string()]);
}

#[test]
fn cycles_and_odd_keys_are_shown() {
    let mut rig =
        open(r#"t = { [1.5] = 1, [true] = 2, ["a b"] = 3, ["\xff"] = 4, [{}] = 5 } t.me = t"#);
    rig.click("t");
    for (label, shown) in
        [("[1.5]", "1"), ("[true]", "2"), ("[\"a b\"]", "3"), (r#"["\xff"]"#, "4")]
    {
        assert_eq!(beside(&rig, label), [shown]);
    }
    assert_eq!(beside(&rig, "me"), ["same as t"]);
    rig.sees("[#");
}

#[test]
fn a_huge_table_is_read_a_page_at_a_time() {
    let mut rig = open("big = {} for i = 1, 200000 do big[i] = -i end");
    rig.sees("1000+");
    rig.click("big");
    rig.click("Next entries");
    assert_eq!(beside(&rig, "[101]"), ["-101"]);
    rig.click("101-200 of 200000");
    rig.answer("150000");
    assert_eq!(beside(&rig, "[150000]"), ["-150000"]);
}

#[test]
fn a_finger_scrolls_the_rows_without_choosing_one() {
    let mut rig = open("for i = 10, 60 do _G['v' .. i] = i end");
    rig.drag(&[(60, 180), (60, 120), (60, 60)]);
    assert!(!rig.text().contains("v19"));
    rig.sees("v20");
    rig.sees("Choose a value");
}

#[test]
fn a_table_at_the_bottom_comes_into_sight_when_it_is_opened() {
    let mut rig = open("for i = 10, 21 do _G['v' .. i] = i end zoo = { ant = 1, yak = 2 }");
    rig.click("zoo");
    assert_eq!(beside(&rig, "yak"), ["2"]);
}

#[test]
fn a_number_is_plotted_until_its_plot_is_closed() {
    let mut rig = open("y = 0 function _update() y = sys.frame() % 50 - 11 end");
    rig.click("y");
    rig.click("Plot");
    rig.tick(120);
    rig.find("38");
    rig.find("-11");
    rig.click("Stop plotting");
    assert!(!rig.text().contains("Stop plotting"));
}

#[test]
fn a_broken_save_leaves_the_tree_and_a_broken_cart_has_none() {
    let mut rig = open("x = 1");
    rig.write("main.lua", b"x = = 2");
    assert_eq!(beside(&rig, "x"), ["1"]);
    open("x = = 1").sees("The cart has not started.");
}

#[test]
fn looking_changes_nothing() {
    // Whatever looking ran, made or drew would show in the picture, which a replay compares.
    let mut rig = open(
        "calls = 0
        local function spy() calls = calls + math.random(9) end
        trap = setmetatable({ n = 1 }, { __index = spy, __pairs = spy, __len = spy, __tostring = spy })
        function _update() trap.n = math.random(100) // 90 end
        function _draw()
          gfx.clear(0)
          gfx.text(calls .. tostring({}) .. collectgarbage('count'), 0, 0, 7)
        end",
    );
    rig.click("trap");
    rig.click("n");
    rig.click("Plot");
    rig.tick(90);
    game(&mut rig).last_change("math.random(2) + trap.n").unwrap();
    rig.click("Pixels");
    rig.drag(&[(-200, 100)]);
    wait_for_search(&mut rig);
    rig.sees("main.lua:6");
    rig.click("Hold the game still");
    rig.tick(90);

    assert_eq!(value(&mut rig, "calls"), Value::Int(0));
    assert!(!session(&rig).machine().marked);
    assert_eq!(session(&rig).edits().count(), 0);
    assert_replay_verifies(&mut rig);
}
