-- Vectors, noise, schedules and the camera, which need no console.

local camera = require("cartwheel.camera")
local noise = require("cartwheel.noise")
local schedule = require("cartwheel.schedule")
local vector = require("cartwheel.vector")

local function near(a, b) return vector.distance(a, b) < 1e-9 end

test("vectors add, scale, turn and bounce", function()
  local v = vector.new(3, 4)
  assert(v + { x = 1, y = 1 } - v * 2 == vector.new(-2, -3) and -v / 2 == -0.5 * v)
  assert(v:length() == 5 and v:dot(v) == 25 and vector.cross(vector.new(1, 0), v) == 4)
  assert(near(v:normalized(), vector.new(0.6, 0.8)) and vector.new():normalized() == vector.new())
  assert(near(v:limited(2.5), v / 2) and v:limited(9) == v)
  assert(
    near(v:rotated(math.pi / 2), vector.new(-4, 3)) and near(vector.from_angle(v:angle(), 5), v)
  )
  assert(v:reflected({ x = 0, y = -9 }) == vector.new(3, -4))
  assert(tostring(vector.lerp(v, vector.new(), 0.5)) == "(1.5, 2)")
end)

test("noise is smooth, uses its range, and depends only on the place and seed", function()
  for _, hills in ipairs({ noise.smooth, noise.fractal }) do
    local least, most, before = 0, 0, hills(-20, -7)
    for step = 1, 8000 do
      local height = hills(step / 200 - 20, step / 500 - 7)
      assert(math.abs(height - before) < 0.04)
      least, most, before = math.min(least, height), math.max(most, height), height
    end
    assert(least >= -1 and least < -0.4 and most > 0.4 and most <= 1)
  end
  assert(noise.smooth(1, 2) ~= noise.smooth(2, 2) and noise.smooth(1, 2, 5) ~= noise.smooth(1, 2))
  assert(noise.cell(1.9, -0.5) == noise.cell(1, -1))
  local sum = 0
  for x = 1, 4000 do
    sum = sum + noise.cell(x % 60, x // 60)
  end
  assert(math.abs(sum / 4000 - 0.5) < 0.02)
  assert(select(2, pcall(noise.smooth, 1 / 0)):find("finite"))
end)

test("a schedule runs actions and scripts in their frames", function()
  local later, log, frame = schedule.new(), {}, 0
  local function note(what) table.insert(log, what .. frame) end
  local ticking = schedule.every(later, 2.5, function() note("tick") end)
  schedule.after(later, 3, function()
    note("once")
    schedule.after(later, 1, function() note("next") end)
  end)
  schedule.script(later, function(name)
    note(name)
    schedule.wait(5)
    schedule.cancel(ticking)
    schedule.wait_until(function() return frame == 9 end)
    note(name)
  end, "script")
  while frame < 20 do
    frame = frame + 1
    schedule.update(later)
  end
  assert(table.concat(log, " ") == "script1 tick3 once3 next4 tick5 script9")
  assert(#later.tasks == 0 and select(2, pcall(schedule.wait)):find("only a script"))
end)

test("a task can clear its own schedule", function()
  local later = schedule.new()
  schedule.after(later, 1, function() schedule.clear(later) end)
  schedule.after(later, 1, error)
  schedule.update(later)
  assert(#later.tasks == 0)
end)

test("the camera starts on its target, allows slack, eases, and keeps to its bounds", function()
  local bounds = { x = 0, y = 0, w = 1000, h = 60 }
  local view = camera.new({ width = 200, height = 100, bounds = bounds, slack_x = 20, ease = 0.5 })
  local places = {}
  for _, x in ipairs({ 500, 515, 560, 560, 5000 }) do
    camera.follow(view, x, 0)
    table.insert(places, ("%g"):format(view.x))
  end
  assert(table.concat(places, " ") == "400 400 420 430 800" and view.y == -20)
  assert(select(2, camera.to_world(view, 5, 5)) == -15)
  assert(select(2, pcall(camera.new, { eas = 1 })):find("eas"))
end)

test("the camera slides to the next room, and stays there", function()
  local view = camera.new({ width = 200, height = 100, slide_frames = 4 })
  assert(not camera.follow_rooms(view, 250, -1) and view.x == 200 and view.y == -100)
  local places = {}
  while camera.follow_rooms(view, 400, -1) do
    table.insert(places, ("%g"):format(view.x))
  end
  assert(table.concat(places, " ") == "231.25 300 368.75 400")
end)
