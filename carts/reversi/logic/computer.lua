-- The three computer players. Each is a function from a position to a square.

local board = require("logic.board")
local game = require("logic.game")
local search = require("logic.search")
local think = require("cartwheel.think")

---All that a choice depends on.
---@class reversi.Question
---@field level "easy"|"medium"|"hard"
---@field own integer
---@field others integer
---@field empty integer
---@field size integer
---@field most_wins boolean
---@field exact_squares integer

local computer = {}

computer.NODES_A_FRAME = 1000
-- With these, the longest thought is under 170 frames.
local MIDGAME_NODES, ENDGAME_NODES = 30000, 160000
-- How far each level's judgement of a move may be off: in discs, and in the search's points.
local EASY_WHIM, MEDIUM_WHIM = 3, 24

---@param squares integer[]
---@param worth_of fun(square: integer): number
---@return integer
local function highest(squares, worth_of)
  local best, most = squares[1], -math.huge
  for _, square in ipairs(squares) do
    local worth = worth_of(square)
    if worth > most then
      best, most = square, worth
    end
  end
  return best
end

---@type table<string, fun(ask: reversi.Question, squares: integer[]): integer>
local LEVELS = {}

-- Grabs discs, as beginners do.
function LEVELS.easy(ask, squares)
  return highest(squares, function(square)
    local flips = board.count(board.flips(ask.own, ask.others, square))
    return (ask.most_wins and flips or -flips) + math.random(0, EASY_WHIM)
  end)
end

-- Knows about corners, and sees your reply.
function LEVELS.medium(ask, squares)
  local look = search.new(ask.size, ask.most_wins, math.huge)
  return highest(squares, function(square)
    local _, worth = search.best(look, ask.own, ask.others, ask.empty, { square }, 2)
    return worth + math.random(0, MEDIUM_WHIM)
  end)
end

-- Looks one move deeper at a time while its nodes last, and near the end straight to the end.
function LEVELS.hard(ask, squares)
  local left = board.count(ask.empty)
  local exact = left <= ask.exact_squares
  local look = search.new(ask.size, ask.most_wins, exact and ENDGAME_NODES or MIDGAME_NODES)
  for depth = 1, left do
    local to_end = exact and depth > 2
    local best =
      search.best(look, ask.own, ask.others, ask.empty, squares, to_end and left or depth)
    -- The best so far goes first, so that a search cut short can only improve on it.
    for i, square in ipairs(squares) do
      if square == best then table.insert(squares, 1, table.remove(squares, i)) end
    end
    if to_end or not exact and look.nodes_left < MIDGAME_NODES / 2 then break end
  end
  return squares[1]
end

---@param now reversi.Game
---@param level "easy"|"medium"|"hard"
---@param rules { most_wins: boolean, exact_squares: integer }
---@return reversi.Question
function computer.question(now, level, rules)
  local own, others, empty = game.sets(now)
  return {
    level = level,
    own = own,
    others = others,
    empty = empty,
    size = now.size,
    most_wins = rules.most_wins,
    exact_squares = rules.exact_squares,
  }
end

---@param ask reversi.Question the side to move must have a move
---@return integer square
function computer.choose(ask)
  local squares = board.list(board.moves(ask.own, ask.others, ask.empty))
  if #squares == 1 then return squares[1] end
  -- Shuffled, so that equal moves vary from game to game.
  for i = #squares, 2, -1 do
    local j = math.random(i)
    squares[i], squares[j] = squares[j], squares[i]
  end
  return LEVELS[ask.level](ask, squares)
end

---@class reversi.Mind
---@field question? reversi.Question
---@field thought? cartwheel.Thought

---Thinks for a frame. If the question has changed, through an undo or a rule, it starts again.
---@param mind reversi.Mind
---@param ask reversi.Question
---@return integer? square once it has chosen
function computer.ponder(mind, ask)
  for key, value in pairs(ask) do
    if not mind.question or mind.question[key] ~= value then
      mind.question, mind.thought = ask, think.start(computer.choose, ask)
    end
  end
  think.update(mind.thought, computer.NODES_A_FRAME)
  return mind.thought.answer
end

return computer
