-- The settled blocks. Columns count from 1 at the left, rows from 1 at the floor.

---@class Board
---@field width integer
---@field height integer visible rows; blocks may also rest above them
---@field rows string[] floor first, up to the top of the stack: `shapes.letter`, G or "."

local board = {}

local EMPTY = string.byte(".")

---@param width integer
---@param height integer
---@return Board
function board.new(width, height) return { width = width, height = height, rows = {} } end

---Whether a cell holds a block or is wall or floor.
---@param self Board
---@param x integer
---@param y integer
---@return boolean
function board.solid(self, x, y)
  if x < 1 or x > self.width or y < 1 then return true end
  local row = self.rows[y]
  return row ~= nil and row:byte(x) ~= EMPTY
end

---@param self Board
---@param cells Cell[]
---@param x integer added to every cell
---@param y integer
---@return boolean
function board.fits(self, cells, x, y)
  for i = 1, #cells do
    if board.solid(self, x + cells[i].x, y + cells[i].y) then return false end
  end
  return true
end

---@param self Board
---@param x integer
---@param y integer
---@param letter string
function board.set(self, x, y, letter)
  local rows = self.rows
  for above = #rows + 1, y do
    rows[above] = ("."):rep(self.width)
  end
  rows[y] = rows[y]:sub(1, x - 1) .. letter .. rows[y]:sub(x + 1)
end

---Removes the full rows and lets the rest down.
---@param self Board
---@return {y: integer, row: string}[] cleared as they were, lowest first
function board.clear_full_rows(self)
  local cleared = {}
  for y = #self.rows, 1, -1 do
    if not self.rows[y]:find(".", 1, true) then
      table.insert(cleared, 1, { y = y, row = table.remove(self.rows, y) })
    end
  end
  while #self.rows > 0 and not self.rows[#self.rows]:find("[^.]") do
    table.remove(self.rows)
  end
  return cleared
end

---Pushes the stack up on a row of garbage.
---@param self Board
---@param hole integer the column left open
function board.raise(self, hole)
  table.insert(self.rows, 1, ("G"):rep(hole - 1) .. "." .. ("G"):rep(self.width - hole))
end

---@param row string
---@return boolean
function board.is_garbage(row) return row:find("G", 1, true) ~= nil end

---@param self Board
---@return string[] rows the visible ones, top first
function board.picture(self)
  local rows = {}
  for y = self.height, 1, -1 do
    rows[#rows + 1] = self.rows[y] or ("."):rep(self.width)
  end
  return rows
end

return board
