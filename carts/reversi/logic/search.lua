-- Looking ahead: alpha-beta search, and the guess that it makes where it stops.

local board = require("logic.board")
local think = require("cartwheel.think")

---@class reversi.Search
---@field corners integer
---@field edges integer
---@field sign integer 1 if most discs win, and -1 if fewest do
---@field nodes_left number below 0, the search has given up and its values mean nothing

local around, count, flips_of, moves_of = board.around, board.count, board.flips, board.moves

-- What each thing is worth. One disc of a finished game outweighs any guess.
local DISC = 10000
local MOVE, FRONTIER, CORNER, SAFE_EDGE, X_SQUARE, C_SQUARE = 12, 5, 70, 14, 45, 14
-- This far from the leaves, sorting the moves saves more than it costs.
local SORT_DEPTH = 3

---The discs that are joined to a corner along the edges, and so can never be turned.
---@param self reversi.Search
---@param discs integer
---@return integer
local function anchored(self, discs)
  local safe, before, edge = discs & self.corners, 0, discs & self.edges
  while safe ~= before do
    safe, before = around(safe) & edge, safe
  end
  return safe
end

---What one side's discs are worth where they stand.
---@param self reversi.Search
---@param discs integer
---@param risky integer the squares beside an empty corner
---@return integer
local function ground(self, discs, risky)
  local worth = 0
  if discs & self.corners ~= 0 then
    worth = CORNER * count(discs & self.corners) + SAFE_EDGE * count(anchored(self, discs))
  end
  risky = risky & discs
  if risky == 0 then return worth end
  return worth - X_SQUARE * count(risky & ~self.edges) - C_SQUARE * count(risky & self.edges)
end

---Good play keeps its own choices many and the other side's few, until it can take a corner.
---@param self reversi.Search
---@param own integer
---@param others integer
---@param empty integer
---@param moves integer
---@return integer
local function guess(self, own, others, empty, moves)
  local risky, frontier = around(empty & self.corners), around(empty)
  return MOVE * (count(moves) - count(moves_of(others, own, empty)))
    + FRONTIER * (count(others & frontier) - count(own & frontier))
    + self.sign * (ground(self, own, risky) - ground(self, others, risky))
end

---The moves, with those that leave the fewest replies first.
---@param self reversi.Search
---@param own integer
---@param others integer
---@param empty integer
---@param moves integer
---@return integer[]
local function sorted(self, own, others, empty, moves)
  local squares, costs = board.list(moves), {}
  for i, square in ipairs(squares) do
    local flips = flips_of(own, others, square)
    local replies = moves_of(others ~ flips, own | flips | square, empty ~ square)
    local cost, at = count(replies) + 2 * self.sign * count(replies & self.corners), i
    if square & self.corners ~= 0 then cost = cost - 3 * self.sign end
    while at > 1 and costs[at - 1] > cost do
      squares[at], costs[at], at = squares[at - 1], costs[at - 1], at - 1
    end
    squares[at], costs[at] = square, cost
  end
  self.nodes_left = self.nodes_left - #squares
  think.spend(#squares)
  return squares
end

---A position's value to the side to move. A pass uses no depth.
---@param self reversi.Search
---@param own integer
---@param others integer
---@param empty integer
---@param depth integer
---@param alpha number
---@param beta number
---@return number
local function value(self, own, others, empty, depth, alpha, beta)
  self.nodes_left = self.nodes_left - 1
  if self.nodes_left < 0 then return 0 end
  think.spend(1)
  local moves = empty ~= 0 and moves_of(own, others, empty) or 0
  if moves == 0 then
    if empty == 0 or moves_of(others, own, empty) == 0 then
      return DISC * self.sign * (count(own) - count(others))
    end
    return -value(self, others, own, empty, depth, -beta, -alpha)
  end
  if depth == 0 then return guess(self, own, others, empty, moves) end

  local order = depth >= SORT_DEPTH and sorted(self, own, others, empty, moves)
  for i = 1, 64 do
    local square = order and order[i] or moves & -moves
    local flips = flips_of(own, others, square)
    local mine = own | flips | square
    local worth = -value(self, others ~ flips, mine, empty ~ square, depth - 1, -beta, -alpha)
    if worth > alpha then alpha = worth end
    moves = moves ~ square
    if alpha >= beta or moves == 0 then break end
  end
  return alpha
end

local search = { DISC = DISC }

---@param size integer
---@param most_wins boolean
---@param nodes number how many it may visit in all
---@return reversi.Search
function search.new(size, most_wins, nodes)
  local square = board.square
  return {
    corners = square(1, 1) | square(size, 1) | square(1, size) | square(size, size),
    edges = board.block(1, size) ~ board.block(2, size - 1),
    sign = most_wins and 1 or -1,
    nodes_left = nodes,
  }
end

---The best of `squares`, looking `depth` moves ahead; of equals, the first. With a depth of every
---empty square the value is exact: the final lead, times `search.DISC`.
---@param self reversi.Search
---@param own integer
---@param others integer
---@param empty integer
---@param squares integer[]
---@param depth integer
---@param to_beat? number given back as the value if no square is worth more, which is quicker
---@return integer best if the nodes ran out, of the squares that were finished
---@return number value
function search.best(self, own, others, empty, squares, depth, to_beat)
  local best, alpha = squares[1], to_beat or -math.huge
  for _, square in ipairs(squares) do
    local flips = flips_of(own, others, square)
    local mine = own | flips | square
    local worth = -value(self, others ~ flips, mine, empty ~ square, depth - 1, -math.huge, -alpha)
    if self.nodes_left < 0 then break end
    if worth > alpha then
      best, alpha = square, worth
    end
  end
  return best, alpha
end

return search
