-- Which cells are free, and where a step leads. The free cells are kept in a list, so that picking
-- one at random costs the same however full the board is.

local direction = require("logic.direction")

---@class snake.Point
---@field x integer from 1 at the left
---@field y integer from 1 at the top

---@class snake.Board
---@field width integer
---@field height integer
---@field wraps boolean whether a step past an edge comes in on the far side
---@field walls table<integer, snake.Point> by cell number
---@field portals table<integer, snake.Point> by cell number: the other portal of its pair
---@field links? integer[][] the neighbours of each cell, once a computer snake has needed them
---@field free integer[] the numbers of the free cells, in no order
---@field place (integer|false)[] by cell number: its place in `free`, or false if it is taken

---@param self snake.Board
---@param point snake.Point
---@return integer
local function number(self, point) return (point.y - 1) * self.width + point.x end

local board = {
  ---A cell's number, counted along the rows from 1.
  number = number,
}

---@param a snake.Point
---@param b snake.Point
---@return boolean
function board.same(a, b) return a.x == b.x and a.y == b.y end

---The first of some things that is in a cell, and its place in their list.
---@generic T
---@param things T[]
---@param point snake.Point
---@return T? thing
---@return integer? index
function board.find(things, point)
  for i, thing in ipairs(things) do
    if board.same(thing, point) then return thing, i end
  end
end

---@param width integer
---@param height integer
---@param wraps boolean
---@return snake.Board
function board.new(width, height, wraps)
  local self = {
    width = width,
    height = height,
    wraps = wraps,
    walls = {},
    portals = {},
    free = {},
    place = {},
  }
  for i = 1, width * height do
    self.free[i], self.place[i] = i, i
  end
  return self
end

---@param self snake.Board
---@param point snake.Point
---@return boolean
function board.contains(self, point)
  return point.x >= 1 and point.x <= self.width and point.y >= 1 and point.y <= self.height
end

---Brings a point that is past an edge in from the far side.
---@param self snake.Board
---@param point snake.Point
function board.wrap(self, point)
  point.x = (point.x - 1) % self.width + 1
  point.y = (point.y - 1) % self.height + 1
end

---Where one step leads. A step into a portal comes out on the far side of its twin.
---@param self snake.Board
---@param from snake.Point
---@param heading snake.Direction
---@return snake.Point point off the board, if the edge is a wall
function board.step(self, from, heading)
  local function beyond(point)
    local to = { x = point.x + direction.DX[heading], y = point.y + direction.DY[heading] }
    if self.wraps then board.wrap(self, to) end
    return to
  end
  local to = beyond(from)
  local twin = board.contains(self, to) and self.portals[number(self, to)]
  return twin and beyond(twin) or to
end

---@param self snake.Board
---@param point snake.Point
---@return boolean free false off the board too
function board.is_free(self, point)
  return board.contains(self, point) and self.place[number(self, point)] ~= false
end

---@param self snake.Board
---@param point snake.Point a free cell
function board.take(self, point)
  local taken = number(self, point)
  local place = self.place[taken] --[[@as integer]]
  local last = self.free[#self.free]
  self.free[place], self.place[last] = last, place
  self.free[#self.free], self.place[taken] = nil, false
end

---@param self snake.Board
---@param point snake.Point a taken cell
function board.release(self, point)
  local released = number(self, point)
  self.free[#self.free + 1] = released
  self.place[released] = #self.free
end

---@param self snake.Board
---@return snake.Point? point nil if the board is full
function board.random_free(self)
  if #self.free == 0 then return nil end
  local picked = self.free[math.random(#self.free)] - 1
  return { x = picked % self.width + 1, y = math.floor(picked / self.width) + 1 }
end

return board
