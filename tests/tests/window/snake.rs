//! The console's main job, from the launcher to a rule changed mid-game.

use cartwheel_tests::{Desk, eventually, shipped};

use crate::{Console, display};

/// Added to Snake's `main.lua`, to print each of the snake's steps.
const TRACE: &str = r#"
local draw, last = _draw, nil
function _draw()
  draw()
  local now = _inspect()
  local head = now.state == "playing" and now.body[1]
  local place = head and head.x .. " " .. head.y
  if place and place ~= last then print(sys.frame() .. " " .. place) end
  last = place
end
"#;

/// The frame, column and row of each step, once `enough` says that there are.
fn steps(console: &Console, enough: impl Fn(&[[i64; 3]]) -> bool) -> Vec<[i64; 3]> {
    let numbers =
        |line: &String| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<_>>();
    let so_far =
        || console.process.out().iter().map(|line| numbers(line).try_into().unwrap()).collect();
    let found = eventually(|| Some(so_far()).filter(|steps: &Vec<_>| enough(steps)));
    found.unwrap_or_else(|| panic!("{:?}\n{:?}", so_far(), console.process.err()))
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn snake_is_picked_steered_and_goes_on_at_a_speed_saved_mid_game() {
    // This file makes the folder a checkout, whose `carts/snake` is the built-in game.
    let desk = Desk::with(&[("host/app/Cargo.toml", "")]);
    let files = shipped("snake").read().unwrap();
    for (path, bytes) in files.iter() {
        desk.write(&format!("carts/snake/{path}"), bytes);
    }
    let text = |path| String::from_utf8(files.get(path).unwrap().to_vec()).unwrap();
    desk.write("carts/snake/main.lua", text("main.lua") + TRACE);
    // With no walls the snake outlives any delay of a busy machine.
    let rules = text("rules.toml").replacen("walls = true", "walls = false", 1);
    desk.write("carts/snake/rules.toml", &rules);

    let mut console = Console::open(display(), desk, &[]);
    // The console takes keys from its first picture on.
    eventually(|| console.display.rgb(console.window, 1, 1).filter(|rgb| *rgb != 0)).unwrap();
    console.display.run("xdotool key Return key Return");
    let heading_right = steps(&console, |steps| steps.len() >= 6);
    assert!(heading_right.windows(2).all(|two| two[0][2] == two[1][2]));
    assert!((7..=8).contains(&(heading_right[5][0] - heading_right[4][0])), "130 ms is 7.8 frames");

    console.display.run("xdotool key Down");
    steps(&console, |steps| steps[steps.len() - 1][2] != steps[0][2]);
    console
        .desk
        .write("carts/snake/rules.toml", rules.replacen("step_ms = 130", "step_ms = 400", 1));
    console.process.says("step_ms = 400 (was 130)");
    let before = console.process.out().len();
    let all = steps(&console, |steps| steps.len() >= before + 4);
    assert_eq!(all[before + 3][0] - all[before + 2][0], 24, "400 ms is 24 frames");
    for two in all.windows(2) {
        let moved =
            ((two[1][1] - two[0][1]).rem_euclid(24), (two[1][2] - two[0][2]).rem_euclid(18));
        assert!(
            two[1][0] > two[0][0] && matches!(moved, (1, 0) | (0, 1)),
            "another snake: {two:?}"
        );
    }
    assert_eq!(console.process.interrupt(), Some(0));
}
