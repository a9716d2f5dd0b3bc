//! The player's choices outlast a `rules.toml` that cannot hold them for a while.

use cartwheel_native::home_at;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_sdk::Value::{self, Int};
use cartwheel_tests::{Desk, cart_at, step};

const RULES: &str = "speed = 1\nwidth = 10\nlives = 3\njump = 2\n\
                     [limits]\nspeed = { max = 9 }\nwidth = { restart = true }\n\
                     [presets.fast]\nspeed = 5\njump = 4\n";

/// The same file as `git stash` might leave it.
const STASHED: [&str; 4] = [
    "speed = 1\nwidth = 10\nlives = 3\njump = 2",
    "lives = 3\njump = 2\n[presets.fast]\njump = 4",
    "speed = 1\nwidth = 10\nlives = 3\njump = 2\n[limits]\nspeed = { max = 6 }\n\
     [presets.fast]\nspeed = 5\njump = 4",
    "lives = 3",
];

fn open(desk: &Desk) -> Game {
    let options = Options { home: home_at(desk.path("home")), ..Options::default() };
    Game::open(cart_at(desk.path("cart")), options).unwrap()
}

/// A cart whose player has chosen a preset and two rules.
fn chosen() -> Desk {
    let desk = Desk::with(&[("cart/main.lua", "function _draw() end"), ("cart/rules.toml", RULES)]);
    let mut game = open(&desk);
    game.set_preset("fast").unwrap();
    game.set_rule("speed", Int(7)).unwrap();
    game.set_rule("width", Int(20)).unwrap();
    desk
}

fn rule(game: &Game, name: &str) -> Option<Value> {
    game.rules().unwrap().get(name).cloned()
}

#[track_caller]
fn assert_chosen(game: &Game, lives: i64) {
    assert_eq!(game.rules().unwrap().choice().preset, "fast");
    let values = ["speed", "width", "jump", "lives"].map(|name| rule(game, name));
    assert_eq!(values, [7, 20, 4, lives].map(|value| Some(Int(value))));
}

#[test]
fn choices_return_with_the_file_whatever_the_player_did_meanwhile() {
    for stashed in STASHED {
        let desk = chosen();
        let mut game = open(&desk);
        game.edit("rules.toml", stashed.as_bytes()).unwrap();
        step(&mut game, 2);
        game.set_rule("lives", Int(9)).unwrap();
        game.eval("sys.set_rule('lives', 8)").unwrap();
        game.edit("rules.toml", RULES.as_bytes()).unwrap();
        assert_chosen(&game, 8);

        game.edit("rules.toml", stashed.as_bytes()).unwrap();
        game.restart();
        drop(game);
        assert_chosen(&open(&desk), 8);
    }
}

#[test]
fn a_launch_without_them_erases_nothing() {
    for stashed in STASHED.map(Some).into_iter().chain([None]) {
        let desk = chosen();
        match stashed {
            Some(stashed) => desk.write("cart/rules.toml", stashed),
            None => std::fs::remove_file(desk.path("cart/rules.toml")).unwrap(),
        }
        let mut game = open(&desk);
        step(&mut game, 2);
        desk.write("cart/rules.toml", RULES);
        game.edit("rules.toml", RULES.as_bytes()).unwrap();
        assert_chosen(&game, 3);
        drop(game);
        assert_chosen(&open(&desk), 3);
    }
}

#[test]
fn a_choice_that_is_set_aside_is_not_in_force_and_survives_a_rewind() {
    let desk = chosen();
    let mut game = open(&desk);
    step(&mut game, 5);
    game.edit("rules.toml", STASHED[2].as_bytes()).unwrap();
    assert_eq!(rule(&game, "speed"), Some(Int(5)));
    step(&mut game, 5);
    game.set_rule("lives", Int(9)).unwrap();
    game.rewind(8);
    step(&mut game, 1);
    game.edit("rules.toml", RULES.as_bytes()).unwrap();
    assert_chosen(&game, 9);
}

#[test]
fn the_players_newer_choice_wins_over_one_that_was_set_aside() {
    let desk = chosen();
    let mut game = open(&desk);
    game.edit("rules.toml", STASHED[2].as_bytes()).unwrap();
    game.set_rule("speed", Int(5)).unwrap();
    game.edit("rules.toml", RULES.as_bytes()).unwrap();
    assert_eq!(rule(&game, "speed"), Some(Int(5)));

    game.edit("rules.toml", STASHED[0].as_bytes()).unwrap();
    game.set_preset("default").unwrap();
    drop(game);
    assert_eq!(rule(&open(&desk), "jump"), Some(Int(2)));
}
