//! Rewind and loop mode.

use cartwheel_core::Random;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_sdk::{Button, InputFrame, Value};
use cartwheel_testing::check::Monkey;
use cartwheel_tests::{Desk, game, shipped, step};

use crate::{RULES, WALKER, walker};

fn x(game: &mut Game) -> i64 {
    game.inspect().unwrap().field("x").as_i64().unwrap()
}

/// The walker after it has gone right for this many frames.
fn walked(frames: u64) -> Game {
    let mut game = game(&[("main.lua", WALKER), ("rules.toml", RULES)]);
    let mut input = InputFrame::default();
    input.set(Button::Right, 1, true);
    for _ in 0..frames {
        assert!(game.step(&input).is_some());
    }
    game
}

#[test]
fn every_frame_of_every_shipped_game_comes_back_as_it_was() {
    for cart in cartwheel::shipped::carts() {
        let mut game = Game::open(shipped(cart.id), Options::default()).unwrap();
        let mut monkey = Monkey::new(3);
        let mut random = Random::new(3);
        let mut hashes = vec![game.screen().hash()];
        for _ in 0..300 {
            assert!(game.step(&monkey.next_frame(0)).is_some(), "{}: {:?}", cart.id, game.fault());
            hashes.push(game.screen().hash());
        }
        for _ in 0..12 {
            let frame = random.between(0, 300) as usize;
            game.seek(frame as u64);
            assert_eq!(game.screen().hash(), hashes[frame], "{} at {frame}", cart.id);
        }
    }
}

#[test]
fn the_past_has_its_own_code_and_play_resumes_with_the_newest() {
    let script = r#"
        console.hold("right") console.step(10)
        local hash = console.hash()
        console.step(5)
        assert(console.edit("main.lua", (console.read("main.lua"):gsub("%+ rules.speed", "+ 100"))))
        console.step(5)
        assert(console.inspect().x == 525)
        console.rewind(10)
        assert(console.frame() == 10 and console.inspect().x == 20 and console.hash() == hash)
        console.step()
        assert(console.inspect().x == 120)
        console.rewind(1000)
        assert(console.frame() == 0 and console.inspect().x == 10)"#;
    walker().script("walker", script).ok();
}

#[test]
fn rewinding_prints_nothing_again_and_never_undoes_a_save() {
    let cart = "print(save.read('best')) function _update() save.write('best', sys.frame()) print('f') end";
    let desk = Desk::with(&[("cart/main.lua", cart)]);
    assert_eq!(
        desk.script("cart", "console.step(9) console.rewind(5)").ok().out,
        format!("nil\n{}", "f\n".repeat(9))
    );
    assert_eq!(desk.script("cart", "").ok().out, "8\n");
}

#[test]
fn a_frame_that_faults_saves_nothing() {
    let cart = "print(save.read('n')) function _update() save.write('n', sys.frame()) assert(sys.frame() < 3) end";
    let desk = Desk::with(&[("main.lua", cart)]);
    desk.run("run . --headless --frames 9").fails(1, "main.lua:1");
    assert_eq!(desk.run("run . --headless --frames 0").ok().out, "2\n");
}

#[test]
fn a_loop_runs_the_recorded_input_under_each_change_and_leaves_the_game_waiting() {
    let mut game = walked(30);
    let lap = |game: &mut Game| {
        for _ in 0..10 {
            assert!(game.step_loop().is_some());
        }
        x(game)
    };
    game.start_loop(10);
    assert_eq!([lap(&mut game), lap(&mut game)], [40, 40]);
    game.set_rule("speed", Value::Int(3)).unwrap();
    assert_eq!(lap(&mut game), 30 + 10 * 3);
    game.edit("main.lua", WALKER.replace("+ rules.speed", "- rules.speed").as_bytes()).unwrap();
    assert_eq!([lap(&mut game), lap(&mut game)], [0, 0]);
    game.stop_loop();
    assert_eq!((game.session().unwrap().frame(), x(&mut game)), (30, 40));
    step(&mut game, 1);
    assert_eq!(game.rules().unwrap().get("speed"), Some(&Value::Int(3)));
}

#[test]
fn an_edit_shows_while_play_is_frozen_and_the_game_does_not_move() {
    let mut game = walked(5);
    game.edit("main.lua", WALKER.replace("gfx.pixel(", "gfx.clear(3) gfx.pixel(").as_bytes())
        .unwrap();
    game.preview();
    assert_eq!(game.screen().screen().get(0, 0), Some(3));
    assert_eq!((game.session().unwrap().frame(), x(&mut game)), (5, 15));
}

#[test]
fn restarting_with_a_broken_file_starts_the_code_that_was_playing() {
    let mut game = walked(5);
    game.edit("main.lua", b"x = = 1").unwrap_err();
    game.restart();
    step(&mut game, 1);
    assert_eq!((x(&mut game), game.load_error().unwrap().line), (10, Some(1)));
}

#[test]
fn a_saved_test_does_not_mark_the_run_when_the_next_save_brings_it_in() {
    let mut game = walked(1);
    game.edit("tests/a.lua", b"assert(true)").unwrap();
    game.edit("sounds.toml", b"[effects]\nblip = 'c'").unwrap();
    assert!(!game.session().unwrap().machine().marked);
}
