-- Reads the pictures in the `shapes` rule into cells, in all four orientations.

---@alias Cell {x: integer, y: integer}

---@class Orientation
---@field cells Cell[] from 0 at the bottom left of the shape's square, y up
---@field left integer the bounds of the cells
---@field right integer
---@field bottom integer
---@field top integer
---@field outline integer the same for orientations that look the same, as a bar's do in pairs

---@class Shape
---@field size integer the side of the square that it turns in
---@field [integer] Orientation by quarter turns clockwise, 0 to 3

local shapes = {}

-- The usual pieces come first, in this order, and any others after them by name.
local USUAL = { I = 1, O = 2, T = 3, S = 4, Z = 5, J = 6, L = 7 }
local MAX_SIZE = 5

---@type table<string, Shape|false>
local parsed = {}
---@type table<string, Shape> by kind
local last_usable = {}

---@param cells Cell[]
---@return Orientation
local function bounded(cells)
  local left, right, bottom, top = MAX_SIZE, 0, MAX_SIZE, 0
  for _, cell in ipairs(cells) do
    left, right = math.min(left, cell.x), math.max(right, cell.x)
    bottom, top = math.min(bottom, cell.y), math.max(top, cell.y)
  end
  local outline = 0
  for _, cell in ipairs(cells) do
    outline = outline | 1 << (cell.y - bottom) * MAX_SIZE + cell.x - left
  end
  return {
    cells = cells,
    left = left,
    right = right,
    bottom = bottom,
    top = top,
    outline = outline,
  }
end

---@param picture string
---@return Shape|false
local function parse(picture)
  local rows, size = {}, 0
  for row in picture:gmatch("%S+") do
    rows[#rows + 1] = row
    size = math.max(size, #row, #rows)
  end
  if size > MAX_SIZE or not picture:find("#") or picture:find("[^#.%s]") then return false end

  local cells = {}
  for line, row in ipairs(rows) do
    for column in row:gmatch("()#") do
      cells[#cells + 1] = { x = column - 1, y = size - line }
    end
  end
  local shape = { size = size }
  for turn = 0, 3 do
    shape[turn] = bounded(cells)
    cells = {}
    for i, cell in ipairs(shape[turn].cells) do
      cells[i] = { x = cell.y, y = size - 1 - cell.x }
    end
  end
  return shape
end

---@param picture any
---@return Shape|false
local function lookup(picture)
  if type(picture) ~= "string" then return false end
  if parsed[picture] == nil then parsed[picture] = parse(picture) end
  return parsed[picture]
end

---The name of every piece in the rules.
---@param rules table
---@return string[] kinds never empty
function shapes.kinds(rules)
  local kinds = {}
  for kind in pairs(rules.shapes) do
    kinds[#kinds + 1] = tostring(kind)
  end
  table.sort(kinds, function(a, b)
    if USUAL[a] or USUAL[b] then return (USUAL[a] or math.huge) < (USUAL[b] or math.huge) end
    return a < b
  end)
  return #kinds > 0 and kinds or { "O" }
end

---The one letter that stands for a piece in a board's rows. G is garbage.
---@param kind string
---@return string
function shapes.letter(kind)
  if kind:find("^%w$") and kind ~= "G" then return kind end
  local sum = 0
  for i = 1, #kind do
    sum = sum + kind:byte(i)
  end
  return string.char(("a"):byte() + sum % 26)
end

---A kind's shape under the current rules. A slip in its picture must not spoil the game, so the
---last usable shape stands in, or a single block if there has been none.
---@param rules table
---@param kind string
---@return Shape
function shapes.get(rules, kind)
  last_usable[kind] = lookup(rules.shapes[kind]) or last_usable[kind] or parse("#") --[[@as Shape]]
  return last_usable[kind]
end

---@param rules table
---@return string? kind the first whose picture is unusable
function shapes.unusable(rules)
  for kind, picture in pairs(rules.shapes) do
    if not lookup(picture) then return kind end
  end
end

return shapes
