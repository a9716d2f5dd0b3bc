-- Ways across a grid of cells. The searches run in native code. Columns and rows start at 1.

local native = require("cartwheel.native")

---@class cartwheel.Grid
---@field width integer
---@field height integer
---@field diagonal boolean whether a step may go diagonally
---@field costs (number|false)[] of stepping into each cell, in reading order; false for a wall

---@class cartwheel.Cell
---@field column integer
---@field row integer

---The way from every cell to the nearest goal.
---@class cartwheel.Field
---@field width integer
---@field height integer
---@field costs number[]
---@field steps integer[]

local CELL_LIMIT = 1024 * 1024

---@param area cartwheel.Grid|cartwheel.Field
---@param column number
---@param row number
---@return integer? index nil outside
local function index_of(area, column, row)
  if column < 1 or column >= area.width + 1 or row < 1 or row >= area.height + 1 then return nil end
  return (math.floor(row) - 1) * area.width + math.floor(column)
end

local path = {}

---A grid in which each open cell costs 1.
---@param width integer
---@param height integer
---@param solid? fun(column: integer, row: integer): any whether a cell is a wall
---@param options? {diagonal: boolean?}
---@return cartwheel.Grid
function path.grid(width, height, solid, options)
  local columns, rows = math.tointeger(width) or 0, math.tointeger(height) or 0
  if columns < 1 or rows < 1 or columns > CELL_LIMIT // rows then
    error(("a grid has 1 to %d whole cells, not %s by %s"):format(CELL_LIMIT, width, height), 2)
  end
  for name in pairs(options or {}) do
    if name ~= "diagonal" then error(("no option %q; there is only diagonal"):format(name), 2) end
  end
  local costs = {}
  for row = 1, rows do
    for column = 1, columns do
      costs[#costs + 1] = not (solid and solid(column, row)) and 1
    end
  end
  local diagonal = options ~= nil and options.diagonal == true
  return { width = columns, height = rows, diagonal = diagonal, costs = costs }
end

---Changes what it costs to step into a cell. Outside the grid it does nothing.
---@param grid cartwheel.Grid
---@param column number
---@param row number
---@param cost number|false 1 or more, or false for a wall
function path.set(grid, column, row, cost)
  local is_valid = cost == false or type(cost) == "number" and cost >= 1
  if not is_valid then error("a cost is 1 or more, or false, not " .. tostring(cost), 2) end
  local index = index_of(grid, column, row)
  if index then grid.costs[index] = cost end
end

---A cheapest way between two cells.
---@param grid cartwheel.Grid
---@param column number
---@param row number
---@param to_column number
---@param to_row number
---@return cartwheel.Cell[]? cells after the first and up to the last; nil if there is no way
---@return number? cost
function path.find(grid, column, row, to_column, to_row)
  return native.find_path(grid, column, row, to_column, to_row)
end

---One search that serves any number of walkers.
---@param grid cartwheel.Grid
---@param goals cartwheel.Cell[]
---@return cartwheel.Field
function path.field(grid, goals)
  local costs, steps = native.flow_field(grid, goals)
  return { width = grid.width, height = grid.height, costs = costs, steps = steps }
end

---The step from a cell toward the nearest goal. It is 0, 0 at a goal, and where there is no way.
---@param field cartwheel.Field
---@param column number
---@param row number
---@return integer across
---@return integer down
function path.step(field, column, row)
  local step = field.steps[index_of(field, column, row)]
  if not step then return 0, 0 end
  return step % 3 - 1, step // 3 - 1
end

---What the way from a cell to the nearest goal costs.
---@param field cartwheel.Field
---@param column number
---@param row number
---@return number? cost nil if there is no way
function path.distance(field, column, row)
  local cost = field.costs[index_of(field, column, row)]
  return cost ~= math.huge and cost or nil
end

return path
