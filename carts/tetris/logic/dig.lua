-- Dig: rows of garbage to clear, each with its hole in another column than the row above.
local board = require("logic.board")
local randomiser = require("logic.randomiser")

local dig = {}

-- Rows that a low well keeps free of garbage, to stack in.
local HEADROOM = 6

---@param well Board
---@return integer rows
local function garbage_in(well)
  local rows = 0
  for _, row in ipairs(well.rows) do
    if board.is_garbage(row) then rows = rows + 1 end
  end
  return rows
end

---Raises new rows in place of those that were dug out. They wait for a combo to end, unless the
---well has none left.
---@param game Game
---@param rules table
---@return integer rows that rose
function dig.refill(game, rules)
  local well, garbage = game.board, game.garbage
  local present = garbage_in(well)
  if present > 0 and game.streak.clears > 0 then return 0 end
  local wanted = math.min(rules.dig_rows, rules.dig_lines - game.dug, well.height - HEADROOM)
  for _ = present + 1, wanted do
    local step = randomiser.roll(garbage, well.width - 1)
    garbage.last_hole = (garbage.last_hole + step - 1) % well.width + 1
    board.raise(well, garbage.last_hole)
  end
  return math.max(0, wanted - present)
end

return dig
