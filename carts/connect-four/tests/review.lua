local t = require("tests.support.table")

-- Red opens in the corner, which loses, and makes three there. Yellow does not block them.
local GAME = "1212131"

local function review() return console.inspect().review end

local function open(preset, rules)
  t.start(rules, preset)
  t.play(GAME)
  console.step(32)
  console.tap("x")
  console.step(#GAME + 2)
  assert(review().is_complete)
end

test("the review opens at the loser's last error, and names the better move", function()
  for _, preset in ipairs({ "default", "five" }) do
    open(preset, { connect = 4 })
    local last = review().errors[#review().errors]
    assert(review().turning_point == 6 and review().shown == 6 and not review().is_exact)
    assert(last.number == 6 and last.flaw == "blunder" and last.better == 1)
  end
end)

test("on the standard board it is exact from the first move", function()
  open("standard")
  local first = review().errors[1]
  assert(review().is_exact and first.number == 1 and first.flaw == "blunder" and first.better == 4)
end)

test("keys, buttons and the graph step through the game, and stop at its ends", function()
  open()
  for _, step in ipairs({ { "right", 7 }, { "r", 7 }, { "left", 6 }, { "l", 5 }, { "a", 6 } }) do
    console.tap(step[1])
    assert(review().shown == step[2], step[1])
  end
  -- Seven bars of 14 pixels start at x = 79.
  t.click(80, 30)
  t.click(20, 90)
  assert(review().shown == 1)
  t.click(235, 90)
  assert(review().shown == 2)
  console.tap("b")
  assert(review() == nil and console.inspect().state == "won" and console.inspect().wins[1] == 1)
end)

test("retrying goes back to before the move on show", function()
  open()
  console.tap("y")
  local game = console.inspect()
  assert(game.state == "playing" and t.moves() == "1 2 1 2 1" and game.wins[1] == 0)
end)

test("the title's shortcuts start perfect play and analysis on the standard board", function()
  console.tap("x")
  console.step(20)
  local game = console.inspect()
  assert(game.width == 7 and game.opponent == "Friend" and #game.analysis == 7)
  console.menu(3)
  t.click(230, 120)
  console.step(20)
  game = console.inspect()
  assert(game.width == 7 and game.opponent == "Perfect" and #game.analysis == 0)
end)
