-- How a rival drives. It works the same four controls as a player, and remembers nothing, so a
-- change to this file or to pilots.lua shows in the very next frame.

local course = require("logic.course")
local hazards = require("logic.hazards")
local numbers = require("logic.numbers")
local pilots = require("pilots")

local abs, clamp = math.abs, numbers.clamp

-- A rival steers toward the place that it would reach in this many frames.
local LOOK_AHEAD = 20
local GETAWAY_FRAMES = 150
local CARE_ON_ICE = 0.92

---How sharply the road bends over the next few nodes, as a share of what steering alone can do.
---@param craft skyskiff.Skiff
---@param race skyskiff.Race
---@param first integer
---@param last integer
---@return number
local function bend_ahead(craft, race, first, last)
  local road = race.course
  local from, to = course.node(road, craft.step + first), course.node(road, craft.step + last)
  local turn = numbers.turn(from.angle, to.angle) / ((last - first) * road.spacing)
  return turn * craft.speed / (math.rad(rules.turn) / 60 * race.class.agility)
end

---Picks the offset to aim for: the racing line, unless there is something to take or to miss.
---@param craft skyskiff.Skiff
---@param race skyskiff.Race
---@param target skyskiff.Node
---@return number
local function choose_lane(craft, race, target)
  local pilot, road = pilots[craft.pilot], race.course
  local wander = math.sin(race.frame / 70 + craft.pilot * 2) * pilot.wander
  local lane = target.line * pilot.line + wander * target.half

  local ahead = race.order[craft.place - 1]
  if ahead and ahead.step - craft.step < 5 and abs(ahead.offset - lane) < 20 then
    local passing = ahead.offset + (ahead.offset > craft.offset and -22 or 22)
    lane = passing + (ahead.offset - passing) * pilot.temper
  end
  local behind = race.order[craft.place + 1]
  if behind and craft.step - behind.step < 6 then
    lane = lane + (behind.offset - lane) * pilot.blocking
  end

  local fixture = course.node(road, craft.step).coming
  if fixture and fixture.kind == "pad" then
    if abs(fixture.offset - lane) < pilot.greed * race.class.skill * 80 then
      lane = fixture.offset
    end
  elseif fixture then
    local frames = (fixture.step - craft.step) % road.count * road.spacing / (craft.speed + 0.1)
    local danger = hazards.offset(road, fixture, race.frame + frames)
    local side = abs(danger) > 12 and -danger or craft.offset - danger
    if abs(danger - lane) < 30 then lane = danger + (side > 0 and 30 or -30) end
  end

  local margin = target.rails[lane > 0 and 1 or -1] and 15 or 24
  return clamp(lane, margin - target.half, target.half - margin) - target.wind * rules.wind * 12
end

---A rival who is far ahead of every player relaxes by this share, and one behind tries harder.
---@param craft skyskiff.Skiff
---@param race skyskiff.Race
---@return number
local function slack(craft, race)
  local lead = race.best_player and (craft.step - race.best_player.step) / 40 or 0
  return clamp(lead, -1, 1) * rules.catch_up
end

---The share of the top speed at which a rival eases off.
---@param craft skyskiff.Skiff
---@param race skyskiff.Race
---@return number
local function choose_pace(craft, race)
  local pace = race.class.pace * pilots[craft.pilot].pace * rules.rival_pace
  -- Everybody leaves the grid flat out, or a player would pass the whole field at once.
  if race.frame < GETAWAY_FRAMES then pace = pace / race.class.pace end
  if craft.surface == "ice" then pace = pace * CARE_ON_ICE end
  return pace * (1 - slack(craft, race))
end

---Whether a rival has the nerve for a drift here. The answer is the same for a whole stretch of
---road, so that it takes a bend one way or the other.
---@param craft skyskiff.Skiff
---@param race skyskiff.Race
---@return boolean
local function dares(craft, race)
  local luck = (craft.step // 24 * 0.618 + craft.pilot * 0.37) % 1
  local nerve = pilots[craft.pilot].nerve * race.class.skill * rules.rival_pace ^ 2
  return luck < nerve * (1 - 8 * slack(craft, race)) * (craft.surface == "ice" and 0.5 or 1)
end

local driver = {}

---Sets a skiff's controls for this frame.
---@param craft skyskiff.Skiff
---@param race skyskiff.Race
function driver.drive(craft, race)
  local pilot, controls, road = pilots[craft.pilot], craft.controls, race.course
  if race.frame < 0 then
    controls.thrust = race.frame > -rules.rocket_frames * (2 - pilot.nerve * race.class.skill * 1.6)
    return
  end

  local reach = 2 + math.floor(craft.speed * LOOK_AHEAD / road.spacing)
  local target = course.node(road, craft.step + reach)
  local x, y = course.beside(target, choose_lane(craft, race, target))
  local bearing = math.atan(y - craft.y, x - craft.x)
  -- In a slide the bow points one way and the skiff goes another, so aim with some of each.
  local slide = craft.speed > 1 and numbers.turn(craft.heading, math.atan(craft.vy, craft.vx)) or 0
  local miss = numbers.turn(craft.heading + slide * 0.6, bearing)

  local bend = bend_ahead(craft, race, 1, 9)
  if craft.drift == 0 then
    controls.steer = clamp(miss * 3.2, -1, 1)
    local is_worth_it = abs(bend) > 1.4 or abs(bend) > 0.4 and dares(craft, race)
    controls.drift = is_worth_it and bend * controls.steer > 0 and miss * bend > 0.12 * abs(bend)
  else
    controls.steer = clamp(miss * 5 - craft.drift * 1.1, -1, 1)
    controls.drift = miss * craft.drift > -0.06
  end

  local is_too_fast = abs(miss) > 0.75 and craft.speed > race.top_speed * 0.5
  controls.brake = is_too_fast and craft.surface ~= "air"
  controls.thrust = craft.speed < race.top_speed * choose_pace(craft, race)
end

return driver
