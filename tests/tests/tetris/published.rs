//! The cart's logic against published tables and rotation cases.

use std::fs;

use cartwheel_tests::{Desk, test_data};
use serde_json::Value;

/// Runs `check`, the body of a Lua function of `case`, on each of `count` cases.
fn check_all(cases: Vec<Value>, count: usize, check: &str) {
    assert_eq!(cases.len(), count);
    let script = format!(
        r#"
        local kicks = require("logic.kicks")
        local levels, piece = require("logic.levels"), require("logic.piece")
        local bench, expect = require("tests.support.bench"), require("tests.support.expect")
        local scoring = require("logic.scoring")
        local TURNS = {{ ["0"] = 0, R = 1, ["2"] = 2, L = 3 }}
        local function check(case) {check} end
        for _, case in ipairs({}) do check(case) print("checked") end"#,
        lua(&Value::Array(cases))
    );
    assert_eq!(Desk::new().script("tetris", &script).ok().out, "checked\n".repeat(count));
}

fn lua(value: &Value) -> String {
    let table = |fields: Vec<String>| format!("{{{}}}", fields.join(","));
    match value {
        Value::Null => "nil".into(),
        Value::Array(items) => table(items.iter().map(lua).collect()),
        Value::Object(map) => table(map.iter().map(|(k, v)| format!("{k}={}", lua(v))).collect()),
        other => other.to_string(),
    }
}

fn read(name: &str) -> String {
    fs::read_to_string(test_data("tetris").join(name)).unwrap()
}

/// The rows under the heading, each as a list of text.
fn rows(name: &str) -> Vec<Value> {
    read(name).lines().skip(1).map(|line| line.split('\t').collect()).collect()
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn every_rotation_case_ends_where_it_should() {
    let lines = read("srs_rotation_vectors.jsonl");
    let cases = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let check = r#"
        local function sorted(cells)
          table.sort(cells, function(a, b) return a[1] * 99 + a[2] < b[1] * 99 + b[2] end)
          return cells
        end
        local played = bench.new():set(table.concat(case.board, " "):gsub("X", "G"), case.piece)
        local falling = played.game.piece
        local function cells()
          local list = {}
          for i, cell in ipairs(piece.cells(falling)) do
            list[i] = { falling.x + cell.x - 1, falling.y + cell.y - 1 }
          end
          return sorted(list)
        end
        falling.turn = TURNS[case.state]
        local is, wanted = cells()[1], sorted(case.before)[1]
        falling.x, falling.y = falling.x + wanted[1] - is[1], falling.y + wanted[2] - is[2]
        expect(cells(), case.before, case.name)
        played:press(case.turn)
        expect(cells(), sorted(case.after or case.before), case.name)
        expect(falling.turn ~= TURNS[case.state], case.after ~= nil, case.name)"#;
    check_all(cases, 63, check);
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn the_kicks_are_those_of_srs() {
    let check = r#"
        local from, to = TURNS[case[2]], TURNS[case[3]]
        for kind in case[1]:gmatch(".") do
          local reached, steps = kicks.for_turn(rules, kind, from, (to - from) % 4 == 1 and 1 or -1)
          expect({ reached, #steps }, { to, 5 })
          for i, step in ipairs(steps) do expect(table.concat(step, ","), case[3 + i]) end
        end"#;
    check_all(rows("srs_kicks.tsv"), 16, check);
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn pieces_fall_at_the_published_speeds() {
    let check = r#"
        local level, rows, seconds = tonumber(case[1]), tonumber(case[2]), tonumber(case[3])
        assert(math.abs(levels.row_seconds(rules, level, false) - seconds) < 1e-6, level)
        local played = bench.under(nil, { start_level = level })
        local falling = played:set("", "T").game.piece
        falling.y = 4990
        local top = falling.y
        played:press("wait", 200)
        assert(math.abs((top - falling.y + falling.fall) / 200 / rows - 1) < 0.0025, level)"#;
    check_all(rows("gravity.tsv"), 19, check);
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn every_action_scores_its_published_points() {
    let check = r#"
        local action, points, eligible = case[1], tonumber(case[2]), case[4] == "1"
        local function earned(level, lines, spin, emptied, clears, difficult)
          local streak = { clears = clears or 0, difficult = difficult or false }
          return scoring.points(scoring.judge(streak, rules, lines, spin, emptied), rules, level)
        end
        local lines = ({ single = 1, double = 2, triple = 3, tetris = 4 })[action:match("%a+$")]
          or tonumber(action:match("%d$"))
        for _, level in ipairs({ 1, 6 }) do
          local wanted = points * (case[3] == "1" and level or 1)
          if action:find("drop") then
            local played = bench.under(nil, { start_level = level })
            played:set("@@@@...... ..........", "I"):press(action:find("soft") and "down" or "drop")
            expect(played.game.score, wanted, action)
          elseif action:find("combo") then
            expect(earned(level, 1, nil, false, 3) - earned(level, 1), 3 * wanted, action)
          elseif action:find("perfect") then
            local after = action:find("b2b") ~= nil
            local plain = earned(level, lines, nil, false, 0, after)
            expect(earned(level, lines, nil, true, 0, after) - plain, wanted, action)
          else
            local spin = action:find("mini") and "mini" or action:find("tspin") and "full" or nil
            expect(earned(level, lines, spin), wanted, action)
            local again = earned(level, lines, spin, false, 0, true)
            expect(again, eligible and wanted * 1.5 or wanted, action)
          end
        end"#;
    check_all(rows("scoring.tsv"), 19, check);
}
