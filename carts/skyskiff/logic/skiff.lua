-- How a skiff answers its controls: thrust, steering, grip, drifting and boosts. Players, rivals
-- and ghosts all go through here. Distances are the map's pixels, and times are frames.

local numbers = require("logic.numbers")

local abs, clamp = math.abs, numbers.clamp

-- A drift's charge reaches each level after so many times `rules.drift_charge`.
local CHARGE_LEVELS = { 1, 2.2, 3.6 }

---@class skyskiff.Controls
---@field steer number from -1 (left) to 1
---@field thrust boolean
---@field brake boolean
---@field drift boolean

---@class skyskiff.Skiff: skyskiff.Point
---@field pilot integer in pilots.lua
---@field player? integer
---@field controls skyskiff.Controls
---@field z number the height over the road
---@field vx number
---@field vy number
---@field vz number
---@field speed number
---@field heading number
---@field rudder number follows the steering, a little late
---@field drift integer the side that it is drifting toward, or 0
---@field charge number
---@field boost number frames left
---@field spin integer frames left
---@field draft number frames spent in another's slipstream
---@field rescue integer frames since it fell, or 0
---@field revs integer frames of thrust before the start
---@field stalled integer frames of thrust that have led nowhere
---@field wrong_way integer frames spent facing backwards
---@field surface "road"|"ice"|"land"|"air"
---@field step integer see logic/course.lua
---@field offset number
---@field safe_step integer where it was last on the road
---@field progress number in laps
---@field splits integer[] the frame at which it ended each lap
---@field place integer
---@field finish? integer the frame at which it finished
---@field is_scratched? boolean whether it touched a rail or fell before it finished
---@field last table<string, integer> the frame of its latest "wall", "boost", "lap" and so on

local skiff = {}

skiff.RADIUS = 8

---@param pilot integer
---@param player? integer
---@return skyskiff.Skiff
function skiff.new(pilot, player)
  return {
    pilot = pilot,
    player = player,
    controls = { steer = 0, thrust = false, brake = false, drift = false },
    x = 0,
    y = 0,
    z = 0,
    vx = 0,
    vy = 0,
    vz = 0,
    speed = 0,
    heading = 0,
    rudder = 0,
    drift = 0,
    charge = 0,
    boost = 0,
    spin = 0,
    draft = 0,
    rescue = 0,
    revs = 0,
    stalled = 0,
    wrong_way = 0,
    surface = "road",
    step = 0,
    offset = 0,
    safe_step = 0,
    progress = 0,
    splits = {},
    place = 1,
    last = {},
  }
end

---How strong a boost its drift has earned so far, from 0 to 3.
---@param self skyskiff.Skiff
---@return integer
function skiff.charge_level(self)
  for level = #CHARGE_LEVELS, 1, -1 do
    if self.charge >= CHARGE_LEVELS[level] * rules.drift_charge then return level end
  end
  return 0
end

---@param self skyskiff.Skiff
---@param frames number
---@param now integer
function skiff.give_boost(self, frames, now)
  if frames <= self.boost then return end
  -- A pad tops the boost up in every frame, and that is one event.
  if frames > self.boost + 2 then self.last.boost = now end
  self.boost = frames
end

---@param self skyskiff.Skiff
function skiff.lose_drift(self)
  self.drift, self.charge = 0, 0
end

---@param self skyskiff.Skiff
---@param race skyskiff.Race
local function update_drift(self, race)
  local controls = self.controls
  local is_able = self.speed > race.top_speed * rules.slowest_drift and self.spin == 0
  if self.drift == 0 then
    if controls.drift and is_able and abs(controls.steer) > 0.3 and self.z == 0 then
      self.drift = controls.steer > 0 and 1 or -1
      self.last.drift = race.frame
    end
  elseif not is_able then
    skiff.lose_drift(self)
  elseif not controls.drift then
    local level = skiff.charge_level(self)
    if level == #CHARGE_LEVELS then self.last.full_boost = race.frame end
    skiff.give_boost(self, level * rules.drift_boost, race.frame)
    skiff.lose_drift(self)
  elseif self.surface == "road" or self.surface == "ice" then
    -- Leaning into the bend charges faster, so weaving down a straight earns little.
    local level = skiff.charge_level(self)
    self.charge = self.charge + 1 + 0.6 * self.rudder * self.drift
    if skiff.charge_level(self) > level then self.last.charge = race.frame end
  end
end

---@param self skyskiff.Skiff
---@param race skyskiff.Race
local function steer(self, race)
  -- The rudder takes a moment to go over, so a tap of a key is a small correction. It comes back
  -- twice as fast, so letting go ends a turn at once.
  local change = self.controls.steer - self.rudder
  local rate = (change * self.rudder < 0 and 2 or 1) / rules.rudder_frames
  self.rudder = self.rudder + clamp(change, -rate, rate)

  local degrees = self.rudder * rules.turn
  if self.drift ~= 0 then degrees = (self.drift * 0.54 + self.rudder * 0.46) * rules.drift_turn end
  self.heading = self.heading + math.rad(degrees) / 60 * race.class.agility
end

---@param self skyskiff.Skiff
---@param race skyskiff.Race
---@param forward number
---@return number forward
local function push(self, race, forward)
  local controls, limit = self.controls, race.top_speed
  if self.boost > 0 then
    limit = limit * rules.boost_speed
    return forward + (limit - forward) * 0.12
  end
  if self.surface == "land" then limit = limit * rules.land_speed end
  if self.draft > 0 then limit = limit * (1 + rules.slipstream * math.min(1, self.draft / 40)) end

  if controls.brake then return math.max(forward - rules.brakes, math.min(forward * 0.9, -0.8)) end
  -- Drifting keeps the sails full, so one thumb is enough for both buttons.
  if self.spin > 0 or not (controls.thrust or controls.drift) then return forward * 0.985 end
  if forward > limit then
    return forward + (limit - forward) * (self.surface == "land" and 0.08 or 0.025)
  end
  return forward + (limit - forward) * rules.acceleration / 100
end

---Moves a skiff through one frame, as if there were nothing to hit.
---@param self skyskiff.Skiff
---@param race skyskiff.Race
function skiff.fly(self, race)
  update_drift(self, race)
  steer(self, race)

  local cos, sin = math.cos(self.heading), math.sin(self.heading)
  local forward, slide = self.vx * cos + self.vy * sin, self.vy * cos - self.vx * sin
  local grip = self.drift ~= 0 and rules.drift_grip or rules.grip
  local carve = self.drift ~= 0 and rules.drift_carve or rules.carve
  if self.surface == "ice" then grip = math.min(grip, rules.ice_grip) end
  if self.surface == "air" then
    grip, carve = rules.air_grip, 1
  end

  local left = slide * (1 - grip)
  if forward > 0 then forward = math.sqrt(forward ^ 2 + (slide ^ 2 - left ^ 2) * carve) end
  if self.surface ~= "air" then forward = push(self, race, forward) end

  self.vx, self.vy = forward * cos - left * sin, forward * sin + left * cos
  self.speed = math.sqrt(forward ^ 2 + left ^ 2)
  self.x, self.y = self.x + self.vx, self.y + self.vy
  if self.boost > 0 and self.surface ~= "air" then self.boost = math.max(0, self.boost - 1) end
  if self.spin > 0 then self.spin = self.spin - 1 end
end

return skiff
