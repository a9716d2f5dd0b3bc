//! A cart that has been edited, broken, renamed or upgraded since its game was kept.

use cartwheel_core::Files;
use cartwheel_runtime::cart::Source;
use cartwheel_runtime::game::Opening;
use cartwheel_tests::Desk;

use crate::computer::{Computer, frame, get, notices, play, used_cache};

#[test]
fn an_edit_since_applies_as_it_would_have_in_play_with_or_without_the_cache() {
    for build in [Some(0), None] {
        let mut computer = Computer::restless();
        computer.source.platform.build = build;
        let mut unbroken = computer.played(1500);
        let code = computer.text("main.lua").replace("STEP = 1", "STEP = 3");
        let late = computer.text("late.lua").replace("+ 3", "+ 4");
        computer.save("main.lua", &code);
        computer.save("late.lua", &late);
        unbroken.poll();

        let mut game = computer.continued();
        assert_eq!(used_cache(&game), build.is_some());
        assert_eq!(notices(&mut game), notices(&mut unbroken));
        for game in [&mut game, &mut unbroken] {
            play(game, 100);
            assert_eq!(get(game, "total"), (1500 + 3 * 100).to_string());
        }
        assert_eq!(game.screen().hash(), unbroken.screen().hash());
    }
}

#[test]
fn a_cart_that_no_longer_loads_goes_on_with_the_code_that_it_had_until_it_is_mended() {
    for (path, text) in [("main.lua", "x ="), ("rules.toml", "width ="), ("cart.toml", "id =")] {
        let computer = Computer::restless();
        computer.save("cart.toml", "id = 'declared'");
        computer.played(100);
        let good = computer.text(path);
        computer.save(path, text);

        let mut game = computer.continued();
        let told = notices(&mut game);
        assert!(told.contains(&format!("{path}:1")) && told.contains("code that it had"), "{told}");
        play(&mut game, 10);
        assert_eq!(get(&mut game, "total"), "110");
        computer.save(path, &good);
        game.poll();
        assert_eq!((game.load_error(), frame(&game)), (None, 110));
    }
}

#[test]
fn an_upgraded_cart_goes_on_in_its_old_version_until_a_restart() {
    let version = |number| {
        let code =
            format!("function _draw() end function _inspect() return {{ version = {number} }} end");
        Files::from_iter([("main.lua", code.as_bytes())])
    };
    let mut computer = Computer::with_code("");
    let built_in = |files| Source {
        is_built_in: true,
        ..Source::memory(&computer.source.platform, "cart", files)
    };
    let [first, second] = [1, 2].map(version).map(built_in);
    computer.source = first;
    computer.played(100);
    let is_upgraded = |computer: &Computer| {
        let game = computer.open(Opening::Ask);
        game.is_upgraded_since(game.offered_game().unwrap())
    };
    assert!(!is_upgraded(&computer));

    computer.source = second;
    assert!(is_upgraded(&computer));
    let mut game = computer.continued();
    assert!(notices(&mut game).contains("the version that it began in"));
    play(&mut game, 100);
    game.keep_now();
    assert!(is_upgraded(&computer));
    assert_eq!(get(&mut game, "version"), "1");
    game.restart();
    assert_eq!(get(&mut game, "version"), "2");
}

#[test]
fn a_game_follows_a_lone_file_that_is_renamed_and_a_folder_that_is_replaced() {
    let code = "local n = 0 function _update() n = n + 1 print(n) end";
    let desk = Desk::with(&[("old.lua", code), ("cart/main.lua", code)]);
    let next =
        |cart: &str| desk.run(&format!("run {cart} --headless --continue --frames 1")).ok().out;
    assert_eq!([next("old.lua"), next("./cart")], ["1\n", "1\n"]);

    std::fs::rename(desk.path("old.lua"), desk.path("new.lua")).unwrap();
    assert_eq!([next("new.lua"), next("new.lua")], ["2\n", "3\n"]);

    std::fs::create_dir(desk.path("away")).unwrap();
    std::fs::rename(desk.path("cart"), desk.path("away/cart")).unwrap();
    desk.write("cart/main.lua", code.replace("n + 1", "n + 10"));
    assert_eq!(next("./cart"), "11\n");
}
