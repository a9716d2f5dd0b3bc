-- Finesse is placing a piece with the fewest presses. A tap, a quarter turn and a direction held to
-- the wall each count as one, and every press beyond the fewest is a fault.
local board = require("logic.board")
local piece = require("logic.piece")

local finesse = {}

local MOVES = {
  { shift = -1, steps = 1 },
  { shift = 1, steps = 1 },
  { shift = -1, steps = math.huge },
  { shift = 1, steps = math.huge },
  { turn = 1 },
  { turn = -1 },
}

---A breadth-first search from where the piece enters, in an empty well.
---@param placed Piece
---@param empty Board
---@param rules table
---@return integer presses the fewest that reach its columns, or the player's own if those are fewer
local function fewest_presses(placed, empty, rules)
  local goal, seen = piece.footprint(placed), {}
  local reached = { piece.new(placed.kind, empty, rules) }
  if piece.footprint(reached[1]) == goal then return 0 end
  for presses = 1, placed.presses - 1 do
    local further = {}
    for _, from in ipairs(reached) do
      for _, move in ipairs(MOVES) do
        local moved = piece.copy(from)
        if move.turn then
          piece.rotate(moved, empty, rules, move.turn)
        else
          piece.slide(moved, empty, move.shift, 0, move.steps)
        end
        if piece.footprint(moved) == goal then return presses end
        local key = 4 * moved.x + moved.turn
        if not seen[key] then table.insert(further, moved) end
        seen[key] = true
      end
    end
    if #further == 0 then break end
    reached = further
  end
  return placed.presses
end

---Tucks and spins need extra presses, so they are never faults.
---@param placed Piece about to lock
---@param well Board
---@param rules table
---@return integer faults
function finesse.faults(placed, well, rules)
  if piece.is_covered(placed, well) or piece.spin(placed, well) then return 0 end
  return placed.presses - fewest_presses(placed, board.new(well.width, well.height), rules)
end

return finesse
