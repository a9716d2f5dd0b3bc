-- Turns left and right, pressed or held, into steps. It knows nothing of pieces, so its charge
-- lasts from one to the next.
local units = require("logic.units")

---@class Autoshift
---@field direction integer -1 left, 1 right, 0 neither
---@field held integer frames since that direction took over

local autoshift = {}

---@return Autoshift
function autoshift.new() return { direction = 0, held = 0 } end

---Of two held directions, the later wins.
---@param current integer
---@param pad Pad
---@return integer direction
---@return boolean fresh
local function choose(current, pad)
  if pad.tap ~= 0 then return pad.tap, true end
  if pad.left and pad.right and current ~= 0 then return current, false end
  local direction = pad.left and -1 or pad.right and 1 or 0
  return direction, direction ~= current
end

---Call once a frame.
---@param self Autoshift
---@param pad Pad
---@param rules table
---@return number steps to take in `self.direction`; may be infinite
function autoshift.step(self, pad, rules)
  local direction, fresh = choose(self.direction, pad)
  self.direction, self.held = direction, fresh and 0 or self.held + 1
  if direction == 0 then return 0 end

  local charged = self.held - units.frames(rules.auto_shift_delay_ms)
  if charged < 0 then return fresh and 1 or 0 end
  if rules.auto_shift_rate_ms == 0 then return math.huge end
  if fresh then return 1 end
  local interval = units.frames(rules.auto_shift_rate_ms)
  if interval > 0 then return charged % interval == 0 and 1 or 0 end
  return math.floor(1000 / units.FRAMES_PER_SECOND / rules.auto_shift_rate_ms)
end

return autoshift
