-- The easy, medium and hard computer, which also plays on the title. It drops each piece where the
-- stack stays flat and whole, and saves the right-hand column for tetrises while that is safe.
local board = require("logic.board")
local kicks = require("logic.kicks")
local pad = require("logic.pad")
local piece = require("logic.piece")

---@class Bot
---@field pad Pad
---@field piece Piece? the one being placed
---@field board Board? the well that it is placed in; a new width makes a new one
---@field age integer frames spent on it
---@field heights integer[] of each column
---@field tidy boolean the stack is low and has no holes
---@field cost number of the best place so far
---@field turn integer
---@field x integer

local bot = {}

---Frames between presses, by the choices of the `opponent` rule.
---@type table<string, integer>
bot.PACES = { easy = 14, medium = 8, hard = 4 }

-- One orientation is weighed in each, to keep frames short.
local THINKING_FRAMES = 4
-- The time that it takes over a piece, counted in presses.
local FEWEST_PRESSES, MOST_PRESSES = 7, 20

-- Column heights with the piece in place; shared, so that thinking makes no garbage.
local after = {}

---@return Bot
function bot.new()
  return { pad = pad.new(), age = 0, heights = {}, tidy = true, cost = 0, turn = 0, x = 0 }
end

---@param self Bot
---@param well Board
local function survey(self, well)
  self.tidy = #well.rows < well.height / 2
  for x = 1, well.width do
    local height = #well.rows
    while not board.solid(well, x, height) do
      height = height - 1
    end
    self.heights[x] = height
    for y = 1, height do
      self.tidy = self.tidy and board.solid(well, x, y)
    end
  end
end

---@param self Bot
---@param width integer
---@param bounds Orientation
---@param x integer
---@return number cost of dropping a piece straight down there
local function cost_of(self, width, bounds, x)
  local heights, y = self.heights, -math.huge
  for _, cell in ipairs(bounds.cells) do
    y = math.max(y, heights[x + cell.x] + 1 - cell.y)
  end
  table.move(heights, 1, width, 1, after)
  for _, cell in ipairs(bounds.cells) do
    after[x + cell.x] = math.max(after[x + cell.x], y + cell.y)
  end

  local holes, bumps, floor = -#bounds.cells, 0, math.huge
  local stacked = self.tidy and width - 1 or width
  for column = 1, width do
    holes = holes + after[column] - heights[column]
    if column < stacked then
      local bump = math.abs(after[column] - after[column + 1])
      bumps = bumps + bump + math.max(0, bump - 2)
    end
    if column < width then floor = math.min(floor, after[column]) end
  end
  local cost = 12 * holes + bumps + 1.5 * (y + (bounds.top + bounds.bottom) / 2)
  if self.tidy and x + bounds.right == width then
    local tetris = bounds.left == bounds.right and floor >= after[width]
    cost = cost + (tetris and -50 or 12)
  end
  return cost
end

---Weighs every place for one orientation.
---@param self Bot
---@param width integer
---@param bounds Orientation
---@param turn integer
local function think(self, width, bounds, turn)
  for x = 1 - bounds.left, width - bounds.right do
    local cost = cost_of(self, width, bounds, x)
    if cost < self.cost then
      self.cost, self.turn, self.x = cost, turn, x
    end
  end
end

---@param self Bot
---@param falling Piece
---@param well Board
---@param presses number so far
local function press(self, falling, well, presses)
  local buttons = self.pad
  if falling.turn ~= self.turn then buttons.turn = self.turn == 3 and -1 or 1 end
  if falling.x ~= self.x then buttons.tap = falling.x < self.x and 1 or -1 end
  local arrived = not pad.any_press(buttons)
  buttons.hard_drop = presses >= MOST_PRESSES
    or arrived and (presses >= FEWEST_PRESSES or not piece.fits(falling, well, 0, -1))
end

---Call once a frame.
---@param self Bot
---@param game Game
---@param rules table
---@param pace integer one of `bot.PACES`
---@return Pad
function bot.play(self, game, rules, pace)
  pad.release(self.pad)
  local falling = game.piece
  if not falling then return self.pad end
  if falling ~= self.piece or game.board ~= self.board then
    self.piece, self.board, self.age, self.cost = falling, game.board, 0, math.huge
    survey(self, game.board)
  end

  local turn = self.age
  if turn < THINKING_FRAMES then
    if turn < kicks.orientations(rules, falling.kind) then
      think(self, game.board.width, falling.shape[turn], turn)
    end
  elseif self.age % pace == 0 then
    press(self, falling, game.board, self.age / pace)
  end
  self.age = self.age + 1
  return self.pad
end

return bot
