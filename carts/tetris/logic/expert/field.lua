-- A stack as the expert imagines it. Each column is one number, with bit 0 for the lowest row, so
-- that thousands of placements can be tried for each piece.
local board = require("logic.board")

---@class Field
---@field columns integer[]
---@field heights integer[] of each column's top block

local field = {}

---A T that points down, from the bottom left of its square.
---@type Cell[]
field.T_DOWN = { { x = 0, y = 1 }, { x = 1, y = 1 }, { x = 2, y = 1 }, { x = 1, y = 0 } }

-- Three cells of a column, read upward: a block, a gap and a block.
local NOTCH, THREE_CELLS = 5, 7

---@param width integer
---@return Field
function field.new(width)
  local self = { columns = {}, heights = {} }
  for x = 1, width do
    self.columns[x], self.heights[x] = 0, 0
  end
  return self
end

---@param well Board
---@return Field
function field.of(well)
  local self = field.new(well.width)
  for x = 1, well.width do
    for y = 1, #well.rows do
      if board.solid(well, x, y) then
        self.columns[x], self.heights[x] = self.columns[x] | 1 << (y - 1), y
      end
    end
  end
  return self
end

---@param self Field
---@param row integer
local function remove_row(self, row)
  local columns, heights, below = self.columns, self.heights, (1 << (row - 1)) - 1
  for x = 1, #columns do
    local column, height = columns[x] & below | columns[x] >> 1 & ~below, heights[x] - 1
    while height > 0 and column >> (height - 1) == 0 do
      height = height - 1
    end
    columns[x], heights[x] = column, height
  end
end

---Makes `self` what `before` becomes when a piece locks in it.
---@param self Field
---@param before Field
---@param cells Cell[]
---@param x integer added to every cell
---@param y integer
---@return integer lines cleared
function field.place(self, before, cells, x, y)
  local columns, heights, width = self.columns, self.heights, #before.columns
  table.move(before.columns, 1, width, 1, columns)
  table.move(before.heights, 1, width, 1, heights)
  for i = 1, #cells do
    local column, row = x + cells[i].x, y + cells[i].y
    columns[column] = columns[column] | 1 << (row - 1)
    if row > heights[column] then heights[column] = row end
  end

  local full = ~0
  for column = 1, width do
    full = full & columns[column]
  end
  local lines, row = 0, 1
  while full ~= 0 do
    if full & 1 == 1 then
      remove_row(self, row - lines)
      lines = lines + 1
    end
    full, row = full >> 1, row + 1
  end
  return lines
end

---@param self Field
---@param cells Cell[]
---@param x integer
---@return integer y where a piece stops, if it is dropped straight down
function field.landing(self, cells, x)
  local heights, y = self.heights, math.mininteger
  for i = 1, #cells do
    local stop = heights[x + cells[i].x] + 1 - cells[i].y
    if stop > y then y = stop end
  end
  return y
end

---Finds a slot for a T-spin: a dip with a ledge on one side, and an overhang on the other.
---@param self Field
---@return integer? x where `field.T_DOWN` goes
---@return integer y
function field.t_slot(self)
  local columns, heights = self.columns, self.heights
  for x = 1, #columns - 2 do
    local left, dip, right = heights[x], heights[x + 1], heights[x + 2]
    if dip < left and columns[x + 2] >> (left - 1) & THREE_CELLS == NOTCH then return x, left end
    if dip < right and columns[x] >> (right - 1) & THREE_CELLS == NOTCH then return x, right end
  end
  return nil, 0
end

return field
