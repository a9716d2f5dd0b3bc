-- What is saved: each layout's best result and unfinished game. Both go by the layout's board, so
-- layouts can be renamed, added and put in another order.

local board = require("logic.board")
local game = require("logic.game")

---@class klotski.Unfinished
---@field moves string two letters a move: the piece, from `A` for 1, and its cell, from `a` for 0
---@field helped boolean
---@field marked? boolean

---@class klotski.Progress
---@field version integer
---@field best table<string, integer> the fewest moves; 0 if solved only with hints
---@field unfinished table<string, klotski.Unfinished>
---@field last? string the layout played last

local VERSION = 1
local PIECE_ZERO, CELL_ZERO = ("A"):byte() - 1, ("a"):byte()

---@param value any
---@return table
local function table_or_empty(value) return type(value) == "table" and value or {} end

local progress = {}

---Progress from what `save.read` gave, leaving out whatever makes no sense.
---@param saved any
---@return klotski.Progress
function progress.from(saved)
  saved = table_or_empty(saved)
  local self = { version = VERSION, best = {}, unfinished = {}, last = saved.last }
  for key, moves in pairs(table_or_empty(saved.best)) do
    self.best[key] = math.type(moves) == "integer" and moves >= 0 and moves or nil
  end
  for key, left in pairs(table_or_empty(saved.unfinished)) do
    self.unfinished[key] = type(table_or_empty(left).moves) == "string" and left or nil
  end
  return self
end

---Three stars for par, two for coming close, and one for getting out at all.
---@param layout klotski.Layout
---@param moves? integer 0 if hints were used
---@param close_percent number of par
---@return integer
function progress.stars(layout, moves, close_percent)
  if not moves then return 0 end
  if moves == 0 or moves * 100 > layout.par * close_percent then return 1 end
  return moves <= layout.par and 3 or 2
end

---The stars of a layout's best result.
---@param self klotski.Progress
---@param layout klotski.Layout
---@param close_percent number
---@return integer
function progress.earned(self, layout, close_percent)
  return progress.stars(layout, self.best[layout.board], close_percent)
end

---The fewest moves in which a layout has been solved without hints, if it has.
---@param self klotski.Progress
---@param layout klotski.Layout
---@return integer?
function progress.fewest(self, layout)
  local best = self.best[layout.board]
  return best ~= 0 and best or nil
end

---Keeps a result if it is the layout's best.
---@param self klotski.Progress
---@param layout klotski.Layout
---@param moves integer 0 if hints were used
---@return boolean record whether it is fewer moves than ever, without hints
function progress.solved(self, layout, moves)
  local best = self.best[layout.board] or 0
  local record = moves > 0 and (best == 0 or moves < best)
  self.best[layout.board] = record and moves or best
  return record
end

---Notes a game as it stands.
---@param self klotski.Progress
---@param now klotski.Game
---@return boolean record whether it was won in fewer moves than ever, without hints
function progress.note(self, now)
  local key, count = now.layout.board, game.moves(now)
  self.last, self.unfinished[key] = key, nil
  if now.state == "playing" and count > 0 then
    local moves = {}
    for i = 1, count do
      local after = now.history[i + 1] or now.position
      moves[i] = string.char(PIECE_ZERO + after.moving, CELL_ZERO + after.pieces[after.moving].cell)
    end
    self.unfinished[key] = { moves = table.concat(moves), helped = now.helped, marked = now.marked }
  end
  if now.state ~= "won" then return false end
  return progress.solved(self, now.layout, now.helped and 0 or count)
end

---A game of this layout, from where it was left. Its moves are played again, so it is always legal.
---@param self klotski.Progress
---@param layout klotski.Layout
---@return klotski.Game
function progress.resume(self, layout)
  local now, left = game.new(layout), self.unfinished[layout.board]
  if not left then return now end
  for piece, cell in left.moves:gmatch("(.)(.)") do
    local index, to = piece:byte() - PIECE_ZERO, cell:byte() - CELL_ZERO
    if not now.position.pieces[index] or index == 1 and to == board.GATE then break end
    if not game.slide(now, index, to) then break end
  end
  now.helped, now.marked = left.helped == true, left.marked == true
  return now
end

return progress
