-- The falling piece: how it enters, moves and turns, and whether it was spun into place.
local board = require("logic.board")
local kicks = require("logic.kicks")
local shapes = require("logic.shapes")

---@alias Spin "full"|"mini"

---@class Piece
---@field kind string
---@field shape Shape
---@field turn integer quarter turns clockwise, 0 to 3
---@field x integer the bottom left of the shape's square
---@field y integer
---@field kick integer which kick its last turn took; 0 if it has moved since
---@field fall number the part of a row that gravity has built up
---@field lowest integer the lowest row that it has reached
---@field rest integer frames of lock delay used
---@field resets integer lock resets used
---@field landed boolean whether it has touched down, or been kicked up, since it reached `lowest`
---@field presses integer the moves and turns that the player has pressed for it

local piece = {}

-- Clockwise from the top left, so that orientation n points between corners n + 1 and n + 2.
local CORNERS = { { 0, 2 }, { 2, 2 }, { 2, 0 }, { 0, 0 } }
local LAST_KICK = 5

---@param self Piece
---@return Cell[] cells to be offset by the piece's x and y
function piece.cells(self) return self.shape[self.turn].cells end

---@param self Piece
---@return integer row
function piece.bottom(self) return self.y + self.shape[self.turn].bottom end

---@param self Piece
---@param well Board
---@param dx integer
---@param dy integer
---@return boolean
function piece.fits(self, well, dx, dy)
  return board.fits(well, piece.cells(self), self.x + dx, self.y + dy)
end

---A piece at the top of the well. It may overlap the stack.
---@param kind string
---@param well Board
---@param rules table
---@return Piece
function piece.new(kind, well, rules)
  local shape = shapes.get(rules, kind)
  local y = rules.spawn_above and well.height + 1 - shape[0].bottom or well.height - shape[0].top
  return {
    kind = kind,
    shape = shape,
    turn = 0,
    x = math.floor((well.width - shape.size) / 2) + 1,
    y = y,
    kick = 0,
    fall = 0,
    lowest = y + shape[0].bottom,
    rest = 0,
    resets = 0,
    landed = false,
    presses = 0,
  }
end

---A piece in the same place, to try moves on. It has none of the timers.
---@param self Piece
---@return Piece
function piece.copy(self)
  local copy = {
    kind = self.kind,
    shape = self.shape,
    turn = self.turn,
    x = self.x,
    y = self.y,
    kick = self.kick,
  }
  return copy --[[@as Piece]]
end

---@param self Piece
---@return integer footprint the same for two pieces that would drop into the same cells
function piece.footprint(self)
  local bounds = self.shape[self.turn]
  return bounds.outline * 32 + self.x + bounds.left
end

---Whether the stack has a block anywhere above one of the piece's.
---@param self Piece
---@param well Board
---@return boolean
function piece.is_covered(self, well)
  for _, cell in ipairs(piece.cells(self)) do
    for y = self.y + cell.y + 1, #well.rows do
      if board.solid(well, self.x + cell.x, y) then return true end
    end
  end
  return false
end

---Slides the piece in a straight line until something stops it.
---@param self Piece
---@param well Board
---@param dx integer
---@param dy integer
---@param limit number the most steps to take
---@return integer steps
function piece.slide(self, well, dx, dy, limit)
  local steps = 0
  while steps < limit and piece.fits(self, well, dx, dy) do
    self.x, self.y, self.kick = self.x + dx, self.y + dy, 0
    steps = steps + 1
  end
  return steps
end

---@param self Piece
---@param well Board
---@return integer rows how far it can fall
function piece.headroom(self, well)
  local rows = math.max(0, piece.bottom(self) - #well.rows - 1)
  while piece.fits(self, well, 0, -rows - 1) do
    rows = rows + 1
  end
  return rows
end

---@param self Piece
---@param well Board
---@param rules table
---@param direction integer 1 is clockwise, -1 the other way, and 2 a half turn
---@param stays_down boolean? kicks that would lift it are passed over
---@return boolean turned
function piece.rotate(self, well, rules, direction, stays_down)
  local to, steps = kicks.for_turn(rules, self.kind, self.turn, direction)
  for kick, step in ipairs(steps) do
    local x, y = self.x + step[1], self.y + step[2]
    local allowed = not stays_down or y <= self.y
    if allowed and board.fits(well, self.shape[to].cells, x, y) then
      self.turn, self.x, self.y = to, x, y
      -- Only a quarter turn's last kick makes a mini T-spin a full one.
      self.kick = direction == 2 and 1 or kick
      return true
    end
  end
  return false
end

---Moves in from the walls, and up out of the stack.
---@param self Piece
---@param well Board
function piece.make_fit(self, well)
  local bounds = self.shape[self.turn]
  self.x = math.max(1 - bounds.left, math.min(self.x, well.width - bounds.right))
  while not piece.fits(self, well, 0, 0) do
    self.y = self.y + 1
  end
end

---Takes the shape that the rules now give.
---@param self Piece
---@param well Board
---@param rules table
function piece.reshape(self, well, rules)
  local shape = shapes.get(rules, self.kind)
  if shape == self.shape then return end
  self.shape = shape
  piece.make_fit(self, well)
end

---The three-corner rule.
---@param self Piece
---@param well Board
---@return Spin?
function piece.spin(self, well)
  if self.kind ~= "T" or self.kick == 0 or self.shape.size ~= 3 then return nil end
  local filled, in_front = 0, 0
  for i, corner in ipairs(CORNERS) do
    if board.solid(well, self.x + corner[1], self.y + corner[2]) then
      filled = filled + 1
      if (i - 1 - self.turn) % 4 < 2 then in_front = in_front + 1 end
    end
  end
  if filled < 3 then return nil end
  return (in_front == 2 or self.kick == LAST_KICK) and "full" or "mini"
end

return piece
