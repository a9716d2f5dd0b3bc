-- The menus, and what is saved.

local player = require("tests.support.player")
local routes = require("tests.support.routes")

local function screen() return console.inspect().screen end

test("a and Enter each start a game from the title", function()
  assert(console.inspect().state == "title")
  console.tap("a")
  assert(console.inspect().state == "playing")
  console.restart()
  console.key("enter")
  assert(console.inspect().state == "playing")
end)

test("the result ignores its first half second, and offers the level again", function()
  player.confirm()
  player.press(routes.coast .. " A1 -1 A1 -1 A1 -10")
  assert(screen() == "result")
  console.step(100)
  console.tap("down")
  console.tap("a")
  local game = console.inspect()
  assert(game.state == "playing" and game.level == 1 and #game.fireflies == 0)
end)

test("a finished level is saved, and the chart goes no further than the next", function()
  player.confirm()
  player.press(routes.coast .. " -100")
  local frames = console.inspect().frames
  console.restart()
  assert(console.eval("save.read('v1 default coast best')") == frames)
  assert(console.eval("scores.top({ mode = 'coast' })[1].value") == frames / 60)
  for _, button in ipairs({ "down", "a", "right", "right" }) do
    console.tap(button)
  end
  assert(screen() == "chart" and console.inspect().level == 2)
  console.tap("left")
  console.tap("a")
  assert(screen() == "play" and console.inspect().level == 1)
end)

test("a rewound run opens the next level, but sets no time", function()
  player.confirm()
  console.step(20)
  console.rewind(20)
  player.press(routes.coast)
  assert(console.eval("save.read('v1 lit')") == 1)
  assert(console.eval("save.read('v1 default coast best')") == nil)
end)

test("the pause menu starts the level again, or leaves it", function()
  player.confirm()
  player.press("R30")
  console.menu(1)
  assert(console.inspect().frames == 0)
  console.menu(2)
  assert(screen() == "chart")
end)

test("every level's name and hints are in Chinese", function()
  local chinese = console.read("lang/zh.toml")
  for id in console.read("levels.lua"):match('%("([%a ]+)"%)'):gmatch("%S+") do
    assert(chinese:find('"' .. id .. '" =', 1, true), id)
    for hint in console.read("maps/" .. id .. ".tmx"):gmatch(">([^<]+)</text>") do
      assert(chinese:find('"' .. hint .. '" =', 1, true), hint)
    end
  end
end)
