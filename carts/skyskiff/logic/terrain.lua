-- What the track does to a skiff: rails, ramps, pads, wind, hazards, falling off and the rescue.

local course = require("logic.course")
local hazards = require("logic.hazards")
local numbers = require("logic.numbers")
local skiff = require("logic.skiff")

local abs = math.abs

-- A skiff that strays this far from the road's edge is fetched back, so no lap can be cut.
local FURTHEST_STRAY = 100
local STALL_FRAMES = 180

local terrain = {}

terrain.FALL_FRAMES, terrain.RESCUE_FRAMES = 32, 72
terrain.PAD_HALF_WIDTH = 14

---Follows a skiff along the road. It looks only at neighbouring nodes, so a skiff that reaches
---another part of the road by a short cut, or at a crossing, gains nothing.
---@param road skyskiff.Course
---@param craft skyskiff.Skiff
---@return skyskiff.Node
local function locate(road, craft)
  local nodes, count, step = road.nodes, road.count, craft.step
  local node = nodes[step % count + 1]
  local along = (craft.x - node.x) * node.dx + (craft.y - node.y) * node.dy
  local way = along > 0 and 1 or -1
  for _ = 1, 3 do
    local other = nodes[(step + way) % count + 1]
    local beyond = (craft.x - other.x) * other.dx + (craft.y - other.y) * other.dy
    if abs(beyond) >= abs(along) then break end
    step, node, along = step + way, other, beyond
  end
  craft.step, craft.offset = step, course.offset(node, craft)
  craft.progress = (step + numbers.clamp(along / road.spacing, -1, 1)) / count
  return node
end

---Stands a skiff on the road, facing along it.
---@param road skyskiff.Course
---@param craft skyskiff.Skiff
---@param step integer
---@param offset number
function terrain.put(road, craft, step, offset)
  local node = course.node(road, step)
  craft.x, craft.y = course.beside(node, offset)
  craft.heading, craft.vx, craft.vy = node.angle, node.dx * craft.speed, node.dy * craft.speed
  craft.step, craft.safe_step, craft.offset = step, step, offset
  craft.progress = step / road.count
end

---The first step from this one on that has road under it.
---@param road skyskiff.Course
---@param step integer
---@return integer
function terrain.past_gap(road, step)
  for ahead = step, step + road.count do
    local node = course.node(road, ahead)
    if not node.gap and not node.ramp then return ahead end
  end
  return step
end

---@param craft skyskiff.Skiff
---@param now integer
local function fall(craft, now)
  craft.rescue, craft.boost, craft.spin, craft.stalled, craft.vz = 1, 0, 0, 0, 0
  craft.last.fall = now
  craft.is_scratched = craft.is_scratched or not craft.finish
  skiff.lose_drift(craft)
end

---A fallen skiff drops out of sight, and then a balloon lowers it to where it left the road.
---@param craft skyskiff.Skiff
---@param race skyskiff.Race
function terrain.rescue(craft, race)
  craft.rescue = craft.rescue + 1
  if craft.rescue < terrain.FALL_FRAMES then
    craft.x, craft.y = craft.x + craft.vx * 0.5, craft.y + craft.vy * 0.5
    -- A skiff that is fetched from an island is lifted off it.
    craft.vz = craft.vz + (craft.surface == "air" and -rules.gravity or rules.gravity) * 2
    craft.z = craft.z + craft.vz
    return
  end
  if craft.rescue == terrain.FALL_FRAMES then
    craft.speed, craft.rudder, craft.wrong_way = race.top_speed * 0.4, 0, 0
    terrain.put(race.course, craft, terrain.past_gap(race.course, craft.safe_step), 0)
    craft.last.rescue = race.frame
  end
  craft.z, craft.vz = (terrain.RESCUE_FRAMES - craft.rescue) ^ 2 / 50, 0
  if craft.rescue >= terrain.RESCUE_FRAMES then
    craft.rescue, craft.surface = 0, "road"
  end
end

---@param craft skyskiff.Skiff
---@param node skyskiff.Node
---@param now integer
local function hit_rail(craft, node, now)
  local side = craft.offset > 0 and 1 or -1
  local depth = abs(craft.offset) - (node.half - skiff.RADIUS + 2)
  if depth <= 0 or not node.rails[side] or depth > 12 + craft.speed then return end

  local out_x, out_y = -node.dy * side, node.dx * side
  craft.x, craft.y = craft.x - out_x * depth, craft.y - out_y * depth
  craft.offset = craft.offset - side * depth
  local impact = craft.vx * out_x + craft.vy * out_y
  if impact <= 0 then return end

  -- The squarer the hit, the more speed it costs.
  local kept = 1 - rules.rail_loss * (0.12 + impact / (craft.speed + 0.01)) / 1.2
  local rebound = impact * rules.rail_bounce + 0.3
  craft.vx = (craft.vx - out_x * impact) * kept - out_x * rebound
  craft.vy = (craft.vy - out_y * impact) * kept - out_y * rebound
  -- The rail also turns the bow along the road, so that holding thrust always gets a skiff away.
  local astray = numbers.turn(node.angle, craft.heading)
  if astray * side > 0 and abs(astray) < 2.2 then craft.heading = craft.heading - astray * 0.45 end
  craft.last[impact > 1 and "wall" or "scrape"] = now
  craft.is_scratched = craft.is_scratched or not craft.finish
  if impact > 1 then craft.charge = 0 end
end

---A ramp throws even a slow skiff far enough to clear its gap.
---@param craft skyskiff.Skiff
---@param node skyskiff.Node
---@param race skyskiff.Race
local function jump(craft, node, race)
  local along = craft.vx * node.dx + craft.vy * node.dy
  if along <= 0 then return end
  local extra = math.max(0, race.top_speed * 0.9 - along)
  craft.vx, craft.vy = craft.vx + node.dx * extra, craft.vy + node.dy * extra
  craft.vz = (node.ramp + 40) / (along + extra) * rules.gravity / 2
  craft.z, craft.surface, craft.last.jump = craft.vz, "air", race.frame
end

---@param craft skyskiff.Skiff
---@param fixture skyskiff.Fixture
---@param race skyskiff.Race
local function meet(craft, fixture, race)
  if fixture.kind == "pad" then
    local is_level = (fixture.step - craft.step) % race.course.count <= 1
    if is_level and abs(craft.offset - fixture.offset) < terrain.PAD_HALF_WIDTH + 5 then
      skiff.give_boost(craft, rules.pad_boost, race.frame)
    end
  elseif race.frame - (craft.last.spin or -math.huge) > 2 * rules.spin_frames then
    if hazards.touches(race.course, fixture, race.frame, craft, skiff.RADIUS - 3) then
      craft.spin, craft.boost, craft.last.spin = rules.spin_frames, 0, race.frame
      craft.vx, craft.vy = craft.vx * 0.7, craft.vy * 0.7
    end
  end
end

---@param craft skyskiff.Skiff
---@param node skyskiff.Node
---@param race skyskiff.Race
local function touch_ground(craft, node, race)
  local outside = abs(craft.offset) - node.half
  if outside < 5 and not node.gap then
    craft.surface, craft.safe_step = node.ice and "ice" or "road", craft.step
    if node.ramp then jump(craft, node, race) end
    if node.coming then meet(craft, node.coming, race) end
  elseif course.is_land(race.course, craft.x, craft.y) then
    craft.surface = "land"
    if outside > FURTHEST_STRAY then fall(craft, race.frame) end
  else
    craft.surface = "air"
    fall(craft, race.frame)
  end
end

---Applies the track to a skiff that has just moved.
---@param craft skyskiff.Skiff
---@param race skyskiff.Race
function terrain.apply(craft, race)
  local node = locate(race.course, craft)
  hit_rail(craft, node, race.frame)
  local gust = node.wind * rules.wind / 10
  craft.vx, craft.vy = craft.vx - node.dy * gust, craft.vy + node.dx * gust

  if craft.z > 0 then
    craft.vz = craft.vz - rules.gravity
    craft.z = math.max(0, craft.z + craft.vz)
    if craft.z == 0 then craft.last.landing = race.frame end
  end
  if craft.z == 0 then touch_ground(craft, node, race) end

  local is_backwards = abs(numbers.turn(node.angle, craft.heading)) > 1.9
  craft.wrong_way = is_backwards and craft.wrong_way + 1 or 0
  local is_stuck = craft.controls.thrust and not craft.controls.brake
  craft.stalled = is_stuck and craft.speed < race.top_speed * 0.08 and craft.stalled + 1 or 0
  if craft.stalled > STALL_FRAMES then fall(craft, race.frame) end
end

---Moves a skiff from a road to the edited road that replaces it, in the same lap. A skiff that
---still has road under it does not move at all.
---@param craft skyskiff.Skiff
---@param road skyskiff.Course
function terrain.transfer(craft, road)
  -- The nearest node wins, but being far round the lap counts against it: another part of the
  -- road may now pass close by.
  local expected = math.floor(craft.progress * road.count + 0.5)
  local best, least = expected, math.huge
  for step = expected - road.count // 2, expected + road.count // 2 do
    local node = course.node(road, step)
    local distance = math.sqrt((node.x - craft.x) ^ 2 + (node.y - craft.y) ^ 2)
    local cost = distance + abs(step - expected) * road.spacing * 0.1
    if cost < least then
      best, least = step, cost
    end
  end

  craft.step, craft.safe_step = best, best
  local node = locate(road, craft)
  local is_near = (node.x - craft.x) ^ 2 + (node.y - craft.y) ^ 2 < (node.half + 4) ^ 2
  local has_turned = abs(numbers.turn(node.angle, craft.heading)) > 1.2 and craft.wrong_way == 0
  if not is_near or has_turned or node.gap and craft.z == 0 then
    local offset = numbers.clamp(craft.offset, -node.half / 2, node.half / 2)
    terrain.put(road, craft, terrain.past_gap(road, best), offset)
  end
end

return terrain
