-- Where each hazard is, and whether it bites. Both follow from the race's clock alone, so a ghost
-- meets the very hazards that its driver met.

local course = require("logic.course")

local SWEEP_FRAMES, GEYSER_FRAMES, ERUPTION_FRAMES = 260, 200, 70

local hazards = {}

hazards.RADIUS = 9

---@param fixture skyskiff.Fixture
---@return boolean
function hazards.is_hazard(fixture) return fixture.kind == "sweeper" or fixture.kind == "geyser" end

---A sweeper crosses the road and comes back. Anything else stays where the map has it.
---@param road skyskiff.Course
---@param fixture skyskiff.Fixture
---@param frame number
---@return number
function hazards.offset(road, fixture, frame)
  if fixture.kind ~= "sweeper" then return fixture.offset end
  local reach = course.node(road, fixture.step).half - hazards.RADIUS
  return reach * math.sin(frame * rules.hazard_pace / SWEEP_FRAMES * 2 * math.pi + fixture.step)
end

---How far a geyser is through its eruption, from 0 to 1. It is negative until the next one.
---@param fixture skyskiff.Fixture
---@param frame number
---@return number
function hazards.eruption(fixture, frame)
  return 1 - (-frame * rules.hazard_pace - fixture.step * 37) % GEYSER_FRAMES / ERUPTION_FRAMES
end

---@param road skyskiff.Course
---@param fixture skyskiff.Fixture
---@param frame integer
---@param point skyskiff.Point
---@param radius number
---@return boolean
function hazards.touches(road, fixture, frame, point, radius)
  if fixture.kind == "geyser" and hazards.eruption(fixture, frame) < 0 then return false end
  local x, y = course.beside(course.node(road, fixture.step), hazards.offset(road, fixture, frame))
  return (x - point.x) ^ 2 + (y - point.y) ^ 2 < (hazards.RADIUS + radius) ^ 2
end

return hazards
