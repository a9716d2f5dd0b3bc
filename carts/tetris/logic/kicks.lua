-- The Super Rotation System: where a turning piece may go, in the order that it tries.
local shapes = require("logic.shapes")

local kicks = {}

-- Each list is {x, y} steps, y up, by the orientation turned from and then the one turned to:
-- 0 as the piece enters, 1 right, 2 upside down, 3 left.
-- stylua: ignore
local COMMON = {
  [0] = { [1] = { {0, 0}, {-1, 0}, {-1,  1}, {0, -2}, {-1, -2} },
          [3] = { {0, 0}, { 1, 0}, { 1,  1}, {0, -2}, { 1, -2} } },
  [1] = { [0] = { {0, 0}, { 1, 0}, { 1, -1}, {0,  2}, { 1,  2} },
          [2] = { {0, 0}, { 1, 0}, { 1, -1}, {0,  2}, { 1,  2} } },
  [2] = { [1] = { {0, 0}, {-1, 0}, {-1,  1}, {0, -2}, {-1, -2} },
          [3] = { {0, 0}, { 1, 0}, { 1,  1}, {0, -2}, { 1, -2} } },
  [3] = { [0] = { {0, 0}, {-1, 0}, {-1, -1}, {0,  2}, {-1,  2} },
          [2] = { {0, 0}, {-1, 0}, {-1, -1}, {0,  2}, {-1,  2} } },
}

-- stylua: ignore
local LONG = {
  [0] = { [1] = { {0, 0}, {-2, 0}, { 1, 0}, {-2, -1}, { 1,  2} },
          [3] = { {0, 0}, {-1, 0}, { 2, 0}, {-1,  2}, { 2, -1} } },
  [1] = { [0] = { {0, 0}, { 2, 0}, {-1, 0}, { 2,  1}, {-1, -2} },
          [2] = { {0, 0}, {-1, 0}, { 2, 0}, {-1,  2}, { 2, -1} } },
  [2] = { [1] = { {0, 0}, { 1, 0}, {-2, 0}, { 1, -2}, {-2,  1} },
          [3] = { {0, 0}, { 2, 0}, {-1, 0}, { 2,  1}, {-1, -2} } },
  [3] = { [0] = { {0, 0}, { 1, 0}, {-2, 0}, { 1, -2}, {-2,  1} },
          [2] = { {0, 0}, {-2, 0}, { 1, 0}, {-2, -1}, { 1,  2} } },
}

-- SRS has no half turns, so these are an addition, by the orientation turned from. A flat piece
-- first tries the row that keeps it where it lay, and an upright one the column.
-- stylua: ignore
local HALF = {
  [0] = { {0, 0}, { 0,  1}, { 1,  1}, {-1,  1}, { 1, 0}, {-1, 0} },
  [1] = { {0, 0}, { 1,  0}, { 1,  2}, { 1,  1}, { 0, 2}, { 0, 1} },
  [2] = { {0, 0}, { 0, -1}, {-1, -1}, { 1, -1}, {-1, 0}, { 1, 0} },
  [3] = { {0, 0}, {-1,  0}, {-1,  2}, {-1,  1}, { 0, 2}, { 0, 1} },
}

local IN_PLACE = { { 0, 0 } }
local TWO_WAY = { I = true, S = true, Z = true }

---@param rules table
---@param kind string
---@return 2|4
function kicks.orientations(rules, kind)
  local two_way = rules.two_orientations and TWO_WAY[kind]
  return two_way and 2 or 4
end

---@param rules table
---@param kind string
---@param from integer an orientation, 0 to 3
---@param direction integer 1 is clockwise, -1 the other way, and 2 a half turn
---@return integer to the orientation reached
---@return integer[][] steps
function kicks.for_turn(rules, kind, from, direction)
  local to = (from + direction) % kicks.orientations(rules, kind)
  if direction == 2 and (to == from or not rules.half_turns) then return from, {} end
  if not rules.kicks then return to, IN_PLACE end
  if direction == 2 then return to, HALF[from] end
  return to, (shapes.get(rules, kind).size > 3 and LONG or COMMON)[from][to]
end

return kicks
