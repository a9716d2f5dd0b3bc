-- What a player, or the computer, asks of a game in one frame.

---@class Pad
---@field left boolean held
---@field right boolean held
---@field soft_drop boolean held
---@field tap integer the direction pressed this frame: -1 left, 1 right, else 0
---@field turn integer pressed this frame: 1 right, -1 left, 2 a half turn, else 0
---@field turn_held integer the same, for a button that is held
---@field down boolean soft drop was pressed this frame
---@field hard_drop boolean pressed this frame
---@field hold boolean pressed this frame
---@field hold_held boolean

local pad = {}

---Lets go of everything.
---@param self table
---@return Pad self
function pad.release(self)
  self.left, self.right, self.soft_drop = false, false, false
  self.tap, self.turn, self.down, self.hard_drop, self.hold = 0, 0, false, false, false
  self.turn_held, self.hold_held = 0, false
  return self
end

---@return Pad
function pad.new() return pad.release({}) end

---@param self Pad
---@return boolean
function pad.any_press(self)
  return self.tap ~= 0 or self.turn ~= 0 or self.down or self.hard_drop or self.hold
end

return pad
