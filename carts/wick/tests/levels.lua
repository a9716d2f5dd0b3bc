-- Every level, and the whole game, played with buttons alone.

local player = require("tests.support.player")
local routes = require("tests.support.routes")

local LEVELS = { "coast", "wood", "moor", "town", "cave", "pier", "tide", "tower" }

local function has_medal(id) return console.eval(("scores.has_medal(%q)"):format(id)) end

for number, id in ipairs(LEVELS) do
  test(id .. " can be finished with every firefly", function()
    player.start(number)
    player.press(routes[id])
    local game = console.inspect()
    assert(game.state == "won", ("stopped at %d, %d"):format(game.wick.x // 1, game.wick.y // 1))
    assert(#game.fireflies == 5 and game.snuffs == 0)
  end)
end

test("the whole game leads to the ending, and back to the title", function()
  for number, id in ipairs(LEVELS) do
    player.confirm()
    assert(console.inspect().level == number and console.inspect().state == "playing")
    player.press(routes[id])
    console.step(100)
  end
  player.confirm()
  assert(console.inspect().screen == "ending" and console.inspect().state == "won")
  console.step(15 * 60)
  player.confirm()
  console.step()
  assert(console.inspect().state == "title")
  for medal in ("first_light full_jar quick dry keeper swarm wildfire"):gmatch("%S+") do
    assert(has_medal(medal), medal)
  end
  assert(not has_medal("thrifty"))
end)

for _, medal in ipairs({ "thrifty", "hopper" }) do
  test("the medal " .. medal .. " can be earned", function()
    player.start(2)
    player.press(routes[medal])
    assert(has_medal(medal))
  end)
end
