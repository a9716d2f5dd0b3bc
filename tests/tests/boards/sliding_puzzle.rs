use crate::printed;

/// Prints, for each size, how many shuffles the hints solved. No hint may take over 3 seconds.
const FOLLOW_HINTS: &str = r#"
local game, tiles = require("logic.game"), require("logic.tiles")
math.randomseed(9)
for size = 3, 5 do
  local solved = 0
  for _ = 1, SHUFFLES do
    local now = game.new(size)
    while now.state == "playing" and now.position.moves < 1000 do
      game.ask(now)
      for _ = 1, now.hint and 0 or 180 do game.update(now, 0) end
      assert(game.slide(now, now.hint, true) > 0)
    end
    local is_solved = table.concat(now.position.list, " ") == table.concat(tiles.solved(size), " ")
    if is_solved then solved = solved + 1 end
  end
  print(solved)
end
"#;

fn hints_solve(shuffles: &str) {
    let script = FOLLOW_HINTS.replace("SHUFFLES", shuffles);
    assert_eq!(printed("sliding-puzzle", &script), [shuffles; 3]);
}

#[test]
#[ignore = "takes about 20 seconds"]
fn hints_solve_200_shuffles_of_each_size() {
    hints_solve("200");
}

#[test]
#[ignore = "takes about 15 minutes"]
fn slow_hints_solve_10_000_shuffles_of_each_size() {
    hints_solve("10000");
}
