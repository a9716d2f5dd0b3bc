-- How Wick moves, against figures worked out from the rules.

local player = require("tests.support.player")

-- On the coast, the ground is at this height from the start to x = 224, and before the first gap.
local FLOOR, GAP = 160, 448

local function near(got, wanted) assert(math.abs(got - wanted) < 0.5, got .. " ~= " .. wanted) end

-- Plays a route, and returns the most that Wick rose.
local function rise(route)
  local start, top = player.wick().y, player.wick().y
  player.press(route, function() top = math.min(top, player.wick().y) end)
  return start - top
end

test("a held jump rises jump_height, in every preset", function()
  for preset, height in pairs({ default = rules.jump_height, moon = 60, frost = 44 }) do
    player.start(1, { preset = preset })
    near(rise("-1 A60"), height)
  end
end)

test("letting go keeps jump_cut of the speed", function()
  player.start(1)
  local speed = math.sqrt(2 * rules.gravity * rules.jump_height)
  local first_frame, kept = speed - rules.gravity / 2, (speed - rules.gravity) * rules.jump_cut
  near(rise("-1 A1 -30"), first_frame + kept ^ 2 / (2 * rules.gravity))
end)

test("a flare rises flare_height, once until Wick lands", function()
  player.start(1)
  player.press("-1 A20 -1")
  near(rise("A10 -1 A10"), rules.flare_height)
  assert(not player.wick().can_flare)
  console.step(60)
  assert(player.wick().can_flare and player.wick().flares == 1)
end)

test("Wick gains grip in each frame, up to run_speed", function()
  player.start(1)
  player.press("R2")
  assert(player.wick().dx == 2 * rules.grip)
  player.press("R20")
  assert(player.wick().dx == rules.run_speed)
  player.press("L120")
  assert(player.wick().x == 0, "the side of the map is a wall")
end)

test("a press is a jump for grace_frames after a ledge, and then a flare", function()
  for late, flares in pairs({ [rules.grace_frames] = 0, [rules.grace_frames + 1] = 1 }) do
    player.start(1)
    player.put(GAP + 1, FLOOR)
    player.press("-" .. late .. " A1")
    assert(player.wick().dy < 0 and player.wick().flares == flares)
  end
end)

test("a press just before landing is a jump, on rock and on ice", function()
  for number, x in pairs({ [1] = 100, [6] = 364 }) do
    player.start(number)
    player.put(x, (number == 1 and FLOOR or 144) - 30)
    player.press("-14 A6")
    assert(player.wick().jumping and player.wick().flares == 0)
  end
end)

test("the sea puts Wick out for relight_frames, and the last lantern relights", function()
  player.start(1)
  player.put(660, FLOOR)
  console.step()
  player.put(GAP + 12, 210)
  console.step(rules.relight_frames)
  assert(console.inspect().snuffs == 0)
  console.step()
  assert(console.inspect().snuffs == 1 and player.wick().x == 660)
end)

test("a mushroom throws Wick bounce_height", function()
  player.start(2)
  player.put(196, 256)
  near(rise("-40"), rules.bounce_height)
end)

test("rain puts Wick out in soak_frames", function()
  player.start(4)
  player.put(170, 176)
  console.step(rules.soak_frames - 1)
  assert(player.wick().out_frames == 0)
  console.step(2)
  assert(player.wick().out_frames > 0)
end)

test("ice bears Wick for crumble_frames", function()
  player.start(6)
  player.put(356, 144)
  console.step(1 + rules.crumble_frames)
  assert(player.wick().air_frames == 0)
  console.step()
  assert(player.wick().air_frames == 1)
end)

test("the tide waits for the first move, and then rises at tide_speed", function()
  player.start(7)
  console.step(60)
  local low = console.inspect().sea
  player.press("R1 -50")
  near(low - console.inspect().sea, 50 * rules.tide_speed)
end)

test("the tide falls back below the lantern when Wick is lit again", function()
  player.start(7)
  player.press("R1")
  player.put(164, 736)
  while console.inspect().snuffs == 0 do
    console.step()
  end
  near(console.inspect().sea, 736 + 72)
end)

test("every lantern is a safe place to be lit", function()
  for number = 1, 8 do
    player.start(number)
    for _, thing in ipairs(console.eval("app.game.things")) do
      if thing.class == "lantern" then
        player.put(thing.x + 4, thing.y + thing.h)
        console.step(60)
        assert(console.inspect().snuffs == 0 and player.wick().out_frames == 0, thing.id)
      end
    end
  end
end)
