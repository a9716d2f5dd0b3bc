-- The campaign: what each thing on a board does, and every board played to a win.

local board = require("logic.board")
local campaign = require("modes.campaign")
local expect = require("tests.support.expect")
local game = require("logic.game")
local map = require("logic.map")
local pilot = require("tests.support.pilot")
local tap = require("tests.support.tap")
local worlds = require("boards.worlds")

local function start(text, design)
  design = design or {}
  design.map = text
  local now = campaign.new(rules, design)
  return now, now.snakes[1]
end

local function walk(now, steps)
  local last = now.steps + steps
  while now.steps < last and now.state == "playing" do
    game.update(now, rules)
  end
end

local function each_board(visit)
  for _, world in ipairs(worlds) do
    for _, design in ipairs(world.boards) do
      visit(design)
    end
  end
end

test("every board is won with three stars by the buttons, and the stars are saved", function()
  tap("down a")
  local count = 0
  each_board(function(design)
    expect(tap("a").board, design.name)
    pilot.play(pilot.plan(design))
    console.step(60)
    count = count + 1
    expect(console.inspect().state, "won")
    expect(console.inspect().stars, 3 * count)
  end)
  assert(console.read("cart.toml"):find("total = " .. 3 * count), "cart.toml has another total")
  console.restart()
  expect(console.inspect().stars, 3 * count)
end)

test("no map has a pocket or a dead end, and all have Chinese", function()
  local chinese = console.read("lang/zh.toml")
  each_board(function(design)
    local read = map.read(design.map)
    local on = map.build(read, design.wraps == true)
    local portals = #map.find(read, "@") + #map.find(read, "&") + #map.find(read, "%")
    expect(#on.free + #map.find(read, "#") + portals, on.width * on.height)
    for _, number in ipairs(on.free) do
      local cell, exits = { x = (number - 1) % on.width + 1, y = (number - 1) // on.width + 1 }, 0
      for heading = 1, 4 do
        if board.is_free(on, board.step(on, cell, heading)) then exits = exits + 1 end
      end
      assert(exits >= 2, ("%s has a dead end at %d,%d"):format(design.name, cell.x, cell.y))
    end
    assert(chinese:find(design.name, 1, true) and chinese:find(design.hint, 1, true), design.name)
  end)
end)

test("a wave waits for the one before, and each food adds the board's growth", function()
  local now, one = start("..>21.....", { grow = 3 })
  walk(now, 1)
  expect(now.left, 2)
  walk(now, 4)
  expect(now.left, 1)
  expect(#one.body, 6)
end)

test("food that is walled in is left out", function()
  local now = start("..>1#1")
  expect(now.total, 1)
  walk(now, 1)
  expect(now.state, "won")
end)

test("a portal leads out beyond its twin", function()
  local now, one = start("..>@#.... ....#.@.1")
  walk(now, 1)
  expect(one.body[1].x .. "," .. one.body[1].y, "8,2")
end)

test("a door opens only to the last of its own keys", function()
  for text, state in pairs({ ["..>aaA1"] = "won", ["a.>.aA1"] = "over", ["..>bA1a"] = "over" }) do
    local now = start(text)
    walk(now, 4)
    expect(now.state, state)
  end
end)

test("a burr moves every second step, kills a head and turns back at a body", function()
  local now = start("....|... ..>....1")
  walk(now, 2)
  expect(now.state, "over")

  now = start("...|.... ..>....1")
  walk(now, 2)
  expect(now.state, "playing")
  expect(now.burrs[1].y, 1)
  expect(now.burrs[1].heading, 4)
end)

test("a timed wave comes back whole", function()
  local now = start("..>1.....1", { melt = 4 })
  walk(now, 3)
  expect(now.left, 1)
  walk(now, 1)
  expect(now.left, 2)
end)

test("the golden apple comes at half way and stays for its steps", function()
  for gap, gold in pairs({ [rules.gold_steps - 1] = "eaten", [rules.gold_steps] = "missed" }) do
    local now = start("..>1" .. ("."):rep(gap) .. "*2")
    walk(now, 99)
    expect(now.gold, gold)
  end
end)

test("two boards are open at first", function()
  expect(tap("down a right right a").state, "title")
  expect(tap("left a").board, worlds[1].boards[2].name)
end)

test("a run with changed rules earns one star", function()
  console.restart({ rules = { gold_steps = 99 } })
  tap("down a a")
  pilot.play(pilot.plan(worlds[1].boards[1]))
  expect(console.inspect().stars, 1)
end)

test("a saved map changes the board under the same snake", function()
  tap("down a a")
  pilot.play({ 1, 1, 1, 1 })
  local text = console.read("boards/garden.lua")
  assert(console.edit("boards/garden.lua", (text:gsub(">%.%.%.1%.%.%.2%.", ">...1..2#.", 1))))
  console.step()
  local now = console.inspect()
  assert(now.steps >= 4 and #now.body == 4)
  expect(now.food.x, 12)
  console.step(30)
  expect(console.inspect().state, "over")
  expect(console.inspect().body[1].x, 12)
end)
