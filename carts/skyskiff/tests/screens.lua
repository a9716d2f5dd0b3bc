-- The title, its pages, and split screens.

local bench = require("tests.support.bench")
local expect = require("tests.support.expect")
local tap = require("tests.support.tap")

test("a or Enter on the title starts a race at once", function()
  expect(console.inspect().state, "title")
  expect(tap("a").state, "playing")
  console.menu(2)
  expect(console.inspect().state, "title")
  console.key("enter")
  expect(console.inspect().state, "playing")
end)

test("each of four players flies their own skiff", function()
  local game = tap("down down down down left a")
  expect(#game.players, 4)
  expect(#game.skiffs, 8)
  console.hold("a", 3)
  console.step(20 - game.frame)
  for player, craft in ipairs(console.inspect().players) do
    expect(craft.speed > 0, player == 3)
  end
end)

test("two players never have the same pilot", function()
  expect(tap("down down down down right down down a").screen, "hangar")
  -- Player 1 takes player 2's pilot, and player 2 steps over it.
  local game = tap("right a right a a")
  expect(game.players[1].pilot, 2)
  expect(game.players[2].pilot, 3)
end)

test("every name, hint and motto has a translation", function()
  local chinese = console.read("lang/zh.toml")
  for _, list in ipairs({
    bench.tracks(),
    require("pilots"),
    require("logic.classes"),
    require("logic.cup").ALL,
  }) do
    for _, thing in ipairs(list) do
      for _, text in ipairs({ thing.name, thing.hint or thing.motto or thing.blurb }) do
        assert(chinese:find('"' .. text .. '" =', 1, true), text)
      end
    end
  end
end)
