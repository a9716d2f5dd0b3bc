-- Initial hold and initial rotation: buttons that act on a piece as it enters, before gravity can
-- land it or the stack can block it.
local units = require("logic.units")

---@class Initial
---@field turn integer the turn that was pressed while no piece was in play, or 0
---@field hold boolean hold was pressed while no piece was in play
---@field turn_held integer the turn whose button is down, or 0
---@field turn_frames integer how long that button has been down
---@field hold_frames integer how long hold has been down

local initial = {}

---@return Initial
function initial.new()
  return { turn = 0, hold = false, turn_held = 0, turn_frames = 0, hold_frames = 0 }
end

---Call once a frame.
---@param self Initial
---@param buttons Pad
---@param waiting boolean no piece is in play
function initial.watch(self, buttons, waiting)
  local is_same_turn = buttons.turn == 0 and buttons.turn_held == self.turn_held
  self.turn_frames = is_same_turn and self.turn_frames + 1 or 0
  self.turn_held = buttons.turn_held
  self.hold_frames = buttons.hold_held and self.hold_frames + 1 or 0
  if waiting and buttons.turn ~= 0 then self.turn = buttons.turn end
  if waiting and buttons.hold then self.hold = true end
end

---What the player asks of the piece that is entering.
---@param self Initial
---@param rules table
---@return integer turn as in a pad
---@return boolean hold
function initial.take(self, rules)
  local turn, hold = self.turn, self.hold
  self.turn, self.hold = 0, false
  if not rules.initial_moves then return 0, false end
  -- Quick players drop a piece before they have let go of its turn, so only a button that has been
  -- down for a while carries over to the next piece.
  local deliberate = units.frames(rules.initial_delay_ms)
  if turn == 0 and self.turn_frames >= deliberate then turn = self.turn_held end
  return turn, hold or self.hold_frames >= deliberate
end

return initial
