//! The shipped games are made to be changed: each README's recipe works on a running game, and each
//! game's tests outlast a change of its rules.

use cartwheel_tests::Desk;

/// Saves the README's `diff` block into the running game.
const FOLLOW: &str = r#"
    local function follow_recipe()
      local path, lines = console.read("README.md"):match("```diff\n%-%-%- (%S+)\n(.-)```")
      local old, new = "", ""
      for mark, line in lines:gmatch("(.)(.-\n)") do
        old, new = old .. (mark == "+" and "" or line), new .. line
      end
      local text = console.read(path)
      local from, to = assert(text:find("\n" .. old, 1, true))
      assert(console.edit(path, text:sub(1, from) .. new .. text:sub(to + 1)))
    end
    local function tap(buttons)
      for button in buttons:gmatch("%S+") do console.tap(button) end
      return console.inspect()
    end
"#;

fn play(id: &str, flags: &str, script: &str) {
    let desk = Desk::new();
    desk.run(&format!("new cart --from {id}")).ok();
    desk.write("recipe.lua", format!("{FOLLOW}{script}"));
    desk.run(&format!("run ./cart --headless --script recipe.lua {flags}")).ok();
}

#[test]
fn tetris_gains_a_piece() {
    let script = r#"
        local before = tap("a left left left left a")
        follow_recipe()
        assert(table.concat(console.inspect().rows) == table.concat(before.rows))
        for turn = 1, 22 do
          local now = tap(({ "left left left left a", "a", "right right right right a" })[turn % 3 + 1])
          if now.piece and now.piece.kind == "Plus" then
            return assert(#now.piece.cells == 5 and now.pieces == turn + 1)
          end
        end
        error("it was never dealt")
    "#;
    play("tetris", "--set height=24", script);
}

#[test]
fn snake_gains_a_food() {
    let script = r#"
        tap("a")
        follow_recipe()
        for _ = 1, 4000 do
          local before = console.inspect()
          local now = tap(before.body[1].x == before.food.x and "down" or "right")
          if before.food_kind == "plum" and now.score > before.score then
            assert(now.score == before.score + 50)
            return assert(#now.body == math.max(2, #before.body - 2) and now.state == "playing")
          end
        end
        error("no plum was eaten")
    "#;
    play("snake", "--set walls=false", script);
}

#[test]
#[ignore = "runs cargo"]
fn connect_four_gains_a_kind_of_move() {
    // Yellow's three lie along the bottom beside a red disc, which has a fourth yellow on top of it.
    let script = r#"
        tap("a left left left a a right right right right right right right a")
        tap("left left left left left left a right right right right right right a")
        tap("left left left left left a right right right right a left left left a")
        follow_recipe()
        assert(#tap("l").moves == 8, "only a disc of your own can be popped")
        local now = tap("left left left l")
        assert(now.state == "won" and now.winner == 2 and #now.line == 4)
        console.step(40)
        now = tap("b")
        assert(now.state == "playing" and #now.moves == 8)
    "#;
    play("connect-four", "", script);
}

#[test]
fn a_copys_tests_pass_whatever_its_rules_are_changed_to() {
    for (id, from, to) in [
        ("tetris", "\nwidth = 10", "\nwidth = 13"),
        ("tetris", "\n[shapes]", "\n[shapes]\nPlus = '.#. ### .#.'"),
        ("snake", "\nwalls = true", "\nwalls = false"),
    ] {
        let desk = Desk::new();
        desk.run(&format!("new cart --from {id}")).ok();
        let rules = String::from_utf8(desk.read("cart/rules.toml")).unwrap();
        assert!(rules.contains(from));
        desk.write("cart/rules.toml", rules.replacen(from, to, 1));
        desk.run("test ./cart").ok();
    }
}
