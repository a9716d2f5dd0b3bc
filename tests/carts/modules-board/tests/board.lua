local think = require("cartwheel.think")
local undo = require("cartwheel.undo")

local function taps(buttons)
  for button in buttons:gmatch("%S+") do
    console.tap(button)
  end
  return console.inspect()
end

local function click(x, y)
  console.mouse(x, y, true)
  console.step()
  console.mouse(x, y, false)
  console.step()
  return console.inspect()
end

test("the cursor stops at the edges", function()
  assert(taps("left up").events == "")
  local now = taps("right right right down a")
  assert(now.cell == "3,2" and now.events == "moved moved moved picked")
end)

test("a click picks a cell, and a mouse at rest leaves the cursor to the keys", function()
  assert(click(110, 89).events == "")
  assert(click(109, 89).cell == "3,4")
  local now = taps("up")
  assert(now.cell == "3,3" and now.events == "picked moved")
end)

-- The first hint is too long to fit, so the middle command is in the middle of the screen.
test("a tool answers its button and a click, unless it is hidden", function()
  taps("l b mouse_right")
  click(2, 215)
  assert(click(128, 215).events == "undo undo sum")
end)

test("a dialog waits out its guard, and arrives once", function()
  assert(taps("y" .. (" a"):rep(14)).events == "end")
  console.step(60)
  assert(taps("down a").events == "end arrived other")
end)

test("a click before a dialog is up brings it up, and picks nothing", function()
  taps("y")
  console.step(30)
  click(128, 118)
  console.step(12)
  assert(console.inspect().events == "end arrived")
end)

test("asking for a screen that does not exist names both", function()
  local ok, message = pcall(console.tap, "r")
  assert(not ok and tostring(message):find("the screen 'play' asked for 'nowhere'", 1, true))
end)

test("95 nodes at 10 a frame take 10 frames, through a rewind and a reload", function()
  taps("x")
  console.step(6)
  console.rewind(3)
  assert(console.edit("main.lua", (console.read("main.lua"):gsub('"Sum"', '"Add"'))))
  console.step(4)
  assert(console.inspect().answer == nil)
  console.step()
  assert(console.inspect().answer == 4560)
end)

test("an error in a thought reaches its caller, and later work never waits", function()
  assert(not pcall(think.update, think.start(error, "lost"), 1))
  think.spend(1e9)
end)

test("undo keeps copies, and goes back to a wanted position or not at all", function()
  local history, position = {}, { discs = { 0 } }
  for move = 1, 4 do
    position.discs[1] = move
    undo.push(history, position)
  end
  assert(undo.pop(history, function(was) return was.discs[1] % 2 == 1 end).discs[1] == 3)
  assert(not undo.pop(history, function(was) return was.discs[1] > 2 end) and #history == 2)
  assert(undo.pop(history).discs[1] == 2)
end)
