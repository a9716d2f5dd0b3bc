//! `--continue` and `--from`.

use cartwheel_tests::{Desk, Ran};

const COUNTER: &str = r#"
local count, presses = 0, 0
function _update()
  count = count + rules.step
  if input.pressed("a") then presses = presses + 1 save.write("owner", rules.owner) end
end
function _inspect() return { count, presses, scores.marked(), save.read("owner") or "nobody" } end
"#;
const SHOW: &str = "print(console.frame(), table.unpack(console.inspect()))";

fn counter() -> Desk {
    let rules = "step = 1\nowner = 'me'\n[limits]\nowner = { preference = true }";
    Desk::with(&[("cart/main.lua", COUNTER), ("cart/rules.toml", rules), ("show.lua", SHOW)])
}

fn show(desk: &Desk, flags: &str) -> String {
    let ran = desk.run(&format!("run ./cart --headless --script show.lua {flags}")).ok();
    ran.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn frames_and_scripts_keep_their_game_only_with_continue_and_a_home() {
    let desk = counter();
    desk.run("run ./cart --headless --frames 500").ok();
    assert_eq!(show(&desk, "--continue"), "0 0 0 false nobody");
    for _ in 0..2 {
        desk.run("run ./cart --headless --frames 70 --continue").ok();
    }
    assert_eq!(show(&desk, "--continue"), "140 140 0 false nobody");
    assert_eq!(show(&desk, ""), "0 0 0 false nobody");

    let mut command = desk.command(&["run", "./cart", "--headless", "--frames", "9", "--continue"]);
    let usual = desk.path("usual");
    Ran::of(command.env_remove("CARTWHEEL_HOME").env("HOME", &usual).env("XDG_DATA_HOME", &usual))
        .ok();
    assert!(!usual.exists());
}

#[test]
fn rules_on_the_command_line_change_the_continued_game_and_are_not_remembered() {
    let desk = counter();
    desk.run("run ./cart --headless --frames 10 --continue").ok();
    desk.run("run ./cart --headless --frames 10 --continue --set step=5").ok();
    assert_eq!(show(&desk, "--continue"), "20 60 0 true nobody");
    assert_eq!(desk.script("./cart", "print(rules.step)").ok().out, "1\n");
}

#[test]
#[cfg(unix)]
fn a_watched_game_is_kept_to_its_last_frame() {
    let desk = Desk::with(&[("cart/main.lua", "function _update() print(sys.frame()) end")]);
    let mut console = desk.start("run ./cart --headless --watch");
    console.prints("20");
    assert_eq!(console.interrupt(), Some(0));
    let next = desk.run("run ./cart --headless --continue --frames 1").ok().out;
    cartwheel_tests::eventually(|| (format!("{}\n", console.out().len()) == next).then_some(()))
        .unwrap();
}

#[test]
fn a_replay_is_taken_over_at_any_frame_marked_and_without_its_save_data() {
    let theirs = counter();
    theirs.write("play.lua", "console.step(10) console.tap('a') console.step(38)");
    theirs.run("run ./cart --headless --script play.lua --set owner=them --record a.replay").ok();
    let desk = counter();
    desk.write("a.replay", theirs.read("a.replay"));
    assert_eq!(show(&desk, "--from a.replay"), "50 50 1 true nobody");
    assert_eq!(show(&desk, "--from a.replay --at 5"), "5 5 0 true nobody");
    assert_eq!(show(&desk, ""), "0 0 0 false nobody");

    // Today's code plays on from the recorded state, and the whole of that is a replay again.
    desk.write("cart/main.lua", COUNTER.replace("+ rules.step", "+ 100"));
    desk.write("show.lua", format!("console.step(2) {SHOW}"));
    assert_eq!(show(&desk, "--from a.replay --record b.replay"), "52 250 1 true nobody");
    desk.run("replay b.replay --headless").fails(0, "all 52 frames match");
}

#[test]
fn a_replay_that_cannot_be_taken_over_is_refused_with_the_cause() {
    let desk = counter();
    desk.run("run ./cart --headless --frames 50 --record a.replay").ok();
    desk.run("run snake --headless --frames 5 --record snake.replay").ok();
    let run = |flags: &str| desk.run(&format!("run ./cart --headless --frames 1 {flags}"));
    run("--from a.replay --at 51")
        .fails(1, "a.replay: it has no frame 51: its frames go from 0 to 50");
    run("--from snake.replay")
        .fails(1, "snake.replay: this is a replay of another cart, \"snake\"");
    run("--from show.lua").fails(1, "show.lua: this is not a Cartwheel replay");
    run("--from none.replay").fails(1, "none.replay: no such file");
    run("--at 5").fails(2, "--from");
    run("--from a.replay --continue").fails(2, "cannot be used with");

    // The replay's own code must not play on with this cart's data.
    desk.write("cart/main.lua", "x =");
    run("--from a.replay").fails(1, "main.lua:1");
}

#[test]
fn no_other_command_touches_a_kept_game() {
    let desk = counter();
    desk.run("run ./cart --headless --frames 70 --continue --record a.replay").ok();
    desk.write(
        "cart/tests/a.lua",
        "test('a', function() console.step(5) assert(console.frame() == 5) end)",
    );
    let commands = [
        "list",
        "check ./cart",
        "test ./cart",
        "replay a.replay --headless --cart ./cart",
        "run ./cart --headless --frames 500",
        "run ./cart --headless --frames 500 --from a.replay",
        "new copy --from ./cart",
        "run ./copy --headless --frames 500 --continue",
        "pack ./cart -o cart.cart",
        "run cart.cart --headless --frames 500 --continue",
        "export ./cart -o game.html",
        "site ./cart -o site",
    ];
    for command in commands {
        desk.run(command).ok();
        assert_eq!(show(&desk, "--continue"), "70 70 0 false nobody", "{command}");
    }
}
