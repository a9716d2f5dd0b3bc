use std::collections::BTreeSet;

use crate::{printed, table};

const MODULES: &str = r#"local board, solver = require("logic.board"), require("logic.solver")"#;

/// What `expression` gives for each published layout, whose position is `key`.
fn for_each_layout(rows: &[Vec<String>], expression: &str) -> Vec<String> {
    let line = |row: &Vec<String>| {
        format!("key = solver.key(board.parse('{}')) print({expression})\n", row[2])
    };
    printed("klotski", &format!("{MODULES}\n{}", rows.iter().map(line).collect::<String>()))
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn the_solver_reproduces_every_count_and_proves_the_unsolvable_layout_so() {
    let rows = table("klotski/classic_layouts.tsv");
    let expected: Vec<_> =
        rows.iter().map(|row| if row[1] == "0" { "none" } else { row[1].as_str() }).collect();
    assert!(expected.contains(&"none"));
    let moves = "(function(moves) return moves and #moves or 'none' end)(solver.solve(key))";
    assert_eq!(for_each_layout(&rows, moves), expected);
}

#[test]
#[ignore = "needs CARTWHEEL_TEST_DATA"]
fn the_shipped_layouts_are_the_solvable_published_ones() {
    let mut rows = table("klotski/classic_layouts.tsv");
    rows.retain(|row| row[1] != "0");
    let list = "for _, layout in ipairs(require('logic.layouts')) do
        print(solver.key(board.parse(layout.board)))
    end";
    assert_eq!(
        BTreeSet::from_iter(printed("klotski", &format!("{MODULES}\n{list}"))),
        BTreeSet::from_iter(for_each_layout(&rows, "key"))
    );
}
