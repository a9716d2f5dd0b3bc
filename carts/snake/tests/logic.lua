-- The rules of the game, on boards set up by hand. No screen is involved.

local board = require("logic.board")
local direction = require("logic.direction")
local endless = require("modes.endless")
local expect = require("tests.support.expect")
local game = require("logic.game")
local pace = require("logic.pace")
local snake = require("logic.snake")

local RIGHT, DOWN, LEFT, UP = direction.RIGHT, direction.DOWN, direction.LEFT, direction.UP

-- A step is six frames. The head starts at 5,6, and two heads at 5,4 and 5,8.
local function rules_with(changes)
  local rules = {
    width = 20,
    height = 11,
    walls = true,
    start_length = 3,
    step_ms = 100,
    food_points = 10,
    level_foods = 5,
    speedup_ms = 0,
    fastest_ms = 20,
    grace_ms = 0,
    ready_ms = 0,
    boost = false,
  }
  for name, value in pairs(changes or {}) do
    rules[name] = value
  end
  return rules
end

local function start(changes, players)
  local rules = rules_with(changes)
  local now = endless.new(rules, players or 1)
  now.foods = {}
  game.serve(now, { x = 1, y = 1 })
  return now, rules, now.snakes[1], now.snakes[2]
end

local function run(now, rules, frames)
  for _ = 1, frames do
    game.update(now, rules)
  end
end

local function walk(now, rules, headings)
  for _, heading in ipairs(headings) do
    snake.turn(now.snakes[1], heading)
    run(now, rules, 6)
  end
end

local function cells(who)
  local names = {}
  for i, segment in ipairs(who.body) do
    names[i] = segment.x .. "," .. segment.y
  end
  return table.concat(names, " ")
end

test("a step of 130 ms falls 100 times in 13 seconds", function()
  local now, rules, one = start({ step_ms = 130, walls = false })
  run(now, rules, 779)
  expect(one.body[1].step, 99)
  run(now, rules, 1)
  expect(one.body[1].step, 100)
end)

test("the snake cannot reverse", function()
  local now, rules, one = start()
  walk(now, rules, { LEFT })
  expect(cells(one), "6,6 5,6 4,6")
end)

test("two quick turns both count, one a step", function()
  local now, rules, one = start()
  snake.turn(one, UP)
  snake.turn(one, LEFT)
  run(now, rules, 6)
  expect(cells(one), "5,5 5,6 4,6")
  run(now, rules, 6)
  expect(cells(one), "4,5 5,5 5,6")
end)

test("the cell that the tail is leaving is legal, and the one before it is not", function()
  local now, rules, one = start({ start_length = 4 })
  walk(now, rules, { UP, LEFT, DOWN })
  expect(now.state, "playing")
  expect(cells(one), "4,6 4,5 5,5 5,6")

  now, rules = start({ start_length = 5 })
  walk(now, rules, { UP, LEFT, DOWN })
  expect(now.state, "over")
end)

test("food scores, grows the snake and comes back on a free cell", function()
  local now, rules, one = start({ food_points = 7 })
  now.foods = {}
  game.serve(now, { x = 6, y = 6 })
  run(now, rules, 6)
  expect(cells(one), "6,6 5,6 4,6 3,6")
  expect(one.score, 7)
  assert(board.is_free(now.board, now.foods[1]))
end)

test("food under the tail does not make following it a crash", function()
  local now, rules, one = start({ start_length = 4 })
  walk(now, rules, { UP, LEFT })
  game.serve(now, one.body[4])
  walk(now, rules, { DOWN, DOWN })
  expect(cells(one), "4,7 4,6 4,5 5,5 5,6")
end)

test("the wall ends the game on the step after the last cell", function()
  local now, rules = start()
  run(now, rules, 16 * 6 - 1)
  expect(now.state, "playing")
  run(now, rules, 1)
  expect(now.state, "over")
end)

test("with no walls the snake comes back on the far side", function()
  local now, rules, one = start({ walls = false })
  run(now, rules, 16 * 6)
  expect(cells(one), "1,6 20,6 19,6")
end)

test("100 ms of grace allow a turn six frames late, and not seven", function()
  local now, rules, one = start({ grace_ms = 100 })
  run(now, rules, 16 * 6 + 5)
  snake.turn(one, UP)
  run(now, rules, 1)
  expect(cells(one), "20,5 20,6 19,6")

  now, rules = start({ grace_ms = 100 })
  run(now, rules, 16 * 6 + 6)
  expect(now.state, "over")
end)

test("a turn into a wall can be taken back within the grace", function()
  local now, rules, one = start({ grace_ms = 100 })
  walk(now, rules, { UP, UP, UP, UP, UP, RIGHT, UP })
  snake.turn(one, DOWN)
  run(now, rules, 1)
  expect(cells(one), "6,2 6,1 5,1")
end)

test("a full board is a win", function()
  -- Round the rim of a board two cells high, which passes through every cell.
  local rules = rules_with({ width = 4, height = 2, start_length = 2 })
  local now = endless.new(rules, 1)
  for _ = 1, 100 do
    local head = now.snakes[1].body[1]
    walk(
      now,
      rules,
      { head.y == 1 and (head.x < 4 and RIGHT or DOWN) or head.x > 1 and LEFT or UP }
    )
  end
  expect(now.state, "won")
  expect(#now.snakes[1].body, 8)
  expect(now.snakes[1].score, 60)
  expect(now.foods[1], nil)
end)

test("the last free cell is found at once", function()
  local on = board.new(60, 48, false)
  for y = 1, 48 do
    for x = 1, 60 do
      if x ~= 60 or y ~= 17 then board.take(on, { x = x, y = y }) end
    end
  end
  local cell = board.random_free(on)
  assert(cell and cell.x == 60 and cell.y == 17)
end)

test("levels shorten the step down to the fastest, and then stop", function()
  local rules = rules_with({ step_ms = 400, speedup_ms = 60, fastest_ms = 100 })
  for foods, step_ms in pairs({
    [0] = 400,
    [4] = 400,
    [5] = 340,
    [24] = 160,
    [25] = 100,
    [99] = 100,
  }) do
    expect(pace.step_ms(foods, rules), step_ms)
  end
  expect(pace.level(99, rules), 6)
  rules.step_ms = 40
  expect(pace.step_ms(99, rules), 40)
end)

test("a smaller board moves the snake in, whole, with room to turn", function()
  local now, rules, one = start()
  run(now, rules, 13 * 6)
  rules.width = 10
  run(now, rules, 1)
  expect(cells(one), "7,6 6,6 5,6")
end)

test("two heads that meet in one cell draw", function()
  local now, rules, one, two = start({}, 2)
  snake.turn(one, DOWN)
  snake.turn(two, UP)
  run(now, rules, 12)
  assert(now.state == "over" and one.crashed and two.crashed)
  expect(now.winner, nil)
end)

test("of two players the survivor wins, whatever the score", function()
  local now, rules, one = start({}, 2)
  one.score = 50
  walk(now, rules, { UP, UP, UP, UP })
  expect(now.winner, 2)
end)

test("a rival's tail may be followed, unless the rival eats", function()
  for _, eats in ipairs({ false, true }) do
    local now, rules, one = start({ start_length = 4 }, 2)
    walk(now, rules, { DOWN, DOWN, DOWN })
    if eats then
      now.foods = {}
      game.serve(now, { x = 9, y = 8 })
    end
    run(now, rules, 6)
    expect(one.crashed, eats)
  end
end)

test("the board and the snakes agree through random play and random resizing", function()
  math.randomseed(1)
  for round = 1, 40 do
    local rules = rules_with({ step_ms = 20, grace_ms = 500, walls = false, start_length = 6 })
    local now = endless.new(rules, round % 2 + 1)
    for frame = 1, 300 do
      if frame % 20 == 0 then
        rules.width, rules.height = math.random(8, 12), math.random(8, 12)
      end
      local taken = 0
      for _, each in ipairs(now.snakes) do
        snake.turn(each, math.random(4))
      end
      game.update(now, rules)
      for _, each in ipairs(now.snakes) do
        for _, segment in ipairs(each.body) do
          assert(board.contains(now.board, segment) and not board.is_free(now.board, segment))
          taken = taken + 1
        end
      end
      expect(#now.board.free + taken, now.board.width * now.board.height)
      assert(board.is_free(now.board, now.foods[1]))
    end
  end
end)
