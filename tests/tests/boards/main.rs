//! The Lua board games against public data, and at greater length than their own tests go.

mod klotski;
mod reversi;
mod rules;
mod sliding_puzzle;

use cartwheel_tests::{Desk, Ran, repository, test_data};

/// The rows of a table in the public test data, without its heading.
fn table(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(test_data(path)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

/// The lines that a script prints when it is run on a shipped cart.
fn printed(cart: &str, script: &str) -> Vec<String> {
    Desk::new().script(cart, script).ok().out.lines().map(str::to_owned).collect()
}

#[test]
fn the_board_game_modules_pass_their_own_tests() {
    let cart = repository("tests/carts/modules-board");
    Ran::of(Desk::new().command(&["test"]).arg(cart)).ok();
}
