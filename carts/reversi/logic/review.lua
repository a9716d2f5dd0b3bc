-- The review of a finished game: what each move was worth, and what would have been better. The
-- last moves are searched to the end of the game, and the earlier ones are estimated.

local board = require("logic.board")
local computer = require("logic.computer")
local search = require("logic.search")
local think = require("cartwheel.think")

---What the search says of one move. A lead is the number of discs by which the mover would win.
---@class reversi.Verdict
---@field side reversi.Side who moved
---@field played integer
---@field best integer `played`, unless another square was better
---@field lead integer after the move that was played
---@field best_lead integer after the best move
---@field is_exact boolean
---@field is_forced boolean whether there was no other move

---@class reversi.Review
---@field size integer
---@field most_wins boolean
---@field positions reversi.Position[] by the number of moves made, from 0
---@field verdicts reversi.Verdict[] by move; empty until the first rough pass is done
---@field checked integer how many moves have their final verdict
---@field depth? integer the rules that `thought` is working under
---@field exact_squares? integer
---@field thought? cartwheel.Thought

-- A least-squares fit of the search's guesses to exact results, with 12 squares left.
local POINTS_A_DISC = 16
local ROUGH_DEPTH = 2
-- With a lead of this many discs the game is as good as over, so a few lost are no mistake.
local DECISIVE_LEAD = 20
-- A side that is estimated to be this few discs behind still has a game to give away.
local ESTIMATE_MARGIN = 3

---@param value number from `search.best`
---@return integer discs
local function to_discs(value)
  -- Even a shallow search can see the end of a game.
  if math.abs(value) >= search.DISC then return value // search.DISC end
  return math.floor(value / POINTS_A_DISC + 0.5)
end

---The board before a move, as the mover saw it.
---@param self reversi.Review
---@param move integer
---@return integer own
---@return integer others
---@return integer empty
local function sets_before(self, move)
  local position = self.positions[move - 1]
  local own, others = position.discs[position.turn], position.discs[3 - position.turn]
  return own, others, board.block(1, self.size) & ~(own | others)
end

---@param self reversi.Review
---@param move integer
---@param depth integer the most moves to look ahead, unless the end is near
---@param exact_squares integer how near that is
---@return reversi.Verdict
local function judge(self, move, depth, exact_squares)
  local own, others, empty = sets_before(self, move)
  local left = board.count(empty)
  -- A guess favours one side or the other by whose turn it is. Always stopping with an even number
  -- of squares left keeps that from putting a zigzag into the graph.
  depth = left <= exact_squares and left or depth - (left - depth) % 2

  local look = search.new(self.size, self.most_wins, math.huge)
  local played = self.positions[move].last --[[@as integer]]
  local rivals = board.list(board.moves(own, others, empty) & ~played)
  local _, value = search.best(look, own, others, empty, { played }, depth)
  local rival, best_value = search.best(look, own, others, empty, rivals, depth, value)
  local lead, best_lead = to_discs(value), to_discs(best_value)
  return {
    side = self.positions[move - 1].turn,
    played = played,
    best = best_lead > lead and rival or played,
    lead = lead,
    best_lead = math.max(best_lead, lead),
    is_exact = depth >= left,
    is_forced = #rivals == 0,
  }
end

---Judges every move roughly, so that there is a graph at once, and then properly, last move first.
---@param self reversi.Review
---@param depth integer
---@param exact_squares integer
local function judge_all(self, depth, exact_squares)
  local rough = {}
  for move = 1, #self.positions do
    rough[move] = judge(self, move, ROUGH_DEPTH, 0)
  end
  self.verdicts = rough
  for move = #self.positions, 1, -1 do
    self.verdicts[move] = judge(self, move, depth, exact_squares)
    self.checked = self.checked + 1
  end
end

local review = {}

---@param finished reversi.Game
---@param most_wins boolean
---@return reversi.Review
function review.new(finished, most_wins)
  local positions = table.move(finished.history, 1, #finished.history, 0, {})
  positions[#finished.history] = finished.position
  return {
    size = finished.size,
    most_wins = most_wins,
    positions = positions,
    verdicts = {},
    checked = 0,
  }
end

---Thinks for a frame. It starts again if one of its rules has changed.
---@param self reversi.Review
---@param rules { review_depth: integer, review_squares: integer }
function review.update(self, rules)
  if self.depth ~= rules.review_depth or self.exact_squares ~= rules.review_squares then
    self.depth, self.exact_squares, self.checked = rules.review_depth, rules.review_squares, 0
    self.thought = think.start(judge_all, self, self.depth, self.exact_squares)
  end
  think.update(self.thought, computer.NODES_A_FRAME)
end

---@param self reversi.Review
---@return boolean
function review.is_done(self) return self.checked == #self.positions end

---Black's lead after so many moves. It is negative when White is ahead.
---@param self reversi.Review
---@param moves integer from 0
---@return integer lead
---@return boolean is_exact
function review.black_lead(self, moves)
  local verdict = self.verdicts[math.max(moves, 1)]
  if not verdict then return 0, false end
  local lead = moves == 0 and verdict.best_lead or verdict.lead
  return verdict.side == 1 and lead or -lead, verdict.is_exact
end

---A blunder gives away a win or a draw. A mistake only costs discs, while they still matter.
---@param verdict? reversi.Verdict
---@param mistake_discs integer the least cost that counts, but for an exact blunder
---@return "blunder"|"mistake"|nil
function review.fault(verdict, mistake_discs)
  if not verdict or verdict.best == verdict.played then return nil end
  local is_costly = verdict.best_lead - verdict.lead >= mistake_discs
  local margin = verdict.is_exact and 0 or ESTIMATE_MARGIN
  local turns_the_game = verdict.best_lead >= -margin and verdict.lead <= 0
  if turns_the_game and (is_costly or verdict.is_exact) then return "blunder" end
  local is_decided = verdict.lead >= DECISIVE_LEAD or verdict.best_lead <= -DECISIVE_LEAD
  return is_costly and not is_decided and "mistake" or nil
end

---The nearest mistake or blunder after a move or before it, going round at the ends.
---@param self reversi.Review
---@param from integer
---@param direction -1|1
---@param mistake_discs integer
---@return integer? move
function review.next_fault(self, from, direction, mistake_discs)
  local stops = #self.positions + 1
  for distance = 1, stops do
    local move = (from + direction * distance) % stops
    if review.fault(self.verdicts[move], mistake_discs) then return move end
  end
end

---The position that the best move would have made.
---@param self reversi.Review
---@param move integer
---@return reversi.Position
function review.after_best(self, move)
  local own, others = sets_before(self, move)
  local side, square = self.verdicts[move].side, self.verdicts[move].best
  local flips = board.flips(own, others, square)
  local discs = { [side] = own | flips | square, [3 - side] = others ~ flips }
  return { discs = discs, turn = 3 - side, last = square }
end

return review
