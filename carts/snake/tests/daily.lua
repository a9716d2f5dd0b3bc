-- The daily game is the same for everybody.

local computer = require("logic.computer")
local daily = require("modes.daily")
local expect = require("tests.support.expect")
local game = require("logic.game")
local map = require("logic.map")
local snake = require("logic.snake")
local tap = require("tests.support.tap")

-- The first foods of a day, eaten by a snake that first wastes some steps going round in a square.
local function foods_of(day, detour)
  math.randomseed(day)
  local now, spots = daily.new(rules), {}
  local one = now.snakes[1]
  while now.eaten < 6 do
    assert(now.state == "playing" and now.steps < 900)
    spots[now.eaten + 1] = now.foods[1].x .. "," .. now.foods[1].y
    -- Like a player, the hard computer draws no random numbers.
    local steps, heading = now.steps, computer.choose(now, one, "hard")
    snake.turn(one, steps < detour and one.body[1].heading % 4 + 1 or heading)
    repeat
      game.update(now, rules)
    until now.steps > steps or now.state ~= "playing"
  end
  return table.concat(spots, " ")
end

test("the foods are the same whichever way the player goes, and differ by day", function()
  expect(foods_of(1, 0), foods_of(1, 8))
  assert(foods_of(1, 0) ~= foods_of(2, 0))
end)

test("no day's board walls any cell in", function()
  for day = 1, 200 do
    math.randomseed(day)
    local now, walls = daily.new(rules), 0
    for _ in pairs(now.board.walls) do
      walls = walls + 1
    end
    expect(walls, #map.find(now.map, "#"))
  end
end)

test("every try in a day starts alike", function()
  console.restart({ daily = 7 })
  console.step(33)
  local first = tap("a")
  expect(first.mode, "daily")
  console.step(100)
  console.menu(1)
  local again = console.inspect()
  expect(again.steps, 0)
  expect(again.food.x .. "," .. again.food.y, first.food.x .. "," .. first.food.y)
end)
