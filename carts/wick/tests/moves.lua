-- How Wick moves, tried on the flat ground at the start.

local function wick() return console.inspect().wick end

-- Plays a second, and returns the most that Wick rose.
local function rise()
  local start, top = wick().y, wick().y
  for _ = 1, 60 do
    console.step()
    top = math.min(top, wick().y)
  end
  return start - top
end

test("a held jump rises about jump_height", function()
  console.hold("a")
  local height = rise()
  assert(math.abs(height - rules.jump_height) < 3, "rose " .. height)
end)

test("a tapped jump is a hop", function()
  console.tap("a")
  assert(rise() < rules.jump_height / 2)
end)

test("there is one flare, until Wick lands", function()
  console.tap("a")
  console.tap("a")
  local before = wick()
  assert(not before.can_flare)
  console.tap("a")
  assert(wick().dy > before.dy, "a third press gave another lift")
  console.step(60)
  assert(wick().can_flare)
end)

test("the left end of the map is a wall", function()
  console.hold("left")
  console.step(90)
  assert(wick().x == 0)
end)
