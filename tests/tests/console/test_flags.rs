//! `cartwheel test --only` and `--accept`.

use cartwheel_tests::Desk;

const CART: &str = "function _update() if sys.frame() == 5 then scores.submit(7) end end \
                    function _draw() gfx.clear(1) end";

fn recorded() -> Desk {
    let desk = Desk::with(&[("cart/main.lua", CART)]);
    desk.run("run cart --headless --frames 10 --record cart/tests/run.replay").ok();
    desk
}

#[test]
fn only_runs_the_tests_whose_names_or_files_hold_the_text() {
    let desk = recorded();
    desk.write("cart/tests/moves.lua", "test('jumps high', load('')) test('falls', error)");
    desk.write("cart/tests/plain.lua", "assert(true)");
    let ran = |text| desk.run(&format!("test cart --only {text}")).out;
    assert_eq!(ran("jump"), "ok   tests/moves.lua: jumps high\n1 passed, 0 failed\n");
    assert_eq!(ran("run."), "ok   tests/run.replay\n1 passed, 0 failed\n");
    assert!(ran("moves").ends_with("1 passed, 1 failed\n"));
    desk.run("test cart --only nothing").fails(1, "no test's name contains \"nothing\"");
}

#[test]
fn accept_records_new_pictures_and_leaves_a_replay_of_another_game_alone() {
    let desk = recorded();
    desk.write("cart/colour.lua", "return 2");
    desk.write("cart/main.lua", CART.replace("clear(1)", "clear(require 'colour')"));
    desk.run("test cart").fails(1, "frame 0 differs");
    assert!(desk.run("test cart --accept").ok().out.contains("recorded the pictures of"));
    desk.run("test cart").ok();
    desk.run("replay cart/tests/run.replay --headless").fails(0, "all 10 frames match");

    let accepted = desk.read("cart/tests/run.replay");
    desk.write("cart/main.lua", CART.replace("(7)", "(8)"));
    desk.run("test cart --accept").fails(1, "frame 5 differs");
    assert!(desk.read("cart/tests/run.replay") == accepted);
}
