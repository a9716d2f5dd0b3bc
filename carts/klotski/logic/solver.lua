-- The shortest way out, by breadth-first search. Pieces of one kind are alike, so a position is one
-- integer, its key: the sets of cells where the soldiers, wide and tall pieces are, and Cao Cao's.

local board = require("logic.board")
local think = require("cartwheel.think")

---@class klotski.Move
---@field key integer the position before it
---@field from integer
---@field to integer

local solver = { NODES_A_FRAME = 900 }

local SOLDIER, WIDE, TALL, CAO_CAO = board.SOLDIER, board.WIDE, board.TALL, board.CAO_CAO
local CELLS, TALL_CELLS = 0xFFFFF, 0xFFFF
-- Where each kind's part of a key starts. Cao Cao's part is a cell's number, and not a set.
local OFFSETS = { 0, 20, 40, 56 }
local LEADER = OFFSETS[CAO_CAO]
local NOT_LEFT, NOT_RIGHT = 0xEEEEE, 0x77777

---What a piece adds to a key.
---@param kind klotski.Kind
---@param cell integer
---@return integer
local function stamp(kind, cell) return (kind == CAO_CAO and cell or 1 << cell) << OFFSETS[kind] end

---@type table<integer, integer>
local CELL_OF_BIT = {}
for cell = 0, board.COLUMNS * board.ROWS - 1 do
  CELL_OF_BIT[1 << cell] = cell
end

---Calls `visit` with every position that is one move from `key`.
---@param key integer
---@param cells integer[] room to work in
---@param visit fun(after: integer, from: integer, to: integer)
local function each_move(key, cells, visit)
  local soldiers, wide = key & CELLS, key >> OFFSETS[WIDE] & CELLS
  local tall, leader = key >> OFFSETS[TALL] & TALL_CELLS, 1 << (key >> LEADER)
  local taken = soldiers | wide * 0x3 | tall * 0x11 | leader * 0x33
  -- Only a piece that touches an empty cell can move.
  local empty = CELLS ~ taken
  local near = empty << 4 | empty >> 4 | empty << 1 & NOT_LEFT | empty >> 1 & NOT_RIGHT
  local near_wide = near | near >> 1
  local movers = soldiers & near
    | wide & near_wide
    | tall & (near | near >> 4)
    | leader & (near_wide | near_wide >> 4)
  while movers ~= 0 do
    local bit = movers & -movers
    local kind = bit & soldiers ~= 0 and SOLDIER
      or bit & wide ~= 0 and WIDE
      or bit & tall ~= 0 and TALL
      or CAO_CAO
    local from = CELL_OF_BIT[bit]
    for i = 2, board.reach(kind, from, taken, cells) do
      visit(key - stamp(kind, from) + stamp(kind, cells[i]), from, cells[i])
    end
    movers = movers ~ bit
  end
end

---@param key integer
---@param came_from table<integer, integer>
---@return klotski.Move[]
local function retrace(key, came_from)
  local moves = {}
  while came_from[key] ~= key do
    local before = came_from[key]
    each_move(before, {}, function(after, from, to)
      if after == key then table.insert(moves, 1, { key = before, from = from, to = to }) end
    end)
    key = before
  end
  return moves
end

---@param pieces klotski.Piece[]
---@return integer
function solver.key(pieces)
  local key = 0
  for _, piece in ipairs(pieces) do
    key = key + stamp(piece.kind, piece.cell)
  end
  return key
end

---The fewest moves that take Cao Cao to the gate.
---@param start integer a key
---@param moving? integer the cell of the piece that moved last, which may go on at no cost
---@return klotski.Move[]? moves nil once every position that can be reached has been tried
---@return integer positions how many were found
function solver.solve(start, moving)
  local queue, came_from, count, cells = { start }, { [start] = start }, 1, {}
  local key, head = start, 1
  local function visit(after)
    if came_from[after] then return end
    count = count + 1
    came_from[after], queue[count] = key, after
  end
  each_move(start, cells, function(after, from)
    if from == moving then visit(after) end
  end)
  while key do
    if key >> LEADER == board.GATE then return retrace(key, came_from), count end
    think.spend(1)
    each_move(key, cells, visit)
    head = head + 1
    key = queue[head]
  end
  return nil, count
end

return solver
