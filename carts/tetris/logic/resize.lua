-- Makes a game's well the size that the rules ask for, around the stack that it has.
local board = require("logic.board")
local piece = require("logic.piece")

---The stack as it was before its width changed. Until the next piece locks, widening the well
---brings back what narrowing it cut off.
---@class Uncut
---@field board Board
---@field shift integer how many columns to the right it has been moved

local resize = {}

-- Empty rows that a shrinking well leaves above its stack.
local HEADROOM = 4

---@param well Board
---@param width integer
---@return integer shift the one that keeps the most blocks, and of those the nearest to the middle
local function best_shift(well, width)
  local middle = width // 2 - well.width // 2
  local best, most = middle, -math.huge
  for shift = width - well.width, 0 do
    local worth = -math.abs(shift - middle) / well.width
    for _, row in ipairs(well.rows) do
      worth = worth + #row:sub(1 - shift, width - shift):gsub("%.", "")
    end
    if worth > most then
      best, most = shift, worth
    end
  end
  return best
end

---@param game Game
---@param width integer
local function set_width(game, width)
  local uncut = game.uncut or { board = game.board, shift = 0 }
  local shift, well = best_shift(uncut.board, width), board.new(width, game.board.height)
  local margin = ("."):rep(width)
  for y, row in ipairs(uncut.board.rows) do
    well.rows[y] = (margin .. row .. margin):sub(width + 1 - shift, 2 * width - shift)
  end
  board.clear_full_rows(well)
  for i, hole in ipairs(game.garbage.holes) do
    game.garbage.holes[i] = math.min(hole, width)
  end
  if game.piece then
    game.piece.x = game.piece.x + shift - uncut.shift
    piece.make_fit(game.piece, well)
  end
  game.board, game.uncut, uncut.shift = well, uncut, shift
end

---@param game Game
---@param rules table
function resize.follow(game, rules)
  if game.board.width ~= rules.width then set_width(game, rules.width) end
  local well, falling = game.board, game.piece
  local height = math.max(rules.height, math.min(well.height, #well.rows + HEADROOM))
  if falling and height < well.height then
    piece.slide(falling, well, 0, -1, piece.bottom(falling) - height)
  end
  well.height = height
end

return resize
