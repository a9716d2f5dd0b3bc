-- Every place that a piece can be steered to, tucks and spins included, with the presses that take
-- it there. It moves the piece with the game's own code, so it finds only what a player could do.
local piece = require("logic.piece")
local think = require("cartwheel.think")

---@alias Move {tap: integer?, turn: integer?}

---Where a piece is after some presses.
---@class Step
---@field piece Piece
---@field presses integer
---@field from Step? the step before
---@field move Move? the press that led here from it
---@field dropped boolean? a soft drop was needed on the way
---@field resting boolean? the piece can fall no further

---@class Route
---@field last Step a hard drop follows it
---@field piece Piece as it locks
---@field spin Spin?

local routes = {}

---@type Move[]
local MOVES = { { turn = 1 }, { turn = -1 }, { turn = 2 }, { tap = -1 }, { tap = 1 } }
local MOST_PRESSES, MOST_SOFT_DROPS = 12, 2
-- Trying every move from one step takes as long as judging this many placements.
local STEP_COST = 4
local SPIN_KEYS = { mini = 1, full = 2 }

---@param base integer
---@param row integer
---@param spin Spin?
---@return integer key
local function key_of(base, row, spin) return (base * 256 + row) * 3 + (SPIN_KEYS[spin] or 0) end

---@param step Step
---@param move Move
---@param well Board
---@param rules table
---@param sink number
---@return Step? step nil if the move is blocked or of no use
local function try(step, move, well, rules, sink)
  local moved = piece.copy(step.piece)
  if move.turn and not piece.rotate(moved, well, rules, move.turn) then return nil end
  if move.tap and piece.slide(moved, well, move.tap, 0, 1) == 0 then return nil end
  -- Only a piece at rest can be tucked with certainty, and only a tuck is worth a soft drop.
  local is_tucked = piece.is_covered(moved, well) or piece.spin(moved, well)
  if is_tucked and not step.resting or step.dropped and not is_tucked then return nil end
  piece.slide(moved, well, 0, -1, sink)
  return {
    piece = moved,
    presses = step.presses + 1,
    from = step,
    move = move,
    dropped = step.dropped,
  }
end

---A breadth-first search. It goes through the routes with no soft drop before those with one.
---@param start Piece
---@param well Board
---@param rules table
---@param sink number rows that the piece falls between two presses
---@return Route[]
function routes.find(start, well, rules, sink)
  local found, seen_steps, seen_places = {}, {}, {}

  local function add(steps, step)
    local at = step.piece
    -- Above the stack, a piece that has fallen further can reach nothing new.
    local row = math.min(piece.bottom(at), #well.rows + 2)
    local key = key_of(4 * at.x + at.turn, row, piece.spin(at, well))
    if not seen_steps[key] then table.insert(steps, step) end
    seen_steps[key] = true
  end

  ---@return Piece landed
  local function hard_drop(step)
    local landed = piece.copy(step.piece)
    local rows = piece.headroom(landed, well)
    step.resting = rows == 0
    if rows > 0 then
      landed.y, landed.kick = landed.y - rows, 0
    end
    local spin = piece.spin(landed, well)
    local key = key_of(piece.footprint(landed), piece.bottom(landed), spin)
    if not seen_places[key] then
      table.insert(found, { last = step, piece = landed, spin = spin })
    end
    seen_places[key] = true
    return landed
  end

  local pending = { { piece = start, presses = 0 } }
  for _ = 0, MOST_SOFT_DROPS do
    local steps = {}
    for _, step in ipairs(pending) do
      add(steps, step)
    end
    pending = {}
    -- The list grows as it is walked.
    for _, step in ipairs(steps) do
      think.spend(STEP_COST)
      local landed = hard_drop(step)
      if not step.resting then
        table.insert(
          pending,
          { piece = landed, presses = step.presses, from = step, dropped = true }
        )
      end
      for _, move in ipairs(step.presses < MOST_PRESSES and MOVES or {}) do
        local further = try(step, move, well, rules, sink)
        if further then add(steps, further) end
      end
    end
  end
  return found
end

return routes
