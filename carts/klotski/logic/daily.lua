-- The daily game's layout: the pieces are dealt at random until the solver finds a fair puzzle.

local board = require("logic.board")
local noise = require("cartwheel.noise")
local solver = require("logic.solver")

local daily = { LEAST_PAR = 20, MOST_PAR = 50 }

local GENERALS, SOLDIERS = 5, 4

---The traditional set, dealt at random, with Cao Cao in the top three rows.
---@param pick fun(count: integer): integer
---@return klotski.Piece[]? pieces nil if a general found no room
local function deal(pick)
  local pieces = { { kind = board.CAO_CAO, cell = board.cell(pick(3), pick(3)) } }
  for i = 1, GENERALS + SOLDIERS do
    local kind = board.SOLDIER
    if i <= GENERALS then kind = pick(2) == 1 and board.WIDE or board.TALL end
    local taken, places = board.taken(pieces), {}
    for cell = 0, board.COLUMNS * board.ROWS - 1 do
      local fits = board.step(kind, cell, 0, 0) and board.cover(kind, cell) & taken == 0
      if fits then table.insert(places, cell) end
    end
    if #places == 0 then return nil end
    table.insert(pieces, { kind = kind, cell = places[pick(#places)] })
  end
  return pieces
end

---The board as `board.parse` reads it.
---@param pieces klotski.Piece[]
---@return string
local function text_of(pieces)
  local text = ""
  for cell = 0, board.COLUMNS * board.ROWS - 1 do
    local index = board.piece_at(pieces, cell)
    text = text .. (index and ("Cabdefghij"):sub(index, index) or ".")
  end
  return text
end

---A day's layout. It searches, so call it through `cartwheel.think`.
---@param day integer
---@return klotski.Layout
function daily.layout(day)
  -- The title screen reseeds `math.random` in every frame, so the numbers come from `noise`.
  local picks = 0
  local function pick(count)
    picks = picks + 1
    return math.floor(noise.cell(picks, day) * count) + 1
  end
  while true do
    local pieces = deal(pick)
    local moves = pieces and solver.solve(solver.key(pieces))
    if pieces and moves and #moves >= daily.LEAST_PAR then
      -- A deal that is too hard is played part of the way, which is quicker than dealing again.
      local par = math.min(#moves, daily.MOST_PAR + 1 - pick(20))
      for i = 1, #moves - par do
        pieces[board.piece_at(pieces, moves[i].from)].cell = moves[i].to
      end
      return { name = "Today's Ambush", par = par, board = text_of(pieces), is_daily = true }
    end
  end
end

return daily
