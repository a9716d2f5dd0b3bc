-- How a skiff moves, against figures worked out from the rules.

local bench = require("tests.support.bench")
local course = require("logic.course")
local expect = require("tests.support.expect")
local near = require("tests.support.near")
local race = require("logic.race")
local skiff = require("logic.skiff")
local terrain = require("logic.terrain")

local TOP = rules.top_speed / 60

-- A skiff at top speed, and a function that flies it with nothing to hit.
local function in_the_open()
  local now, craft = bench.solo(bench.tracks()[1])
  craft.heading, craft.vx, craft.vy, craft.speed = 0, TOP, 0, TOP
  craft.controls.thrust = true
  return craft, function(frames)
    for _ = 1, frames do
      skiff.fly(craft, now)
    end
  end
end

test("thrust gains a share of the missing speed in each frame", function()
  local craft, fly = in_the_open()
  craft.vx = 0
  fly(60)
  near(craft.speed, TOP * (1 - (1 - rules.acceleration / 100) ^ 60))
end)

test("half of the stick gives half of the turn", function()
  for _, lean in ipairs({ 1, 0.5, -0.2 }) do
    local craft, fly = in_the_open()
    craft.controls.steer = lean
    fly(rules.rudder_frames)
    local before = craft.heading
    fly(60)
    near(math.deg(craft.heading - before), lean * rules.turn)
  end
end)

test("a drift earns a boost for each level of its charge", function()
  -- Leaning into a drift charges 1.6 a frame, and the levels are at 1, 2.2 and 3.6 charge times.
  for level, times in pairs({ [0] = 0.8, 1.1, 2.3, 3.7 }) do
    local craft, fly = in_the_open()
    craft.controls.steer, craft.rudder, craft.controls.drift = 1, 1, true
    fly(1 + math.ceil(times * rules.drift_charge / 1.6))
    craft.controls.drift = false
    fly(1)
    expect(craft.boost, math.max(0, level * rules.drift_boost - 1))
  end
end)

test("a boost and an island each have their own top speed", function()
  local craft, fly = in_the_open()
  craft.boost = 200
  fly(199)
  near(craft.speed, TOP * rules.boost_speed)
  craft.surface = "land"
  fly(300)
  near(craft.speed, TOP * rules.land_speed)
end)

test("only thrust that begins just before the start is a rocket start", function()
  for frames = rules.rocket_frames, rules.rocket_frames + 1 do
    local now = race.new(bench.tracks()[1], 2, { { pilot = 1, player = 1 } })
    local craft = now.players[1]
    bench.run(now, race.COUNTDOWN_FRAMES - frames)
    craft.controls.thrust = true
    bench.run(now, frames)
    expect(craft.boost > 0, frames == rules.rocket_frames)
  end
end)

test("a pad boosts a skiff that crosses it, and not one that passes beside it", function()
  for aside, boost in pairs({ [0] = rules.pad_boost, [40] = 0 }) do
    local now, craft = bench.solo(bench.tracks()[1])
    local pad = now.course.fixtures[1]
    terrain.put(now.course, craft, pad.step, pad.offset + aside)
    bench.run(now, 1)
    expect(craft.boost, boost)
  end
end)

test("a ramp throws even a crawling skiff over its gap", function()
  local now, craft = bench.solo(bench.tracks()[5])
  local step = 0
  while not course.node(now.course, step).ramp do
    step = step + 1
  end
  craft.speed = 0.3
  terrain.put(now.course, craft, step, 0)
  bench.run(now, 200, function() return craft.last.landing end)
  assert(craft.last.landing and not craft.last.fall)
  assert(craft.step > terrain.past_gap(now.course, step) - 1)
end)
