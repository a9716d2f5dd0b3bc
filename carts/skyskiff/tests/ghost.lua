-- The time trial and its ghost, played through the console.

local expect = require("tests.support.expect")
local pad = require("tests.support.pad")
local tap = require("tests.support.tap")

local TRIAL = "down left a"

test("a saved ghost repeats its lap exactly, and beating it earns a medal", function()
  pad.prepare()
  expect(tap(TRIAL).ghost, nil)
  -- The first run drifts, brakes and hits a rail, so that the ghost has all that to repeat.
  local path = {}
  local finish = pad.race(function(game)
    path[game.frame] = game.players[1]
    for button, from in pairs({ b = 180, x = 600, left = 900 }) do
      if game.frame == from then console.hold(button) end
      if game.frame == from + 50 then console.release(button) end
    end
  end).players[1].finish
  assert(path[225].drift ~= 0 and path[650].speed < 100)

  console.restart()
  pad.prepare()
  tap(TRIAL)
  local compared = 0
  local game = pad.race(function(game)
    local before = path[game.frame]
    if game.frame > 0 and game.frame <= finish then
      assert(game.ghost.x == before.x and game.ghost.y == before.y, game.frame)
      compared = compared + 1
    end
  end)
  expect(compared, finish)
  expect(game.ghost.finish, finish)
  assert(game.players[1].finish < finish and pad.has_medal("ghost"))

  -- A change to the handling would send the ghost off the road, so it leaves.
  console.step(31)
  assert(tap("a").ghost)
  console.eval("sys.set_rule('turn', 150)")
  console.step()
  expect(console.inspect().ghost, nil)
end)
