-- The modules that need no console.

local collide = require("cartwheel.collide")
local particles = require("cartwheel.particles")
local shake = require("cartwheel.shake")
local timer = require("cartwheel.timer")
local tween = require("cartwheel.tween")

local function firings(countdown, frames)
  local fired = {}
  for frame = 1, frames do
    if timer.update(countdown) then table.insert(fired, frame) end
  end
  return table.concat(fired, " ")
end

test("a timer fires once, or repeats without drift", function()
  assert(firings(timer.after(3), 10) == "3")
  assert(firings(timer.after(0), 10) == "1")
  assert(firings(timer.every(2.5), 10) == "3 5 8 10")
end)

test("frames read as a clock", function()
  assert(timer.frames(500) == 30)
  assert(timer.clock(3599) == "0:59" and timer.clock(3930, true) == "1:05.50")
end)

test("every ease runs from its start to its end without a jump", function()
  for ease in ("linear accelerate decelerate smooth overshoot bounce"):gmatch("%a+") do
    local before = tween.between(10, 20, -1, ease)
    assert(before == 10)
    for i = 1, 1000 do
      local value = tween.between(10, 20, i / 1000, ease)
      assert(math.abs(value - before) < 0.06, ease)
      before = value
    end
    assert(before == 20)
  end
end)

test("a misspelt ease is named", function()
  local ok, message = pcall(tween.between, 0, 1, 0, "bouncy")
  assert(not ok and tostring(message):find("'bouncy'"))
end)

test("a tween sets off from where it is", function()
  local x = tween.new(0)
  tween.start(x, 8, 4, "linear")
  assert(tween.update(x) == 2)
  tween.start(x, 0, 2, "linear")
  assert(tween.update(x) == 1 and tween.update(x) == 0 and tween.done(x))
  assert(tween.approach(1, 4, 2) == 3 and tween.approach(5, 4, 2) == 4)
end)

test("shapes that only touch do not overlap", function()
  local box = { x = 0, y = 0, w = 10, h = 10 }
  assert(not collide.boxes(box, { x = 10, y = 0, w = 5, h = 5 }))
  assert(collide.boxes(box, { x = 9.5, y = 9.5, w = 5, h = 5 }))
  assert(collide.point_box(0, 0, box) and not collide.point_box(10, 5, box))
  assert(not collide.circles({ x = 0, y = 0, r = 2 }, { x = 3, y = 4, r = 3 }))
  assert(collide.circles({ x = 0, y = 0, r = 2.1 }, { x = 3, y = 4, r = 3 }))
  assert(not collide.circle_box({ x = 13, y = 14, r = 5 }, box))
  assert(collide.circle_box({ x = 13, y = 14, r = 5.1 }, box))
end)

-- The inside of this room is pixels 8 to 72 each way.
local function room(column, row) return column == 1 or column == 10 or row == 1 or row == 10 end

test("a box stops flush against a wall at any speed", function()
  local box = { x = 20, y = 20, w = 6, h = 12 }
  local hit_x, hit_y = collide.move(box, 500, -500, 8, room)
  assert(box.x == 66 and box.y == 8 and hit_x == 1 and hit_y == -1)
  hit_x, hit_y = collide.move(box, -500, 500, 8, room)
  assert(box.x == 8 and box.y == 60 and hit_x == -1 and hit_y == 1)
end)

test("a box of awkward size slides along the floor and stays on it", function()
  local box = { x = 10, y = 50, w = 5.1, h = 7.3 }
  collide.move(box, 0, 99, 8, room)
  for _ = 1, 100 do
    local hit_x, hit_y = collide.move(box, 0.3, 0.1, 8, room)
    assert(hit_x == 0 and hit_y == 1)
  end
  assert(math.abs(box.x - 40) < 1e-9 and box.y == 72 - 7.3)
end)

test("particles keep to their limit, die, and leave math.random alone", function()
  math.randomseed(1)
  local expected = math.random(1000000)
  math.randomseed(1)
  local sparks = particles.new(10)
  particles.burst(sparks, 0, 0, { count = 50, life = 20 })
  assert(sparks.count == 10 and math.random(1000000) == expected)
  for _ = 1, 20 do
    particles.update(sparks)
  end
  assert(sparks.count == 0)
end)

test("a weak shake does not cut a strong one short", function()
  local quake = shake.new()
  shake.start(quake, 8, 20)
  shake.start(quake, 1, 2)
  assert(quake.left == 20)
end)

test("reduced flashing stills a shake", function()
  local quake = shake.new()
  shake.start(quake, 8, 20)
  rawset(_G, "sys", { reduced_flashing = function() return true end })
  local x, y = shake.offset(quake)
  assert(x == 0 and y == 0)
end)

test(
  "a clock rounds its hundredths, and never a second that has not passed",
  function() assert(timer.clock(799, true) == "0:13.32" and timer.clock(59) == "0:00") end
)

test("a map's cell 0 is the box's column 1", function()
  local map = { get = function(_, x, _, layer) return x == 2 and layer == "walls" and 7 or 0 end }
  local box = { x = 0, y = 0, w = 8, h = 8 }
  assert(collide.move(box, 100, 0, 16, collide.layer(map, "walls")) == 1 and box.x == 24)
end)

test("a one-way tile blocks only a falling box, and an unmarked one never", function()
  local KINDS = { { plank = true }, {}, { rock = true } }
  local map = {
    get = function(_, _, row) return row >= 2 and row <= 4 and row - 1 or 0 end,
    tile_properties = function(_, tile) return KINDS[tile] end,
  }
  local solid = collide.layer(map, nil, { solid = "rock", one_way = "plank" })
  local box = { x = 0, y = 0, w = 4, h = 4 }
  assert(select(2, collide.move(box, 0, 99, 10, solid)) == 1 and box.y == 16)
  box.y = 21
  assert(select(2, collide.move(box, 0, 99, 10, solid)) == 1 and box.y == 36)
  assert(select(2, collide.move(box, 0, -30, 10, solid)) == 0 and box.y == 6)
end)

test("a tile's class blocks as its property would, and a probe moves nothing", function()
  local KINDS = { {}, { class = "grass" }, { class = "rock" } }
  local map = {
    get = function(_, column) return KINDS[column] and column or 0 end,
    tile_properties = function(_, tile) return KINDS[tile] end,
  }
  local box = { x = 0, y = 0, w = 4, h = 4 }
  local x, y, hit_x, hit_y =
    collide.probe(box, 99, 1, 10, collide.layer(map, nil, { solid = "rock" }))
  assert(x == 26 and y == 1 and hit_x == 1 and hit_y == 0)
  assert(box.x == 0 and box.y == 0)
end)

test("every beat of any whole number of milliseconds comes in its own frame", function()
  for milliseconds = 17, 400 do
    local beat, count = timer.every(timer.frames(milliseconds)), 0
    for frame = 1, 1200 do
      if timer.update(beat) then count = count + 1 end
      assert(count == frame * 50 // (milliseconds * 3), milliseconds)
    end
  end
end)

test("a length that is whole but for rounding takes no extra frame", function()
  local frames = (0.1 + 0.2) * 60
  assert(frames > 18)
  local once = timer.after(frames)
  assert(firings(once, 30) == "18" and timer.progress(once) == 1)
  local x = tween.new(0)
  tween.start(x, 7, frames, "linear")
  for _ = 1, 18 do
    tween.update(x)
  end
  assert(tween.done(x) and x.value == 7)
end)

test("ten steps of a tenth arrive, from either side", function()
  local up, down = 0, 1
  for _ = 1, 10 do
    up, down = tween.approach(up, 1, 0.1), tween.approach(down, 0, 0.1)
  end
  assert(up == 1 and down == 0)
end)

test("a point is stopped by every wall, on a seam or off it", function()
  for _, place in ipairs({ 8, 15, 16, 17, 72 }) do
    local point = { x = 20, y = place, w = 0, h = 0 }
    assert(collide.move(point, 500, 0, 8, room) == 1 and point.x == 72, place)
    assert(collide.move(point, -500, 0, 8, room) == -1 and point.x == 8, place)
    point.x, point.y = place, 20
    assert(select(2, collide.move(point, 0, 500, 8, room)) == 1 and point.y == 72, place)
    assert(select(2, collide.move(point, 0, -500, 8, room)) == -1 and point.y == 8, place)
  end
end)

test("a flat box slides along a floor, and does not leak out of a corner with no tile", function()
  local function no_corners(column, row)
    return (column == 1 or column == 10) ~= (row == 1 or row == 10)
  end
  local box = { x = 20, y = 72, w = 4, h = 0 }
  assert(collide.move(box, 20, 1, 8, no_corners) == 0 and box.x == 40 and box.y == 72)
  assert(collide.move(box, 500, 1, 8, no_corners) == 1 and box.x == 68 and box.y == 72)
  box.w = 0
  for _ = 1, 3 do
    assert(collide.move(box, 500, 1, 8, no_corners) == 1 and math.abs(box.x - 72) < 1e-4)
  end
  assert(collide.move(box, -20, 1, 8, no_corners) == 0 and box.y == 72)
end)

test("a circle with no radius overlaps the box that it is inside", function()
  local box = { x = 0, y = 0, w = 10, h = 10 }
  assert(collide.circle_box({ x = 5, y = 5, r = 0 }, box))
  assert(not collide.circle_box({ x = 10, y = 5, r = 0 }, box))
end)
