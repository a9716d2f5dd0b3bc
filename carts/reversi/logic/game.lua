-- A game of Reversi: turns, passes, the ending and undo. It knows nothing of screens or buttons.

local board = require("logic.board")
local undo = require("cartwheel.undo")

---@alias reversi.Side integer 1 is black, who starts, and 2 is white

---@class reversi.Position
---@field discs integer[] each side's set of squares
---@field turn reversi.Side
---@field last? integer the square just played
---@field passed? reversi.Side who had no move after it

---@class reversi.Game
---@field size integer
---@field position reversi.Position
---@field history reversi.Position[]
---@field state "playing"|"won"|"draw"
---@field winner? reversi.Side

local game = {}

---@param size integer 4 to 8
---@return reversi.Game
function game.new(size)
  local low, high = size // 2, size // 2 + 1
  local black = board.square(high, low) | board.square(low, high)
  local position = { discs = { black, board.block(low, high) ~ black }, turn = 1 }
  return { size = size, position = position, history = {}, state = "playing" }
end

---The board as the side to move sees it.
---@param self reversi.Game
---@return integer own
---@return integer others
---@return integer empty
function game.sets(self)
  local discs, turn = self.position.discs, self.position.turn
  return discs[turn], discs[3 - turn], board.block(1, self.size) & ~(discs[1] | discs[2])
end

---Where the side to move may play.
---@param self reversi.Game
---@return integer set
function game.moves(self) return board.moves(game.sets(self)) end

---@param self reversi.Game
---@param side reversi.Side
---@return integer
function game.count(self, side) return board.count(self.position.discs[side]) end

---How many more discs one side has than the other.
---@param self reversi.Game
---@return integer
function game.lead(self) return math.abs(game.count(self, 1) - game.count(self, 2)) end

---Passes if the side to move must, and ends the game if both must.
---@param self reversi.Game
---@param most_wins boolean
local function pass_or_end(self, most_wins)
  if game.moves(self) ~= 0 then return end
  local now, stuck = self.position, self.position.turn
  now.turn = 3 - stuck
  if game.moves(self) ~= 0 then
    now.passed = stuck
  elseif game.lead(self) == 0 then
    self.state = "draw"
  else
    local black_has_most = game.count(self, 1) > game.count(self, 2)
    self.state, self.winner = "won", black_has_most == most_wins and 1 or 2
  end
end

---Plays for the side to move.
---@param self reversi.Game
---@param square integer
---@param most_wins boolean
---@return integer? flips nil if the move is not legal
function game.play(self, square, most_wins)
  if game.moves(self) & square == 0 then return nil end
  undo.push(self.history, self.position)
  local now, mover = self.position, self.position.turn
  local own, others = game.sets(self)
  local flips = board.flips(own, others, square)
  now.discs[mover], now.discs[3 - mover] = own | flips | square, others ~ flips
  now.turn, now.last, now.passed = 3 - mover, square, nil
  pass_or_end(self, most_wins)
  return flips
end

---Takes the size nearest to `wanted` that holds every disc, and keeps the discs in the middle.
---@param self reversi.Game
---@param wanted integer
---@param most_wins boolean
---@return boolean changed
function game.resize(self, wanted, most_wins)
  if wanted == self.size then return false end
  local left, top, right, bottom = 8, 8, 1, 1
  for _, square in ipairs(board.list(self.position.discs[1] | self.position.discs[2])) do
    local x, y = board.place(square)
    left, top = math.min(left, x), math.min(top, y)
    right, bottom = math.max(right, x), math.max(bottom, y)
  end
  local size = math.max(wanted, right - left + 1, bottom - top + 1)
  if size == self.size then return false end
  local centred = size // 2 - self.size // 2
  local dx = math.max(1 - left, math.min(centred, size - right))
  local dy = math.max(1 - top, math.min(centred, size - bottom))
  for i = 1, #self.history + 1 do
    local position = self.history[i] or self.position
    local discs, shift = position.discs, dy * 8 + dx
    position.discs = { discs[1] << shift, discs[2] << shift }
    position.last = position.last and position.last << shift
  end
  self.size = size
  pass_or_end(self, most_wins)
  return true
end

---Takes back the last move, or all moves since `side` last had the turn.
---@param self reversi.Game
---@param side? reversi.Side
---@return boolean undone
function game.undo(self, side)
  local earlier = undo.pop(self.history, side and function(was) return was.turn == side end)
  if not earlier then return false end
  self.position, self.state, self.winner = earlier, "playing", nil
  return true
end

return game
