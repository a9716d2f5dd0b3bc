---Shakes the screen, for a hit or an explosion. The screen stays still for a player who chose
---reduced flashing. A shake uses no random numbers, so it does not disturb `math.random`.
---
---```lua
---local shake = require("cartwheel.shake")
---
---local quake = shake.new()
---
---function _update()
---  if input.pressed("a") then shake.start(quake, 6, 20) end
---  shake.update(quake)
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.camera(shake.offset(quake))
---  gfx.text("Press Z to shake", 88, 106, 3)
---end
---```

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

---Makes a shake that is at rest.
---@return cartwheel.Shake shake The new shake.
function shake.new() return { strength = 0, frames = 1, left = 0 } end

---Starts a shake that dies away. It does nothing if a stronger shake is under way.
---@param self cartwheel.Shake The shake.
---@param strength number How far the screen moves at first, in pixels.
---@param frames? number How long it lasts. Default: 15.
function shake.start(self, strength, frames)
  if strength < reach(self) then return end
  self.strength, self.frames = strength, math.max(frames or 15, 1)
  self.left = self.frames
end

---Moves the shake on by one frame. Call it in every `_update`.
---@param self cartwheel.Shake The shake.
function shake.update(self) self.left = math.max(self.left - 1, 0) end

---Returns how far to move the picture in this frame. Give both results to `gfx.camera` or
---`camera.apply`.
---@param self cartwheel.Shake The shake.
---@return integer x Whole pixels across. It is 0 at rest.
---@return integer y Whole pixels down. It is 0 at rest.
function shake.offset(self)
  if self.left == 0 or sys.reduced_flashing() then return 0, 0 end
  local turn, pixels = math.floor(self.left) % #ACROSS + 1, reach(self)
  return math.floor(ACROSS[turn] * pixels + 0.5), math.floor(DOWN[turn] * pixels + 0.5)
end

return shake
