-- One snake: its body, the turns that it has been told to make, and how it moves over a board.

local board = require("logic.board")
local direction = require("logic.direction")

---@class snake.Segment: snake.Point
---@field heading snake.Direction the way that the head was going when it came here
---@field step integer how many steps the snake had taken by then
---@field fed? string the kind of food that was swallowed here

---@class snake.Snake
---@field body snake.Segment[] head first
---@field left_behind? snake.Segment the cell that the tail left in the last step, unless it grew
---@field turns snake.Direction[] waiting, one for each step
---@field target snake.Point where the next step goes
---@field progress number 0 to 1: the share of the wait for the next step that has passed
---@field due boolean its step falls in this frame
---@field moving boolean it is due, and the way is clear
---@field stalled integer frames spent facing something in its way
---@field pushing boolean the player is holding the way that it is heading
---@field pushed integer for how many frames
---@field growing integer cells that it has eaten for and not yet grown
---@field grows boolean its tail stays where it is in this step
---@field crashed boolean
---@field computer? string the level of the computer that steers it
---@field score integer

local MOST_TURNS = 2

-- Cells left between a snake and an edge that closes in on it, so that there is time to turn.
local ROOM = 3

---Where the head goes along one axis when the board changes size.
---@param body snake.Segment[]
---@param axis "x"|"y"
---@param old_size integer
---@param size integer
---@return integer
local function shifted_head(body, axis, old_size, size)
  if size >= old_size then return body[1][axis] end
  local overhang = 0
  for _, segment in ipairs(body) do
    overhang = math.max(overhang, segment[axis] - (size - ROOM))
  end
  return math.max(body[1][axis] - overhang, math.min(body[1][axis], 1 + ROOM))
end

local snake = {}

---A straight snake, which is shorter than `length` if something is in the way behind it.
---@param on snake.Board
---@param head snake.Point
---@param length integer
---@param heading snake.Direction
---@return snake.Snake
function snake.new(on, head, length, heading)
  local function segment(back)
    local x, y = head.x - direction.DX[heading] * back, head.y - direction.DY[heading] * back
    return { x = x, y = y, heading = heading, step = -back }
  end
  local body = {}
  while #body < length and board.is_free(on, segment(#body)) do
    table.insert(body, segment(#body))
    board.take(on, body[#body])
  end
  return {
    body = body,
    left_behind = segment(#body),
    turns = {},
    target = segment(-1),
    progress = 0,
    due = false,
    moving = false,
    stalled = 0,
    pushing = false,
    pushed = 0,
    growing = 0,
    grows = false,
    crashed = false,
    score = 0,
  }
end

---The way that it will be going once its waiting turns are made.
---@param self snake.Snake
---@return snake.Direction
function snake.heading(self) return self.turns[#self.turns] or self.body[1].heading end

---Adds a turn to those waiting. A stalled snake takes it in place of the one that would crash.
---@param self snake.Snake
---@param heading snake.Direction
---@return boolean accepted false for straight on, backwards, or one turn too many
function snake.turn(self, heading)
  if self.stalled > 0 and heading ~= direction.rotate(self.body[1].heading, 2) then
    self.turns = {}
  end
  local before = snake.heading(self)
  if heading == before or heading == direction.rotate(before, 2) then return false end
  if #self.turns == MOST_TURNS then return false end
  table.insert(self.turns, heading)
  self.pushed = 0
  return true
end

---Sets `target`, which is off the board if a wall is next.
---@param self snake.Snake
---@param on snake.Board
function snake.aim(self, on)
  self.target = board.step(on, self.body[1], self.turns[1] or self.body[1].heading)
end

---The first half of a step. Every tail moves before any head, so a head may follow a tail closely.
---@param self snake.Snake
---@param on snake.Board
function snake.move_tail(self, on)
  if self.grows then self.growing = self.growing - 1 end
  self.left_behind = not self.grows and self.body[#self.body] or nil
  if self.left_behind then board.release(on, self.left_behind) end
end

---The second half of a step.
---@param self snake.Snake
---@param on snake.Board
function snake.move_head(self, on)
  local neck = self.body[1]
  local heading = table.remove(self.turns, 1) or neck.heading
  local head = { x = self.target.x, y = self.target.y, heading = heading, step = neck.step + 1 }
  table.insert(self.body, 1, head)
  if not self.grows then table.remove(self.body) end
  board.take(on, head)
end

---Takes cells off the tail, but leaves a head and a neck.
---@param self snake.Snake
---@param on snake.Board
---@param cells integer
function snake.shorten(self, on, cells)
  for _ = 1, math.min(cells, #self.body - 2) do
    board.release(on, table.remove(self.body))
  end
end

---Puts the head on a board that has changed, as near as it can be to where it was.
---@param self snake.Snake
---@param old snake.Board
---@param new snake.Board
function snake.carry_head(self, old, new)
  local head = self.body[1]
  head.x = shifted_head(self.body, "x", old.width, new.width)
  head.y = shifted_head(self.body, "y", old.height, new.height)
  local spot = board.is_free(new, head) and head or board.random_free(new) or head
  head.x, head.y = spot.x, spot.y
  board.take(new, head)
end

---Lays the body out behind a carried head in the shape that it had, and cuts off what cannot fit.
---@param self snake.Snake
---@param new snake.Board
function snake.carry_body(self, new)
  local body = { self.body[1] }
  for i = 2, #self.body do
    local ahead, segment = body[i - 1], self.body[i]
    local behind = board.step(new, ahead, direction.rotate(ahead.heading, 2))
    segment.x, segment.y = behind.x, behind.y
    board.wrap(new, segment)
    if not board.is_free(new, segment) then break end
    board.take(new, segment)
    body[i] = segment
  end
  self.body, self.left_behind = body, nil
end

return snake
