-- Screen shake. It stays still for players who chose reduced flashing, and uses no random numbers.

---@class cartwheel.Shake
---@field strength number pixels at the start
---@field frames number
---@field left number frames to go

-- Each direction is far from the one before, so that even a short shake reads as one.
local ACROSS = { 1, -1, 0.5, -0.7, 1, -0.4, 0 }
local DOWN = { -0.5, 0.7, -1, 0.2, 0.6, -1, 1 }

---@param self cartwheel.Shake
---@return number pixels
local function reach(self) return self.strength * self.left / self.frames end

local shake = {}

---@return cartwheel.Shake
function shake.new() return { strength = 0, frames = 1, left = 0 } end

---Starts a shake that dies away, unless a stronger one is under way.
---@param self cartwheel.Shake
---@param strength number in pixels
---@param frames? number (15)
function shake.start(self, strength, frames)
  if strength < reach(self) then return end
  self.strength, self.frames = strength, math.max(frames or 15, 1)
  self.left = self.frames
end

---@param self cartwheel.Shake
function shake.update(self) self.left = math.max(self.left - 1, 0) end

---This frame's offset in whole pixels: `gfx.camera(shake.offset(quake))`.
---@param self cartwheel.Shake
---@return integer x
---@return integer y
function shake.offset(self)
  if self.left == 0 or sys.reduced_flashing() then return 0, 0 end
  local turn, pixels = math.floor(self.left) % #ACROSS + 1, reach(self)
  return math.floor(ACROSS[turn] * pixels + 0.5), math.floor(DOWN[turn] * pixels + 0.5)
end

return shake
