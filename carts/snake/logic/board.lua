-- Which cells are free. They are kept in a list, so that picking one at random costs the same
-- however full the board is.

---@class snake.Point
---@field x integer from 1 at the left
---@field y integer from 1 at the top

---@class snake.Board
---@field width integer
---@field height integer
---@field free integer[] the numbers of the free cells, in no order
---@field place (integer|false)[] by cell number: its place in `free`, or false if it is taken

---@param self snake.Board
---@param point snake.Point
---@return integer
local function number(self, point) return (point.y - 1) * self.width + point.x end

local board = {}

---@param width integer
---@param height integer
---@return snake.Board
function board.new(width, height)
  local self = { width = width, height = height, free = {}, place = {} }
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
