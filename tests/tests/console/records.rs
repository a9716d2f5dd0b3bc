//! `save.record` keeps the best number, whatever the order in which numbers reach the disk.

use cartwheel_tests::Desk;

/// Runs Lua in the first frame of a launch, and returns what it printed.
fn launch(desk: &Desk, code: &str) -> String {
    desk.write("cart/main.lua", format!("function _update() {code} end"));
    desk.run("run cart --headless --frames 1").ok().out
}

#[test]
fn only_a_better_number_is_stored_and_the_best_is_returned() {
    let desk = Desk::new();
    let code = "
        print(save.record('high', -5), save.record('high', -7), save.record('high', 2.5))
        local low = { lowest = true }
        print(save.record('low', 9, low), save.record('low', 12, low), save.record('low', 0, low))
        save.record('big', 1 << 60)
        save.record('big', (1 << 60) + 1)";
    assert_eq!(launch(&desk, code), "-5\t-5\t2.5\n9\t9\t0\n");
    let code = "print(save.record('high', 1), save.read('low'), save.read('big') - (1 << 60))";
    assert_eq!(launch(&desk, code), "2.5\t0\t1\n");
}

#[test]
fn writes_and_records_of_one_key_reach_the_disk_in_their_order() {
    for (steps, expected) in [
        (["save.write('k', 1)", "save.record('k', 5)"], "5\n"),
        (["save.write('k', nil)", "save.record('k', 5)"], "5\n"),
        (["save.record('k', 500)", "save.write('k', 1)"], "1\n"),
        (["save.record('k', 500)", "save.write('k', nil)"], "nil\n"),
        (["save.record('k', 500)", "save.record('k', 200, { lowest = true })"], "200\n"),
    ] {
        // In one frame, and then in two.
        for second_frame in [0, 1] {
            let desk = Desk::new();
            launch(&desk, "save.write('k', 100)");
            let [first, second] = steps;
            let cart = format!(
                "function _update()
                   if sys.frame() == 0 then {first} end
                   if sys.frame() == {second_frame} then {second} end
                 end"
            );
            desk.write("cart/main.lua", cart);
            desk.run("run cart --headless --frames 2").ok();
            assert_eq!(launch(&desk, "print(save.read('k'))"), expected, "{steps:?}");
        }
    }
}

#[test]
fn a_second_console_cannot_lower_a_record() {
    let cart = "function _update() print('best ' .. save.record('best', rules.score)) end";
    let desk = Desk::with(&[("cart/main.lua", cart), ("cart/rules.toml", "score = 1")]);
    let mut slow = desk.start("run cart --headless --watch");
    slow.prints("best 1");
    desk.run("run cart --headless --frames 1 --set score=500").ok();
    desk.write("cart/rules.toml", "score = 10");
    desk.write("cart/main.lua", "function _update() save.record('best', 10) print('ten') end");
    slow.prints("ten");
    assert_eq!(slow.interrupt(), Some(0));
    assert_eq!(launch(&desk, "print(save.read('best'))"), "500\n");
}

#[test]
fn mistakes_are_refused_and_change_nothing() {
    for (call, message) in [
        ("'k', 9, { lowset = true }", "did you mean \"lowest\""),
        ("'k', '9'", "argument 2 (value) must be a number"),
        ("'k', 0 / 0", "argument 2 (value) must be a number"),
        ("'k', math.huge", "must be a finite number"),
        ("'name', 9", "the key \"name\" holds text, not a number"),
    ] {
        let desk = Desk::new();
        launch(&desk, "save.write('k', 1) save.write('name', 'Ada')");
        let said = launch(&desk, &format!("print(pcall(save.record, {call}))"));
        assert!(said.starts_with("false") && said.contains(message), "{call}: {said}");
        assert_eq!(launch(&desk, "print(save.read('k'), save.read('name'))"), "1\tAda\n");
    }
}
