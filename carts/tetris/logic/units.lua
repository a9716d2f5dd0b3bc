-- Turns rule values into the units that the logic counts in.
local units = {}

units.FRAMES_PER_SECOND = 60

---@param ms number
---@return integer frames the nearest whole number
function units.frames(ms) return math.floor(ms * units.FRAMES_PER_SECOND / 1000 + 0.5) end

---Reads a list rule, whose items have no limits: the last item serves for all later ones, and
---anything but a sensible count is 0.
---@param list any[]
---@param index integer
---@return integer
function units.item(list, index)
  local value = list[math.min(index, #list)]
  return type(value) == "number" and value > 0 and value < 1e9 and math.floor(value) or 0
end

return units
