//! Kills at random moments, in a cart with coroutines, closures and live edits.

use std::time::Duration;

use cartwheel_core::Random;
use cartwheel_runtime::game::{Game, Options};
use cartwheel_sdk::Value;
use cartwheel_tests::{Desk, cart_at, repository};

use crate::computer::{Computer, frame, input_at, used_cache};

const KILLS: usize = 200;

/// Runs one frame, after whatever the author does at that frame. Doing that twice changes nothing.
fn step(game: &mut Game, computer: &Computer, code: &str) -> (u64, u64) {
    let now = frame(game);
    let edited = code.replace("STEP = 1", &format!("STEP = {}", 1 + now / 700));
    if now.is_multiple_of(700) {
        game.edit("main.lua", edited.as_bytes()).unwrap();
    }
    if now % 900 == 450 {
        game.set_rule("width", Value::Int(now as i64)).unwrap();
    }
    let sound = game.step(&input_at(now)).unwrap().mix(1.0, 1.0);
    // The disk has the edit only once the kept game must have it, so that it comes at the same frame.
    if now.is_multiple_of(700) {
        game.keep_now();
        computer.save("main.lua", &edited);
    }
    (game.screen().hash(), cartwheel_core::common::digest(sound))
}

#[test]
fn each_kill_loses_two_seconds_at_most_and_the_frames_after_it_are_those_of_a_game_never_killed() {
    let computer = Computer::restless();
    let code = computer.text("main.lua");
    let elsewhere = Computer::restless();
    let options = Options { seed: Some(1), ..Options::default() };
    let mut unbroken = Game::open(elsewhere.source.clone(), options).unwrap();
    let mut expected = Vec::new();

    let mut random = Random::new(1);
    let mut killed_at = 0;
    let mut from_cache = 0;
    for _ in 0..KILLS {
        let mut game = computer.continued();
        assert!((killed_at.max(120) - 120..=killed_at).contains(&frame(&game)));
        from_cache += usize::from(used_cache(&game));
        for _ in 0..random.between(1, 200) {
            let now = frame(&game) as usize;
            if now == expected.len() {
                expected.push(step(&mut unbroken, &elsewhere, &code));
            }
            assert_eq!(step(&mut game, &computer, &code), expected[now], "frame {now}");
        }
        killed_at = frame(&game);
    }
    assert!(killed_at > 10_000 && from_cache > KILLS * 9 / 10, "{killed_at} {from_cache}");
    assert_eq!(computer.lengths().len(), 1);
}

/// Each process has its memory and code at other addresses, and a kill may come in the middle of a write.
#[test]
fn a_game_that_many_killed_processes_played_is_one_that_a_single_process_repeats() {
    let desk = Desk::new();
    for (path, bytes) in cart_at(repository("tests/carts/restless")).read().unwrap().iter() {
        desk.write(&format!("cart/{path}"), bytes);
    }
    let script = r#"
        print("from " .. console.frame())
        local code = console.read("main.lua")
        for round = 1, 30 do
          console.tap("a")
          if round % 9 == 0 then assert(console.edit("main.lua", (code:gsub("STEP = 1", "STEP = " .. round)))) end
          if round % 7 == 0 then console.rewind(30) end
          console.step(20)
        end
        while true do end"#;
    desk.write("play.lua", script);
    let mut random = Random::new(1);
    for _ in 0..KILLS {
        let console = desk.start("run ./cart --headless --continue --script play.lua");
        console.prints("from ");
        std::thread::sleep(Duration::from_millis(random.between(0, 130) as u64));
        let errors = console.err();
        assert!(errors.iter().all(|line| line.contains("reloaded")), "{errors:?}");
    }

    desk.write(
        "end.lua",
        "local last = console.frame() console.rewind(1e9) print(last, console.frame())",
    );
    let ran =
        desk.run("run ./cart --headless --continue --script end.lua --record all.replay").ok();
    let numbers: Vec<u64> = ran.out.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(numbers[1] > 0 && numbers[0] - numbers[1] < 36_000, "it has no cache: {numbers:?}");
    desk.run("replay all.replay --headless").fails(0, &format!("all {} frames match", numbers[0]));
}
