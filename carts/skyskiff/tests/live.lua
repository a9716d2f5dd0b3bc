-- Edits and changes of rule reach the race in progress.

local expect = require("tests.support.expect")
local near = require("tests.support.near")
local pad = require("tests.support.pad")
local tap = require("tests.support.tap")

local MAP = "tracks/windmill.tmx"

local function start_racing()
  pad.prepare()
  console.step(-tap("a").frame)
  console.hold("a")
  console.step(40)
  return console.inspect()
end

local function edit(path, from, to)
  local text, count = console.read(path):gsub(from, to, 1)
  expect(count, 1)
  return console.edit(path, text)
end

local function furthest_east(frames)
  local x = 0
  for _ = 1, frames // 10 do
    console.step(10)
    x = math.max(x, console.inspect().skiffs[1].x)
  end
  return x
end

test("moving two corners moves the road under the rivals, and the race goes on", function()
  local before = start_racing()
  assert(edit(MAP, "1600,1600 1620,1050", "1400,1600 1400,1050"))
  console.step()
  local after = console.inspect()
  expect(after.frame, before.frame + 1)
  near(after.players[1].x, before.players[1].x, before.players[1].speed / 60 + 0.1)
  expect(#console.stale(), 0)
  -- The road is 100 wide, and now turns north at 1400.
  near(furthest_east(420), 1400, 50)
end)

test("a skiff whose road is moved away goes with it, in the same lap", function()
  local before = start_racing().players[1]
  assert(edit(MAP, "200,1600 1600,1600", "200,1400 1600,1400"))
  console.step()
  local after = console.inspect().players[1]
  near(after.y, 1400, 50)
  near(after.progress, before.progress, 0.05)
end)

test("a broken map is refused with its reason, and the race goes on", function()
  local frame = start_racing().frame
  local good = console.read(MAP)
  for _, case in ipairs({
    { "1600,1600", "2600,1600", "corner 2 of the route is outside the map" },
    { 'type="route"', "", "it needs a polygon of class 'route'" },
    { 'type="pad"', 'type="pda"', "has class 'pda'" },
    { 'value="windmill"', 'value="swamp"', "its 'theme' property" },
    { 'points="200.-"', 'points="9,9 99,9 99,99"', "too small" },
    { "</map>", "<", "windmill.tmx" },
  }) do
    local is_taken, problem = console.edit(MAP, (good:gsub(case[1], case[2], 1)))
    assert(not is_taken and problem:find(case[3], 1, true), problem)
    console.step()
    frame = frame + 1
    expect(console.inspect().frame, frame)
  end
end)

test("an edit to the rivals' driving shows in the same race", function()
  local before = start_racing()
  assert(before.skiffs[1].speed > 100)
  assert(
    edit("logic/driver.lua", "controls.brake = is_too_fast", "controls.brake = true or is_too_fast")
  )
  console.step(100)
  local after = console.inspect()
  expect(after.frame, before.frame + 100)
  near(after.skiffs[1].speed, 0.8 * 60, 1)
  expect(#console.stale(), 0)
end)

test(
  "an edit that leaves the road alone moves no skiff, even one that has left the road",
  function()
    local function race_with(an_edit)
      console.restart()
      console.step(-tap("a").frame)
      console.hold("a")
      local path = {}
      for turn = 1, 8 do
        console.stick(turn > 3 and -0.4 or 0, 0)
        console.step(25)
        an_edit(turn)
        for _, craft in ipairs(console.inspect().skiffs) do
          table.insert(path, craft.x .. " " .. craft.y)
        end
      end
      console.release("a")
      console.stick(0, 0)
      return table.concat(path, "\n")
    end
    local unedited = race_with(function() end)
    local main = console.read("main.lua")
    expect(
      race_with(function(turn) assert(console.edit("main.lua", main .. "_G.edits = " .. turn)) end),
      unedited
    )
  end
)

test("a change of top speed reaches the skiffs at once", function()
  console.step(-tap("down left a").frame)
  console.hold("a")
  console.eval("sys.set_rule('top_speed', 120) sys.set_rule('acceleration', 8)")
  console.step(120)
  near(console.inspect().players[1].speed, 120, 0.1)
end)

test("no rule faults a race at either of its limits, whenever it changes", function()
  local limits = {}
  for name, least, most in
    console.read("rules.toml"):gmatch("([%w_]+) = { min = (%S+), max = (%S+),")
  do
    table.insert(limits, { name = name, least, most })
  end
  expect(#limits, 34)
  for track = 1, 6 do
    console.restart()
    tap("down right down" .. (" right"):rep(track - 1) .. " down down" .. (" right"):rep(track % 4))
    tap("a")
    console.hold("a")
    for turn = 1, 24 do
      local commands = {}
      for i, limit in ipairs(limits) do
        commands[i] = ("sys.set_rule('%s', %s)"):format(limit.name, limit[math.random(2)])
      end
      console.eval(table.concat(commands, " "))
      console.stick(math.random() * 2 - 1, 0)
      console[turn % 3 == 0 and "hold" or "release"]("b")
      console.step(15)
    end
    expect(console.inspect().frame, 161)
    console.release("a")
    console.release("b")
    console.stick(0, 0)
  end
end)

test("a second edit moves the road again", function()
  start_racing()
  local from = "200,1600 1600,1600"
  for _, y in ipairs({ 1400, 1650 }) do
    local to = ("200,%d 1600,%d"):format(y, y)
    assert(edit(MAP, from, to))
    console.step()
    near(console.inspect().players[1].y, y, 50)
    from = to
  end
  expect(#console.stale(), 0)
end)
