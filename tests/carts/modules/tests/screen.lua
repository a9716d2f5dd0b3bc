-- The modules that read input or draw, through the cart that shows them.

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

test("the cursor skips hidden items and wraps", function()
  assert(taps("down").chosen == "mode")
  assert(taps("up up").chosen == "help")
end)

test(
  "a picks the chosen action, and the first action from a choice",
  function() assert(taps("up a up a").picks == "help play") end
)

test("Enter confirms once", function()
  console.key("enter")
  assert(console.inspect().picks == "play")
end)

test("choices wrap both ways", function()
  assert(taps("down left").mode == "c")
  assert(taps("right right").mode == "b")
end)

test("a choice can set a rule", function() assert(taps("down down right").walls == false) end)

test("a choice can pick a preset", function() assert(taps("up up right").preset == "open") end)

test("a click picks an action or steps a choice, and nothing outside the menu", function()
  assert(click(190, 40).mode == "b")
  assert(click(120, 40).mode == "a")
  assert(click(20, 80).picks == "")
  assert(click(128, 80).picks == "help")
end)

test("a mouse at rest leaves the cursor to the keys", function()
  console.step()
  console.mouse(128, 40)
  console.step()
  assert(console.inspect().chosen == "mode")
  assert(taps("down").chosen == "walls")
end)

test("a guarded menu ignores exactly 30 frames, and any tapping that goes on", function()
  console.restart({ rules = { guard = true } })
  console.step(30)
  assert(taps("a").picks == "play")
  console.restart({ rules = { guard = true } })
  console.step(29)
  assert(taps(("a "):rep(50)).picks == "")
  console.step(20)
  assert(taps("a").picks == "play")
end)

test("the chosen row and the highlighted score are on the accent colour", function()
  console.step()
  local accent = console.pixel(57, 27)
  assert(console.pixel(57, 41) ~= accent)
  assert(console.pixel(57, 123) == accent and console.pixel(57, 111) ~= accent)
end)

test("a shake and a particle show, and then end", function()
  console.step()
  local backdrop, offset = console.pixel(229, 199), taps("x").shake
  assert(offset[1] ~= 0 or offset[2] ~= 0)
  assert(console.pixel(229, 199) ~= backdrop)
  console.step(30)
  offset = console.inspect().shake
  assert(offset[1] == 0 and offset[2] == 0 and console.pixel(229, 199) == backdrop)
end)

test("a menu keeps its place through a reload, and rewinds", function()
  taps("down right")
  assert(console.edit("main.lua", (console.read("main.lua"):gsub('"Mode"', '"Kind"'))))
  assert(taps("right").mode == "c")
  console.rewind(2)
  assert(console.inspect().mode == "b")
end)

test("translations may reorder values, and English stands in for a missing one", function()
  assert(console.inspect().texts == "3 of 50%|1 move|2 moves|Two player|Off")
  console.restart({ language = "zh" })
  assert(console.inspect().texts == "50% 中的 3|1 move|2 步|双人|关")
end)
