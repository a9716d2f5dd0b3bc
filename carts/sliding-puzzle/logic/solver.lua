-- Finds a way home. It is the shortest on 3x3 and whenever the end is near. Otherwise it is the way
-- that people use: finish the top row and left column, until 3x3 is left.

local think = require("cartwheel.think")
local tiles = require("logic.tiles")

---A tray that is being solved.
---@class sliding.Work
---@field list integer[]
---@field size integer
---@field locked table<integer, boolean> the cells that are finished
---@field path integer[] each cell that the gap has stepped to

local solver = { NODES_A_FRAME = 6000 }

-- How long to look for the shortest way on a larger tray.
local SHORTEST_NODES = 30000
-- A position of `bring_home` costs about as much as this many of `finish`.
local HOME_COST = 4

---For each cell, the unfinished cells beside it.
---@param work sliding.Work
---@return integer[][]
local function neighbours(work)
  local all = {}
  for cell = 1, #work.list do
    all[cell] = {}
    for _, step in ipairs({ -work.size, -1, 1, work.size }) do
      local other = cell + step
      local beside = work.list[other] and tiles.distance(cell, other, work.size) == 1
      if beside and not work.locked[other] then table.insert(all[cell], other) end
    end
  end
  return all
end

---@param work sliding.Work
---@param steps integer[] last first
local function follow(work, steps)
  for i = #steps, 1, -1 do
    tiles.slide(work.list, work.size, steps[i])
    table.insert(work.path, steps[i])
  end
end

---Brings two tiles home, or one named twice, and locks them. The search is breadth first, over
---where they and the gap are: five bits each.
---@param work sliding.Work
---@param first integer
---@param second integer
local function bring_home(work, first, second)
  local list, beside, goal = work.list, neighbours(work), first << 5 | second
  local state = tiles.find(list, first) << 10 | tiles.find(list, second) << 5 | tiles.find(list, 0)
  local queue, came_from, head = { state }, { [state] = state }, 1
  while state >> 5 ~= goal do
    think.spend(HOME_COST)
    local a, b, gap = state >> 10, state >> 5 & 31, state & 31
    for _, cell in ipairs(beside[gap]) do
      local after = (a == cell and gap or a) << 10 | (b == cell and gap or b) << 5 | cell
      if not came_from[after] then
        came_from[after], queue[#queue + 1] = state, after
      end
    end
    head = head + 1
    state = queue[head]
  end
  local steps = {}
  while came_from[state] ~= state do
    steps[#steps + 1], state = state & 31, came_from[state]
  end
  follow(work, steps)
  work.locked[first], work.locked[second] = true, true
end

---Finishes a row or column. Its last two tiles can only go in together.
---@param work sliding.Work
---@param first integer
---@param last integer
---@param step integer
local function finish_line(work, first, last, step)
  for tile = first, last - 2 * step, step do
    bring_home(work, tile, tile)
  end
  bring_home(work, last - step, last)
end

---Solves what is left by the shortest way: iterative deepening, with the sum of the tiles'
---distances from home as the bound.
---@param work sliding.Work
---@param nodes number how many to try before giving up
---@return boolean solved
local function finish(work, nodes)
  local list, beside = table.move(work.list, 1, #work.list, 1, {}), neighbours(work)
  local distances, total, steps = {}, 0, {}
  for cell, tile in ipairs(list) do
    distances[tile] = {}
    for other = 1, #list do
      distances[tile][other] = tiles.distance(tile, other, work.size)
    end
    if tile ~= 0 then total = total + distances[tile][cell] end
  end

  local function descend(gap, previous, away, allowed)
    if away == 0 then return true end
    nodes = nodes - 1
    if nodes < 0 then return false end
    think.spend(1)
    local cells = beside[gap]
    for i = 1, #cells do
      local cell = cells[i]
      local tile = list[cell]
      local after = away + distances[tile][gap] - distances[tile][cell]
      if cell ~= previous and after < allowed then
        list[gap], list[cell] = tile, 0
        if descend(cell, gap, after, allowed - 1) then
          steps[#steps + 1] = cell
          return true
        end
        list[gap], list[cell] = 0, tile
      end
    end
    return false
  end

  local allowed = total
  while not descend(tiles.find(list, 0), 0, total, allowed) do
    if nodes < 0 then return false end
    allowed = allowed + 2
  end
  follow(work, steps)
  return true
end

---The cells that the gap must step to, in order.
---@param list integer[] solvable; it is left solved
---@param size integer
---@return integer[]
function solver.solve(list, size)
  assert(tiles.is_solvable(list, size), "these tiles cannot be solved")
  local work = { list = list, size = size, locked = {}, path = {} }
  for layer = 1, size - 3 do
    if finish(work, SHORTEST_NODES) then return work.path end
    local corner = (layer - 1) * size + layer
    finish_line(work, corner, layer * size, 1)
    finish_line(work, corner + size, (size - 1) * size + layer, size)
  end
  finish(work, math.huge)
  return work.path
end

---For each arrangement on the way home, the cell to slide next. Steps in one line are one slide,
---and where the way crosses itself the later advice stands, which cuts out the loop.
---@param list integer[] it is not changed
---@param size integer
---@return table<string, integer> advice by `solver.key`
function solver.plan(list, size)
  local path, advice = solver.solve(table.move(list, 1, #list, 1, {}), size), {}
  local now, gap = table.move(list, 1, #list, 1, {}), tiles.find(list, 0)
  for i, cell in ipairs(path) do
    local last = i
    while path[last + 1] == path[last] + cell - gap do
      last = last + 1
    end
    advice[solver.key(now)] = path[last]
    tiles.slide(now, size, cell)
    gap = cell
    think.spend(HOME_COST)
  end
  return advice
end

---@param list integer[]
---@return string
function solver.key(list) return string.char(table.unpack(list)) end

return solver
