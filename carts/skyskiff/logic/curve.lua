-- Turns a polygon into the centre line of a road: its sides stay straight, and each corner becomes
-- the widest arc that fits.

local numbers = require("logic.numbers")
local vector = require("cartwheel.vector")

local WIDEST_RADIUS, TIGHTEST_RADIUS = 210, 62
local ARC_STEPS = 24

---@param corners skyskiff.Point[]
---@return cartwheel.Vector[]
local function without_repeats(corners)
  local kept = {}
  for i, corner in ipairs(corners) do
    if vector.distance(corner, corners[i % #corners + 1]) > 1 then
      kept[#kept + 1] = vector.new(corner.x, corner.y)
    end
  end
  return kept
end

---@param corners cartwheel.Vector[]
---@return skyskiff.Point[]
local function round_corners(corners)
  local count, sides, turns, reaches = #corners, {}, {}, {}
  for i, corner in ipairs(corners) do
    sides[i] = corners[i % count + 1] - corner
  end
  for i = 1, count do
    turns[i] = numbers.turn(sides[(i - 2) % count + 1]:angle(), sides[i]:angle())
    -- An arc of radius 1 begins this far before its corner.
    reaches[i] = math.tan(numbers.clamp(math.abs(turns[i]), 0.001, 3.1) / 2)
  end

  local points = {}
  for i, corner in ipairs(corners) do
    -- Two corners share the side between them, so that their arcs never overlap.
    local before, after = (i - 2) % count + 1, i % count + 1
    local radius = math.min(
      WIDEST_RADIUS,
      sides[before]:length() / (reaches[before] + reaches[i]),
      sides[i]:length() / (reaches[i] + reaches[after])
    )
    local ahead = sides[before]:normalized()
    local outward = ahead:rotated(turns[i] > 0 and -math.pi / 2 or math.pi / 2) * radius
    local centre = corner - ahead * (radius * reaches[i]) - outward
    for step = 0, ARC_STEPS do
      points[#points + 1] = centre + outward:rotated(turns[i] * step / ARC_STEPS)
    end
  end
  return points
end

---@param points skyskiff.Point[] a closed loop
---@param spacing number
---@return skyskiff.Point[] points about that far apart
---@return number spacing exactly how far
local function space_evenly(points, spacing)
  local length = 0
  for i, point in ipairs(points) do
    length = length + vector.distance(point, points[i % #points + 1])
  end
  -- The road's picture repeats every four points, and must meet itself at the start.
  local count = math.max(4, math.floor(length / spacing / 4 + 0.5)) * 4
  spacing = length / count

  local even, passed = {}, 0
  for i, from in ipairs(points) do
    local to = points[i % #points + 1]
    local side = vector.distance(from, to)
    while #even < count and #even * spacing < passed + side do
      local share = (#even * spacing - passed) / side
      even[#even + 1] =
        { x = from.x + (to.x - from.x) * share, y = from.y + (to.y - from.y) * share }
    end
    passed = passed + side
  end
  return even, spacing
end

---Pulls in the points where the line bends too tightly for a road to follow it.
---@param points skyskiff.Point[]
---@param spacing number
---@return boolean found whether there were any
local function ease_sharp_bends(points, spacing)
  local found, most = false, spacing ^ 2 / TIGHTEST_RADIUS / 2
  for i, point in ipairs(points) do
    local before, after = points[(i - 2) % #points + 1], points[i % #points + 1]
    local x, y = (before.x + after.x) / 2, (before.y + after.y) / 2
    if (x - point.x) ^ 2 + (y - point.y) ^ 2 > most ^ 2 then
      point.x, point.y, found = x, y, true
    end
  end
  return found
end

local curve = {}

---@param corners skyskiff.Point[]
---@param spacing number
---@return skyskiff.Point[] points evenly spaced round the loop
---@return number spacing the exact distance between them
function curve.through(corners, spacing)
  local points, exact = space_evenly(round_corners(without_repeats(corners)), spacing)
  for _ = 1, 150 do
    if not ease_sharp_bends(points, exact) then break end
    points, exact = space_evenly(points, spacing)
  end
  return points, exact
end

return curve
