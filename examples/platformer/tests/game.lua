local function squirrel() return console.inspect().squirrel end

-- Moves the map's start to a cell, and begins a game there.
local function start_at(column, row)
  local place = ('type="start" x="%d" y="%d"'):format(column * 16, row * 16)
  local map = console.read("level.tmx"):gsub('type="start" x="%d+" y="%d+"', place)
  assert(console.edit("level.tmx", map))
  console.restart()
end

local function step_until(done)
  for _ = 1, 600 do
    if done(console.inspect()) then return end
    console.step()
  end
  local at = squirrel()
  error(("ten seconds passed; the squirrel is at %.0f, %.0f"):format(at.x, at.y), 2)
end

-- How far the squirrel rises when jump is held for this many frames.
local function jump_height(frames)
  local ground, top = squirrel().y, math.huge
  console.hold("a")
  for frame = 1, 60 do
    console.step()
    if frame == frames then console.release("a") end
    top = math.min(top, squirrel().y)
  end
  return ground - top
end

test("a held jump rises as the rules say, and a tap less than half as far", function()
  console.restart({ rules = { jump_speed = 5, gravity = 0.25 } })
  -- 4.75 + 4.5 + ... + 0.25
  assert(jump_height(40) == 47.5)
  assert(jump_height(1) < 47.5 / 2)
end)

test("a plank is jumped through from below, and then stood on", function()
  start_at(11, 11)
  jump_height(40)
  assert(squirrel().y + squirrel().h == 9 * 16)
end)

test("an acorn is taken once", function()
  local total = console.inspect().acorns_left
  console.hold("right")
  console.step(60)
  console.release("right")
  console.hold("left")
  console.step(60)
  local game = console.inspect()
  assert(game.acorns == 1 and game.acorns_left == total - 1)
end)

test("a snail hurts from the side, and hides when jumped on", function()
  start_at(41, 11)
  step_until(function(game) return game.state == "hurt" end)
  start_at(43, 9)
  step_until(function(game) return game.snails[1].hiding > 0 end)
  assert(console.inspect().state == "playing" and squirrel().dy < 0)
end)

test("a fall goes back to the last flag", function()
  start_at(89, 11)
  console.step()
  console.hold("left")
  step_until(function(game) return game.state == "hurt" end)
  console.release("left")
  step_until(function(game) return game.state == "playing" end)
  assert(squirrel().x // 16 == 89)
end)

test("an edit of the map shows in the game in progress", function()
  console.hold("right")
  console.step(60)
  console.release("right")
  console.step(20)
  local before = console.inspect()
  local without_grass =
    console.read("level.tmx"):gsub("\n2,2,2,2,2,2,2,2,2,2,", "\n2,2,2,2,2,2,2,0,0,0,")
  assert(console.edit("level.tmx", without_grass))
  console.step(30)
  assert(squirrel().x == before.squirrel.x and squirrel().y == before.squirrel.y + 16)
  assert(console.inspect().acorns == 1)
end)

local function snail_ahead(game)
  for _, snail in ipairs(game.snails) do
    local gap = snail.x - game.squirrel.x
    if gap > 0 and gap < 28 then return true end
  end
end

test("the level can be finished unhurt, and the camera follows to its end", function()
  console.restart({ rules = { snail_speed = 0 } })
  local jumps = { 16, 21, 35.5, 67.5, 74.5, 81.5, 105.5, 114.5 } -- columns
  console.hold("right")
  for _ = 1, 2000 do
    local game = console.inspect()
    if game.state ~= "playing" then break end
    local due = jumps[1] and game.squirrel.x >= jumps[1] * 16
    if game.squirrel.in_air == 0 and (due or snail_ahead(game)) then
      if due then table.remove(jumps, 1) end
      console.hold("a")
      console.step(25)
      console.release("a")
    end
    console.step()
  end
  assert(console.inspect().state == "won", "stopped at column " .. squirrel().x / 16)
  assert(console.inspect().camera_x == 130 * 16 - 256)
end)
