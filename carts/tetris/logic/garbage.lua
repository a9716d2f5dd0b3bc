-- Versus: the rows that a clear sends, and those waiting to rise under a player's stack.
local board = require("logic.board")
local randomiser = require("logic.randomiser")
local units = require("logic.units")

---@class Garbage: Generator
---@field holes integer[] the open column of each waiting row, oldest first
---@field last_hole integer in dig, the open column of the newest row

local garbage = {}

-- More than any well holds, so a longer queue would change nothing but the memory used.
local MAX_WAITING = 99

---@param seed integer
---@return Garbage
function garbage.new(seed) return { seed = seed, holes = {}, last_hole = 0 } end

---@param clear Clear
---@param rules table
---@return integer rows
function garbage.attack(clear, rules)
  if clear.lines == 0 then return 0 end
  local list = clear.spin == "full" and rules.spin_garbage or rules.line_garbage
  local rows = units.item(list, clear.lines) + units.item(rules.combo_garbage, clear.combo)
  if clear.back_to_back then rows = rows + rules.back_to_back_garbage end
  if clear.perfect then rows = rows + rules.perfect_garbage end
  return rows
end

---Queues one attack, whose rows share a hole.
---@param self Garbage
---@param rows integer
---@param width integer
function garbage.receive(self, rows, width)
  local hole = randomiser.roll(self, width)
  for _ = 1, math.min(rows, MAX_WAITING - #self.holes) do
    table.insert(self.holes, hole)
  end
end

---Spends an attack on the waiting rows.
---@param self Garbage
---@param rows integer
---@return integer left over, to be sent
function garbage.cancel(self, rows)
  while rows > 0 and table.remove(self.holes, 1) do
    rows = rows - 1
  end
  return rows
end

---@param self Garbage
---@param well Board
---@param rules table
---@return integer rows that rose
function garbage.rise(self, well, rules)
  local rows = math.min(#self.holes, rules.garbage_cap)
  for _ = 1, rows do
    board.raise(well, table.remove(self.holes, 1))
  end
  return rows
end

return garbage
