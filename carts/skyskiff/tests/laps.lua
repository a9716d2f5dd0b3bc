-- A lap counts only when the whole of it has been driven, forwards.

local bench = require("tests.support.bench")
local course = require("logic.course")
local expect = require("tests.support.expect")
local terrain = require("logic.terrain")

test("a whole lap backwards counts for nothing, and must be driven again", function()
  local now, craft = bench.solo(bench.tracks()[2])
  local count = now.course.count
  craft.heading, craft.controls.thrust = craft.heading + math.pi, true
  bench.run(now, 3000, function()
    craft.controls.steer = bench.aim(craft, now.course, -6)
    return craft.step < -count - 10
  end)
  assert(craft.step < -count - 10 and craft.wrong_way > 0)

  -- Turning round and crossing the line twice only gets back to the start.
  craft.heading = craft.heading + math.pi
  bench.run(now, 3000, function()
    craft.controls.steer = bench.aim(craft, now.course, 6)
    return craft.step > 10
  end)
  assert(craft.step > 10)
  expect(#craft.splits, 0)
end)

test("going to and fro over the line counts one lap", function()
  bench.set_rules({ laps = 3 })
  local now, craft = bench.solo(bench.tracks()[1])
  terrain.put(now.course, craft, now.course.count - 3, 0)
  for _ = 1, 3 do
    craft.controls.thrust, craft.controls.brake = true, false
    bench.run(now, 300, function() return craft.progress > 1.01 end)
    assert(craft.progress > 1.01)
    craft.controls.brake = true
    bench.run(now, 600, function() return craft.progress < 0.99 end)
    assert(craft.progress < 0.99)
  end
  expect(#craft.splits, 1)
end)

test("heading across any track's infield gains no more than the distance flown", function()
  for _, layout in ipairs(bench.tracks()) do
    for start = 0, 280, 20 do
      local now, craft = bench.solo(layout)
      local road = now.course
      -- With no rails, nothing but the lap count stands in the way.
      for _, node in ipairs(road.nodes) do
        node.rails = {}
      end
      terrain.put(road, craft, start, 0)
      craft.controls.thrust = true
      local goal = course.node(road, start + road.count // 2)
      bench.run(
        now,
        240,
        function() craft.heading = math.atan(goal.y - craft.y, goal.x - craft.x) end
      )
      local furthest = 240 * rules.top_speed / 60 * rules.boost_speed
      assert((craft.step - start) * road.spacing < furthest, layout.id)
      expect(#craft.splits, craft.step >= road.count and 1 or 0)
    end
  end
end)

test("a skiff that lands on a later part of the road is fetched back", function()
  local now, craft = bench.solo(bench.tracks()[2])
  terrain.put(now.course, craft, 60, 0)
  local later = course.node(now.course, 220)
  craft.x, craft.y = later.x, later.y
  bench.run(now, terrain.RESCUE_FRAMES + 1)
  assert(craft.last.fall)
  expect(craft.step, 60)
end)
