//! Which games are kept, and what a continued game is told of the world outside it.

use cartwheel_runtime::game::Opening;
use cartwheel_runtime::platform::Storage;
use cartwheel_tests::step;

use crate::computer::{Computer, GAMES, frame, get, play};

const SHOP: &str = r#"
function _init() save.write("starts", (save.read("starts") or 0) + 1) end
function _update() if sys.frame() == 150 then save.write("sword", true) scores.submit(5) end end
function _inspect()
  return { starts = save.read("starts"), sword = save.read("sword"), marked = scores.marked(), scores = #scores.top() }
end
"#;

#[test]
fn five_games_are_kept_and_the_longest_goes_last() {
    let computer = Computer::with_code(SHOP);
    for length in [20, 900, 30, 40, 50, 60, 70, 80] {
        computer.played(length);
    }
    assert_eq!(computer.lengths(), [80, 70, 60, 50, 900]);
    computer.played(1000);
    computer.played(90);
    assert_eq!(computer.lengths(), [90, 1000, 80, 70, 60]);
    assert_eq!(computer.storage.list(GAMES).len(), 5 * ["game", "summary", "cache"].len());
}

#[test]
fn a_game_in_which_nothing_was_pressed_takes_no_place_from_one_that_was_played() {
    let computer = Computer::with_code(SHOP);
    for length in [10, 20, 30, 40, 50] {
        computer.played(length);
    }
    let mut game = computer.new_game();
    for length in [500, 600, 700] {
        game.restart();
        step(&mut game, length);
    }
    game.close();
    assert_eq!(computer.lengths(), [50, 40, 30, 20, 10, 700]);
    assert_eq!(frame(&computer.continued()), 50);
}

#[test]
fn a_restart_and_a_long_rewind_each_leave_a_game_and_a_short_rewind_does_not() {
    let computer = Computer::with_code(SHOP);
    let mut game = computer.new_game();
    play(&mut game, 333);
    game.restart();
    play(&mut game, 1010);
    game.rewind(200);
    play(&mut game, 205);
    game.rewind(615);
    play(&mut game, 5);
    game.close();
    assert_eq!(computer.lengths(), [405, 1015, 333]);
}

#[test]
fn short_rewinds_that_add_up_leave_a_game() {
    let computer = Computer::with_code(SHOP);
    let mut game = computer.new_game();
    play(&mut game, 1000);
    for _ in 0..3 {
        game.rewind(121);
        play(&mut game, 1);
    }
    game.close();
    assert_eq!(computer.lengths(), [640, 760]);
}

#[test]
fn a_continued_game_is_clean_and_sees_the_newest_data_and_its_past_is_not_saved_again() {
    let computer = Computer::with_code(SHOP);
    computer.played(100);
    computer.played(200);
    computer.storage.remove(&format!("{GAMES}/{}", computer.storage.list(GAMES)[0])).unwrap();
    let older = computer.open(Opening::Ask).earlier_games().remove(1).name;

    let mut game = computer.open(Opening::Continue(Some(older)));
    assert_eq!(frame(&game), 100);
    let seen = ["starts", "sword", "marked", "scores"].map(|field| get(&mut game, field));
    assert_eq!(seen, ["2", "true", "false", "1"]);
    play(&mut game, 1);
    game.close();
    assert_eq!(computer.lengths(), [101, 200]);
    assert_eq!(get(&mut computer.new_game(), "starts"), "3");
}

#[test]
fn a_marked_game_stays_marked() {
    let computer = Computer::with_code(SHOP);
    let mut game = computer.new_game();
    play(&mut game, 100);
    game.rewind(10);
    play(&mut game, 2000);
    game.close();
    assert_eq!(get(&mut computer.continued(), "marked"), "true");
}
