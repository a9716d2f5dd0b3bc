-- The 4x5 board and its pieces. Cells are numbered 0 to 19 in reading order, a piece is at its top
-- left cell, and a set of cells is an integer with a bit for each.

---@alias klotski.Kind integer one of the four constants below

---@class klotski.Piece
---@field kind klotski.Kind
---@field cell integer

local board = { COLUMNS = 4, ROWS = 5, SOLDIER = 1, WIDE = 2, TALL = 3, CAO_CAO = 4 }

---Where Cao Cao must get to: the bottom centre.
board.GATE = 13
board.WIDTHS, board.HEIGHTS = { 1, 2, 1, 2 }, { 1, 1, 2, 2 }

local COLUMNS, ROWS = board.COLUMNS, board.ROWS
local SHAPES = { 0x1, 0x3, 0x11, 0x33 }
local DIRECTIONS = { { 0, 1 }, { -1, 0 }, { 1, 0 }, { 0, -1 } }

---@param cell integer
---@return integer column from 1
---@return integer row
function board.place(cell) return cell % COLUMNS + 1, cell // COLUMNS + 1 end

---@param column integer
---@param row integer
---@return integer
function board.cell(column, row) return (row - 1) * COLUMNS + column - 1 end

---The cells that a piece covers.
---@param kind klotski.Kind
---@param cell integer
---@return integer set
function board.cover(kind, cell) return SHAPES[kind] << cell end

---Where one step takes a piece, if it stays on the board.
---@param kind klotski.Kind
---@param cell integer
---@param across integer
---@param down integer
---@return integer? cell
function board.step(kind, cell, across, down)
  local column, row = cell % COLUMNS + across, cell // COLUMNS + down
  if column < 0 or column + board.WIDTHS[kind] > COLUMNS then return nil end
  if row < 0 or row + board.HEIGHTS[kind] > ROWS then return nil end
  return row * COLUMNS + column
end

---By kind and cell: the cells that are one step away.
---@type table<integer, integer[]>[]
local STEPS = {}
for kind = 1, #SHAPES do
  STEPS[kind] = {}
  for cell = 0, COLUMNS * ROWS - 1 do
    STEPS[kind][cell] = {}
    for _, way in ipairs(DIRECTIONS) do
      local steps = STEPS[kind][cell]
      steps[#steps + 1] = board.step(kind, cell, way[1], way[2])
    end
  end
end

---Finds every cell that a piece can slide to, round corners too, nearest first. It fills the
---caller's tables, since the solver calls it a great deal.
---@param kind klotski.Kind
---@param from integer
---@param taken integer the cells that are covered, by this piece too
---@param cells integer[] gets `from`, and then the others
---@param came_from? table<integer, integer> gets the cell before each
---@return integer count
function board.reach(kind, from, taken, cells, came_from)
  local shape, steps = SHAPES[kind], STEPS[kind]
  local blocked, seen, count, head = taken ~ shape << from, 1 << from, 1, 1
  cells[1] = from
  repeat
    local here = cells[head]
    local ahead = steps[here]
    for i = 1, #ahead do
      local cell = ahead[i]
      if shape << cell & blocked == 0 and seen >> cell & 1 == 0 then
        seen, count = seen | 1 << cell, count + 1
        cells[count] = cell
        if came_from then came_from[cell] = here end
      end
    end
    head = head + 1
  until head > count
  return count
end

---@param pieces klotski.Piece[]
---@return integer set
function board.taken(pieces)
  local set = 0
  for _, piece in ipairs(pieces) do
    set = set | board.cover(piece.kind, piece.cell)
  end
  return set
end

---@param pieces klotski.Piece[]
---@param cell integer
---@return integer? index of the piece that covers it
function board.piece_at(pieces, cell)
  for index, piece in ipairs(pieces) do
    if board.cover(piece.kind, piece.cell) >> cell & 1 == 1 then return index end
  end
end

---The cells that a piece passes on its way to `to`, which is the last of them.
---@param pieces klotski.Piece[]
---@param index integer
---@param to integer
---@return integer[]? route nil if it cannot get there, or is there
function board.route(pieces, index, to)
  local piece, came_from, route = pieces[index], {}, {}
  board.reach(piece.kind, piece.cell, board.taken(pieces), {}, came_from)
  while came_from[to] do
    table.insert(route, 1, to)
    to = came_from[to]
  end
  return route[1] and route or nil
end

---Reads a layout: 20 characters, with a letter for each piece and `.` for an empty cell. Spaces
---are ignored. Cao Cao is put first, and the rest follow in reading order.
---@param text string
---@return klotski.Piece[]
function board.parse(text)
  local letters, pieces, sets = text:gsub("%s", ""), {}, {}
  if #letters ~= COLUMNS * ROWS then error(("the layout '%s' is not 4x5"):format(text), 2) end
  for at, letter in letters:gmatch("()([^.])") do
    sets[letter] = (sets[letter] or 0) | 1 << at - 1
  end
  local leaders = 0
  for at, letter in letters:gmatch("()([^.])") do
    local cell, set = at - 1, sets[letter]
    for kind = 1, #SHAPES do
      if set == board.cover(kind, cell) and board.step(kind, cell, 0, 0) then
        local leads = kind == board.CAO_CAO
        table.insert(pieces, leads and 1 or #pieces + 1, { kind = kind, cell = cell })
        sets[letter], leaders = nil, leaders + (leads and 1 or 0)
      end
    end
    if sets[letter] then error(("'%s' in the layout '%s' is no piece"):format(letter, text), 2) end
  end
  if leaders ~= 1 then error(("the layout '%s' needs one 2x2 piece"):format(text), 2) end
  return pieces
end

return board
