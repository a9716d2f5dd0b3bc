-- Discs and moves as sets of squares. A set is one integer with a bit a square, eight to a row from
-- the top left; a smaller board uses the top left of the 64.

local board = {}

local NOT_LEFT, NOT_RIGHT = ~0x0101010101010101, ~0x8080808080808080
-- A run of discs that is flanked sideways cannot reach the first or last column.
local INNER = NOT_LEFT & NOT_RIGHT
-- How far a bit moves for a step in each direction. Lua shifts the other way for a negative one.
local SHIFTS = { 1, -1, 7, -7, 9, -9, 8, -8 }

---The squares just beyond each run of `others` that starts beside one of `own`, along one axis.
---@param own integer
---@param others integer
---@param shift integer
---@return integer
local function beyond(own, others, shift)
  local twice, paired = 2 * shift, others & others << shift
  local up, down = others & own << shift, others & own >> shift
  up, down = up | others & up << shift, down | others & down >> shift
  up = up | paired & up << twice
  up = up | paired & up << twice
  paired = paired >> shift
  down = down | paired & down >> twice
  down = down | paired & down >> twice
  return up << shift | down >> shift
end

---The set of one square.
---@param x integer from 1
---@param y integer
---@return integer
function board.square(x, y) return 1 << (y - 1) * 8 + x - 1 end

---@param set integer
---@return integer
function board.count(set)
  set = set - (set >> 1 & 0x5555555555555555)
  set = (set & 0x3333333333333333) + (set >> 2 & 0x3333333333333333)
  return (set + (set >> 4) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56
end

---@param square integer
---@return integer x
---@return integer y
function board.place(square)
  local index = board.count(square - 1)
  return index % 8 + 1, index // 8 + 1
end

---A set's squares, in reading order.
---@param set integer
---@return integer[]
function board.list(set)
  local squares = {}
  while set ~= 0 do
    squares[#squares + 1], set = set & -set, set & set - 1
  end
  return squares
end

---Every square from `first`,`first` to `last`,`last`.
---@param first integer
---@param last integer
---@return integer
function board.block(first, last)
  local set = 0
  for y = first, last do
    set = set | board.square(last, y) * 2 - board.square(first, y)
  end
  return set
end

---A set, and every square that touches it.
---@param set integer
---@return integer
function board.around(set)
  set = set | set << 1 & NOT_LEFT | set >> 1 & NOT_RIGHT
  return set | set << 8 | set >> 8
end

---Where the owner of `own` may play.
---@param own integer
---@param others integer
---@param empty integer
---@return integer
function board.moves(own, others, empty)
  local inner = others & INNER
  local diagonal = beyond(own, inner, 7) | beyond(own, inner, 9)
  return (diagonal | beyond(own, inner, 1) | beyond(own, others, 8)) & empty
end

---The discs that a move turns over.
---@param own integer
---@param others integer
---@param square integer
---@return integer
function board.flips(own, others, square)
  local flips, inner = 0, others & INNER
  for direction = 1, 8 do
    local shift, through = SHIFTS[direction], direction > 6 and others or inner
    local at, run = square << shift, 0
    while at & through ~= 0 do
      at, run = at << shift, run | at
    end
    if at & own ~= 0 then flips = flips | run end
  end
  return flips
end

return board
