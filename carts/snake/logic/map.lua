-- Turns the text of a designed board into a board. boards/worlds.lua explains the characters.

local board = require("logic.board")

---A board as its author writes it.
---@class snake.Design
---@field name string also the name that its records are saved under
---@field map string a line for each row
---@field wraps? boolean whether its edges are open
---@field grow? integer cells that a food adds to the snake; 1 if left out
---@field look? string an arena's colours; a campaign board has those of its world
---@field hint? string
---@field par? integer the most steps that earn a star
---@field melt? integer steps in which each wave of food must be eaten

---@class snake.Map
---@field text string
---@field width integer
---@field height integer
---@field cells table<string, snake.Point[]> where each character is, in reading order

local map = {
  ---A snake's start, by its heading.
  STARTS = { ">", "v", "<", "^" },
  PORTALS = { "@", "&", "%" },
  ---Each key opens the doors that are its capital letter.
  KEYS = { "a", "b" },
}

---@param text string
---@return snake.Map
function map.read(text)
  local self = { text = text, width = 1, height = 0, cells = {} }
  for row in text:gmatch("%S+") do
    self.width, self.height = math.max(self.width, #row), self.height + 1
    for x = 1, #row do
      local character = row:sub(x, x)
      self.cells[character] = self.cells[character] or {}
      table.insert(self.cells[character], { x = x, y = self.height })
    end
  end
  if self.height == 0 then error("a board's map has no rows", 0) end
  return self
end

---@param self snake.Map
---@param character string
---@return snake.Point[]
function map.find(self, character) return self.cells[character] or {} end

---@param on snake.Board
---@param point snake.Point
local function add_wall(on, point)
  on.walls[board.number(on, point)] = point
  board.take(on, point)
end

---Fills in whatever no snake could get to, so that no food can ever be put there.
---@param self snake.Map
---@param on snake.Board
local function fill_pockets(self, on)
  local queue, reached = {}, {}
  local function visit(point)
    if not board.is_free(on, point) or reached[board.number(on, point)] then return end
    reached[board.number(on, point)] = true
    table.insert(queue, point)
  end
  for _, start in ipairs(map.STARTS) do
    for _, point in ipairs(map.find(self, start)) do
      visit(point)
    end
  end
  -- An author who is moving the start may save the map without one.
  if #queue == 0 then return end
  for _, point in ipairs(queue) do
    for heading = 1, 4 do
      visit(board.step(on, point, heading))
    end
  end
  for y = 1, on.height do
    for x = 1, on.width do
      local point = { x = x, y = y }
      if board.is_free(on, point) and not reached[board.number(on, point)] then
        add_wall(on, point)
      end
    end
  end
end

---A board with the map's walls and portals. A portal with no twin is left out.
---@param self snake.Map
---@param wraps boolean
---@return snake.Board
function map.build(self, wraps)
  local on = board.new(self.width, self.height, wraps)
  for _, point in ipairs(map.find(self, "#")) do
    add_wall(on, point)
  end
  for _, character in ipairs(map.PORTALS) do
    local pair = map.find(self, character)
    for i = 1, #pair >= 2 and 2 or 0 do
      on.portals[board.number(on, pair[i])] = pair[3 - i]
      board.take(on, pair[i])
    end
  end
  fill_pockets(self, on)
  return on
end

return map
