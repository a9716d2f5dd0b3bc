---Finds the way across a grid of cells, around walls. Use `path.find` for one walker, and
---`path.field` when many walkers share a goal. The searches run in native code.
---
---Columns and rows count from 1. A path may begin inside a wall, so a walker who is pushed into one
---can get out.
---
---```lua
---local path = require("cartwheel.path")
---
---local function is_wall(column, row) return column == 8 and row < 11 end
---
---local grid = path.grid(16, 14, is_wall, { diagonal = true })
---local cells = path.find(grid, 2, 3, 15, 4) or {}
---
---function _draw()
---  gfx.clear(24)
---  gfx.rect_fill(112, 0, 16, 160, 2) -- the wall
---  for _, cell in ipairs(cells) do
---    gfx.circle_fill(cell.column * 16 - 8, cell.row * 16 - 8, 3, 14)
---  end
---end
---```

local native = require("cartwheel.native")

---A grid, as `path.grid` makes it.
---@class cartwheel.Grid
---@field width integer How many columns it has.
---@field height integer How many rows it has.
---@field diagonal boolean Whether a step may go diagonally.
---@field costs (number|false)[] # of stepping into each cell, in reading order; false for a wall

---One cell of a grid.
---@class cartwheel.Cell
---@field column integer Its column, from 1.
---@field row integer Its row, from 1.

---A flow field, which holds the way from every cell to the nearest goal. Read it with `path.step`
---and `path.distance`.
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

---Makes a grid of up to 1,048,576 cells. Each cell is a wall, or costs 1 to enter. For a Tiled map,
---`collide.layer` makes the `solid` function.
---
---With the option `diagonal`, a step may also go diagonally. Such a step costs √2 times as much,
---and never cuts a corner.
---@param width integer How many columns it has.
---@param height integer How many rows it has.
---@param solid? fun(column: integer, row: integer): any Whether a cell is a wall, if any are.
---@param options? {diagonal: boolean?} By default, steps go only across and up or down.
---@return cartwheel.Grid grid The new grid.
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

---Changes what it costs to enter a cell, for mud, water or a door. Outside the grid it does
---nothing.
---@param grid cartwheel.Grid The grid.
---@param column number The cell's column.
---@param row number The cell's row.
---@param cost number|false 1 or more, or `false` for a wall.
function path.set(grid, column, row, cost)
  local is_valid = cost == false or type(cost) == "number" and cost >= 1
  if not is_valid then error("a cost is 1 or more, or false, not " .. tostring(cost), 2) end
  local index = index_of(grid, column, row)
  if index then grid.costs[index] = cost end
end

---Finds a cheapest path from one cell to another, by the A* search. The list leaves out the cell
---that you start from, and ends with the goal.
---@param grid cartwheel.Grid The grid.
---@param column number The column to start from.
---@param row number The row to start from.
---@param to_column number The goal's column.
---@param to_row number The goal's row.
---@return cartwheel.Cell[]? cells The cells to step on in order, or `nil` if there is no path.
---@return number? cost The total cost of those steps.
function path.find(grid, column, row, to_column, to_row)
  return native.find_path(grid, column, row, to_column, to_row)
end

---Finds the way from every cell to the nearest goal, in one search that serves any number of
---walkers. Search again when a goal or the grid changes.
---
---```lua
---local path = require("cartwheel.path")
---
---local field = path.field(path.grid(16, 14), { { column = 8, row = 7 } })
---local rats = { { column = 1, row = 1 }, { column = 16, row = 3 }, { column = 4, row = 14 } }
---
---function _update()
---  if sys.frame() % 20 ~= 0 then return end
---  for _, rat in ipairs(rats) do
---    local across, down = path.step(field, rat.column, rat.row)
---    rat.column, rat.row = rat.column + across, rat.row + down
---  end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.rect_fill(112, 96, 16, 16, 14) -- the cheese
---  for _, rat in ipairs(rats) do
---    gfx.circle_fill(rat.column * 16 - 8, rat.row * 16 - 8, 5, 2)
---  end
---end
---```
---@param grid cartwheel.Grid The grid.
---@param goals cartwheel.Cell[] A list of cells, such as `{ { column = 8, row = 7 } }`.
---@return cartwheel.Field field The flow field, for `path.step` and `path.distance`.
function path.field(grid, goals)
  local costs, steps = native.flow_field(grid, goals)
  return { width = grid.width, height = grid.height, costs = costs, steps = steps }
end

---Returns the next step from a cell towards the nearest goal. The step is 0, 0 at a goal, and where
---there is no path.
---@param field cartwheel.Field The result of `path.field`.
---@param column number The cell's column.
---@param row number The cell's row.
---@return integer across What to add to the column: -1, 0 or 1.
---@return integer down What to add to the row: -1, 0 or 1.
function path.step(field, column, row)
  local step = field.steps[index_of(field, column, row)]
  if not step then return 0, 0 end
  return step % 3 - 1, step // 3 - 1
end

---Returns the cost of the path from a cell to the nearest goal.
---@param field cartwheel.Field The result of `path.field`.
---@param column number The cell's column.
---@param row number The cell's row.
---@return number? cost It is `nil` if there is no path.
function path.distance(field, column, row)
  local cost = field.costs[index_of(field, column, row)]
  return cost ~= math.huge and cost or nil
end

return path
