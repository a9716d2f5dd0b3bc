-- Small sums that steering needs everywhere.

local numbers = {}

---@param value number
---@param least number
---@param most number
---@return number
function numbers.clamp(value, least, most)
  return value < least and least or value > most and most or value
end

---The shorter turn from one angle to another: positive is clockwise, which is to the right.
---@param from number
---@param to number
---@return number
function numbers.turn(from, to) return (to - from + math.pi) % (2 * math.pi) - math.pi end

return numbers
