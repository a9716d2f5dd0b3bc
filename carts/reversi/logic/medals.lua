-- Which of the medals in cart.toml a finished game has earned. Each needs a win over the computer
-- without undo or hints.

local board = require("logic.board")
local game = require("logic.game")
local match = require("logic.match")

local CORNERS = board.square(1, 1) | board.square(8, 1) | board.square(1, 8) | board.square(8, 8)
local SWEEP_DISCS, FLAWLESS_MOVES = 12, 10

---The most discs that a side turned in one move.
---@param finished reversi.Game
---@param side reversi.Side
---@return integer
local function largest_flip(finished, side)
  local most = 0
  for move, before in ipairs(finished.history) do
    local after = finished.history[move + 1] or finished.position
    most = math.max(most, board.count(after.discs[side] & before.discs[3 - side]))
  end
  return most
end

local medals = {}

---@param now reversi.Match
---@param most_wins boolean
---@return table<string, boolean> earned by id
function medals.for_game(now, most_wins)
  if not match.score(now) then return {} end
  local finished = now.game
  local is_classic = finished.size == 8 and most_wins
  local beat_fox, beat_owl = now.weakest ~= "easy", now.weakest == "hard"
  return {
    frog = is_classic,
    fox = is_classic and beat_fox,
    owl = is_classic and beat_owl,
    corners = is_classic and finished.position.discs[now.you] & CORNERS == CORNERS,
    sweep = is_classic and largest_flip(finished, now.you) >= SWEEP_DISCS,
    wipeout = is_classic and game.count(finished, 3 - now.you) == 0,
    small = finished.size == 6 and most_wins and beat_owl,
    fewest = finished.size == 8 and not most_wins and beat_fox,
  }
end

---Whether the review has proved that a win over Fox or Owl ended with no disc thrown away.
---@param now reversi.Match
---@param analysis reversi.Review
---@return boolean
function medals.is_flawless(now, analysis)
  if not match.score(now) or now.weakest == "easy" or analysis.size ~= 8 then return false end
  for move = #analysis.positions - FLAWLESS_MOVES + 1, #analysis.positions do
    local verdict = analysis.verdicts[move]
    if not (verdict and verdict.is_exact) then return false end
    if verdict.side == now.you and verdict.best ~= verdict.played then return false end
  end
  return true
end

return medals
