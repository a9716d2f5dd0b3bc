-- A time trial's ghost. Only the controls are stored, and the ghost is a skiff that is flown by
-- them, so it repeats its run exactly as long as the track and the rules are the same.

local checksum = require("logic.checksum")
local race = require("logic.race")
local skiff = require("logic.skiff")

-- Raise this when a change to logic/ makes old controls lead somewhere else.
local VERSION = 1
-- stylua: ignore
local HANDLING = {
  "laps", "top_speed", "acceleration", "turn", "rudder_frames", "grip", "drift_turn", "drift_grip",
  "drift_charge", "drift_boost", "boost_speed", "pad_boost", "rocket_frames", "land_speed",
  "ice_grip", "wind", "rail_bounce", "rail_loss", "rocket_boost", "gravity", "hazard_pace",
  "spin_frames", "carve", "drift_carve", "air_grip", "brakes", "slowest_drift",
}
local LONGEST_RUN = 10 * 60 * 60

---@class skyskiff.Record
---@field version integer
---@field conditions integer
---@field pilot integer
---@field splits integer[]
---@field controls string pairs of bytes: the controls, and the frames for which they were held

---@class skyskiff.Ghost
---@field record skyskiff.Record
---@field skiff skyskiff.Skiff
---@field at integer the place in the record's controls
---@field held integer the frames for which that pair has been played

---@class skyskiff.Tape
---@field conditions integer
---@field bytes integer[]

local ghost = {}

---Steering has this many steps to each side, so that the controls fit in a byte.
ghost.STEER_STEPS = 15

---A number for everything that decides where some controls lead.
---@param now skyskiff.Race
---@return integer
function ghost.conditions(now)
  local sum = checksum(now.class.speed, checksum(now.class.agility, now.course.layout.checksum))
  for _, name in ipairs(HANDLING) do
    sum = checksum(rules[name], sum)
  end
  return sum
end

---@param now skyskiff.Race
---@return skyskiff.Tape
function ghost.new_tape(now) return { conditions = ghost.conditions(now), bytes = {} } end

---Adds one frame's controls to a tape.
---@param tape skyskiff.Tape
---@param controls skyskiff.Controls
function ghost.note(tape, controls)
  local bytes = tape.bytes
  local byte = math.floor((controls.steer + 1) * ghost.STEER_STEPS + 0.5) << 3
    | (controls.thrust and 1 or 0)
    | (controls.brake and 2 or 0)
    | (controls.drift and 4 or 0)
  if bytes[#bytes - 1] == byte and bytes[#bytes] < 255 then
    bytes[#bytes] = bytes[#bytes] + 1
  elseif #bytes < 2 * LONGEST_RUN then
    table.insert(bytes, byte)
    table.insert(bytes, 1)
  end
end

---@param tape skyskiff.Tape
---@param craft skyskiff.Skiff which has finished
---@return skyskiff.Record
function ghost.to_record(tape, craft)
  local characters = {}
  for i, byte in ipairs(tape.bytes) do
    characters[i] = string.char(byte)
  end
  return {
    version = VERSION,
    conditions = tape.conditions,
    pilot = craft.pilot,
    splits = craft.splits,
    controls = table.concat(characters),
  }
end

---Whether some save data is a record that can be raced against here.
---@param record any
---@param now skyskiff.Race
---@return boolean
function ghost.fits(record, now)
  return type(record) == "table"
    and record.version == VERSION
    and record.conditions == ghost.conditions(now)
    and type(record.controls) == "string"
    and type(record.splits) == "table"
    and #record.splits == rules.laps
end

---@param record skyskiff.Record
---@param now skyskiff.Race
---@return skyskiff.Ghost
function ghost.new(record, now)
  local craft = skiff.new(record.pilot)
  race.line_up(now, craft, 1)
  return { record = record, skiff = craft, at = 1, held = 0 }
end

---Flies the ghost through the frame that the race has just run.
---@param self skyskiff.Ghost
---@param now skyskiff.Race
function ghost.update(self, now)
  local byte, frames = self.record.controls:byte(self.at, self.at + 1)
  if not frames then return end
  local controls = self.skiff.controls
  controls.steer = ((byte >> 3) - ghost.STEER_STEPS) / ghost.STEER_STEPS
  controls.thrust, controls.brake, controls.drift = byte & 1 > 0, byte & 2 > 0, byte & 4 > 0
  race.move(now, self.skiff)
  self.held = self.held + 1
  if self.held >= frames then
    self.at, self.held = self.at + 2, 0
  end
end

return ghost
