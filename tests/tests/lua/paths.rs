//! `cartwheel.path`, whose searches are native, and modules under an edit.

use cartwheel_tests::{Desk, game, step};

/// Checks both searches on random grids against costs that are lowered until none can be.
const COMPARE: &str = r#"
local path = require("cartwheel.path")

local function step_cost(grid, column, row, across, down)
  local function cost(c, r) return c >= 1 and c <= grid.width and grid.costs[(r - 1) * grid.width + c] end
  local price = cost(column + across, row + down)
  if across == 0 or down == 0 then return price end
  return grid.diagonal and cost(column + across, row) and cost(column, row + down) and price and price * math.sqrt(2)
end

local ways = 0
function _update()
  local grid = path.grid(9, 7, function() return math.random() < 0.3 end, { diagonal = sys.frame() % 2 == 0 })
  for _ = 1, 12 do path.set(grid, math.random(9), math.random(7), 1 + math.random() * 4) end
  local goal = { column = math.random(9), row = math.random(7) }
  path.set(grid, goal.column, goal.row, 1)
  local best = { [goal.column + goal.row * 99] = 0 }
  for _ = 1, 40 do for column = 1, 9 do for row = 1, 7 do for across = -1, 1 do for down = -1, 1 do
    local price, rest = step_cost(grid, column, row, across, down), best[column + across + (row + down) * 99]
    if price and rest then best[column + row * 99] = math.min(best[column + row * 99] or 1e9, price + rest) end
  end end end end end

  local field = path.field(grid, { goal })
  for column = 1, 9 do for row = 1, 7 do
    local wanted = best[column + row * 99]
    local cells, cost = path.find(grid, column, row, goal.column, goal.row)
    local across, down = path.step(field, column, row)
    if wanted then
      local c, r, sum = column, row, 0
      for _, cell in ipairs(cells) do
        sum = sum + step_cost(grid, c, r, cell.column - c, cell.row - r)
        c, r = cell.column, cell.row
      end
      assert(c == goal.column and r == goal.row)
      local first = wanted == 0 and 0 or step_cost(grid, column, row, across, down)
      local by_step = first + best[column + across + (row + down) * 99]
      for _, found in ipairs({ sum, cost, by_step, (path.distance(field, column, row)) }) do
        assert(math.abs(found - wanted) < 1e-9)
      end
      ways = ways + 1
    else
      assert(not cells and not path.distance(field, column, row) and across == 0 and down == 0)
    end
  end end
end
function _inspect() return ways end
"#;

#[test]
fn both_searches_find_the_cheapest_ways() {
    let mut game = game(&[("main.lua", COMPARE)]);
    step(&mut game, 40);
    assert!(game.inspect().unwrap().as_i64().unwrap() > 1000);
}

#[test]
fn bad_input_is_refused_at_the_carts_line_and_cells_outside_have_no_way() {
    for (call, said) in [
        ("path.grid(2000, 2000)", "main.lua:2: a grid has 1 to 1048576 whole cells"),
        ("path.grid(2, 2, nil, { diagonals = true })", "main.lua:2: no option \"diagonals\""),
        ("path.set(grid, 1, 1, 0.5)", "main.lua:2: a cost is 1 or more"),
        ("path.find({}, 1, 1, 2, 2)", "main.lua:2: path.find: argument 1 (grid) must be made by"),
        (
            "path.find(grid, 1, 0/0, 2, 2)",
            "main.lua:2: path.find: argument 3 (row) must be a number",
        ),
        ("path.field(grid, { { 1, 2 } })", "main.lua:2: path.field: each goal needs a column"),
        (
            "error(tostring(path.find(grid, 0, 1, 2, 2) or path.find(grid, 1, 1, 2, 9)))",
            "main.lua:2: nil",
        ),
    ] {
        let start = "local path = require('cartwheel.path') local grid = path.grid(3, 3)";
        let mut game = game(&[("main.lua", &format!("{start}\nfunction _update() {call} end"))]);
        game.step(&Default::default());
        let fault = game.fault().unwrap().to_string();
        assert!(fault.starts_with(said), "{fault}");
    }
}

#[test]
fn an_edit_reaches_scheduled_actions_and_waiting_scripts_and_leaves_a_grid_as_play_made_it() {
    let main = r#"
        local path, schedule = require("cartwheel.path"), require("cartwheel.schedule")
        local vector = require("cartwheel.vector")
        local later, grid, at = schedule.new(), path.grid(3, 3), vector.new(1, 1)
        function _update()
          if sys.frame() == 0 then
            path.set(grid, 2, 1, false)
            schedule.after(later, 9, function() print("old", #path.find(grid, 1, 1, 3, 1)) end)
            schedule.script(later, function() schedule.wait(10) print("old", at * 2) end)
          end
          at = at + vector.new(1, 0)
          schedule.update(later)
        end"#;
    let script = r#"console.step(5)
        assert(console.edit("main.lua", (console.read("main.lua"):gsub("old", "new"))))
        assert(#console.stale() == 0)
        console.step(9)"#;
    let out = Desk::with(&[("cart/main.lua", main)]).script("./cart", script).ok().out;
    assert_eq!(out, "new\t4\nnew\t(24, 2)\n");
}
