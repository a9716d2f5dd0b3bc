-- Burrs are the spiky hazards that roll to and fro. One turns back at anything solid, a snake's
-- body included, and is deadly only to a head.

local board = require("logic.board")
local direction = require("logic.direction")
local map = require("logic.map")

---@class snake.Burr: snake.Point
---@field heading snake.Direction
---@field rolling boolean false while it turns round

local STARTS = { [direction.RIGHT] = "-", [direction.DOWN] = "|" }

local burrs = {
  ---A burr moves one cell for this many steps of a snake.
  STEPS = 2,
}

---@param from snake.Map
---@param on snake.Board
---@return snake.Burr[]
function burrs.place(from, on)
  local placed = {}
  for heading, character in ipairs(STARTS) do
    for _, point in ipairs(map.find(from, character)) do
      if board.is_free(on, point) then
        board.take(on, point)
        table.insert(placed, { x = point.x, y = point.y, heading = heading, rolling = false })
      end
    end
  end
  return placed
end

---Moves a burr on by a cell, or turns it round.
---@param burr snake.Burr
---@param on snake.Board
---@return snake.Point? bumped the cell that stopped it
function burrs.roll(burr, on)
  local ahead = board.step(on, burr, burr.heading)
  burr.rolling = board.is_free(on, ahead)
  if not burr.rolling then
    burr.heading = direction.rotate(burr.heading, 2)
    return ahead
  end
  board.release(on, burr)
  burr.x, burr.y = ahead.x, ahead.y
  board.take(on, burr)
end

return burrs
