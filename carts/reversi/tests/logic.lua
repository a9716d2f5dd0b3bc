-- The rules and the computer players, against plain scans and plain minimax.

local board = require("logic.board")
local computer = require("logic.computer")
local game = require("logic.game")
local search = require("logic.search")
local think = require("cartwheel.think")

local RULES = { most_wins = true, exact_squares = 10 }

local function from_rows(rows, turn)
  local now = game.new(#rows)
  now.position = { discs = { 0, 0 }, turn = turn }
  for y, row in ipairs(rows) do
    for x, letter in row:gmatch("()([BW])") do
      local side = letter == "B" and 1 or 2
      now.position.discs[side] = now.position.discs[side] | board.square(x, y)
    end
  end
  return now
end

local function plain_flips(own, others, x, y)
  local flips = 0
  for dx = -1, 1 do
    for dy = -1, 1 do
      local run = 0
      for step = 1, 7 do
        local at_x, at_y = x + dx * step, y + dy * step
        local inside = math.min(at_x, at_y) >= 1 and math.max(at_x, at_y) <= 8
        local square = inside and board.square(at_x, at_y) or 0
        if square & own ~= 0 then flips = flips | run end
        if square & others == 0 then break end
        run = run | square
      end
    end
  end
  return flips
end

local function minimax(own, others, empty, sign, passed)
  local best
  for _, square in ipairs(board.list(board.moves(own, others, empty))) do
    local flips = board.flips(own, others, square)
    local worth = -minimax(others ~ flips, own | flips | square, empty ~ square, sign)
    best = math.max(best or worth, worth)
  end
  if best then return best end
  if passed then return sign * (board.count(own) - board.count(others)) end
  return -minimax(others, own, empty, sign, true)
end

local function play_at_random(now)
  local squares = board.list(game.moves(now))
  assert(game.play(now, squares[math.random(#squares)], true))
end

local function with_empty_squares(count)
  while true do
    local now = game.new(8)
    while now.state == "playing" and #now.history < 60 - count do
      play_at_random(now)
    end
    if now.state == "playing" then return now end
  end
end

test("moves and flips agree with a plain scan, on every size of board", function()
  math.randomseed(1)
  for round = 1, 25 do
    local now = game.new(4 + round % 5)
    while now.state == "playing" do
      local own, others, empty = game.sets(now)
      local legal = 0
      for _, square in ipairs(board.list(empty)) do
        local flips = plain_flips(own, others, board.place(square))
        assert(board.flips(own, others, square) == flips)
        if flips ~= 0 then legal = legal | square end
      end
      assert(game.moves(now) == legal and legal ~= 0)
      play_at_random(now)
    end
  end
end)

test("black opens at D3, C4, F5 or E6, and nowhere else", function()
  local now, square = game.new(8), board.square
  assert(game.moves(now) == square(4, 3) | square(3, 4) | square(6, 5) | square(5, 6))
  assert(not game.play(now, square(1, 1), true) and not game.play(now, square(4, 4), true))
  assert(#now.history == 0)
end)

test("a side with no move passes, and the game ends when both must", function()
  local now = from_rows({ "BW..", "....", "....", "BW.." }, 1)
  game.play(now, board.square(3, 1), true)
  assert(now.state == "playing" and now.position.turn == 1 and now.position.passed == 2)
  game.play(now, board.square(3, 4), true)
  assert(now.state == "won" and now.winner == 1 and game.count(now, 1) == 6)
end)

test("the fewest discs can win, and equal counts draw", function()
  local now = from_rows({ "BW..", "....", "....", "...W" }, 1)
  game.play(now, board.square(3, 1), false)
  assert(now.winner == 2)
  now = from_rows({ "BW..", "....", "....", ".WWW" }, 1)
  game.play(now, board.square(3, 1), true)
  assert(now.state == "draw" and not now.winner)
end)

test("the endgame search agrees with plain minimax, and hard plays its move", function()
  math.randomseed(2)
  for round = 1, 36 do
    local left, most_wins = round == 35 and 10 or 1 + round % 8, round % 3 ~= 0
    local now, sign = with_empty_squares(left), most_wins and 1 or -1
    local own, others, empty = game.sets(now)
    local truth = minimax(own, others, empty, sign)
    local look = search.new(8, most_wins, math.huge)
    local _, value = search.best(look, own, others, empty, board.list(game.moves(now)), left)
    assert(value == truth * search.DISC, round)

    local ask = computer.question(now, "hard", { most_wins = most_wins, exact_squares = 10 })
    local square = computer.choose(ask)
    local flips = board.flips(own, others, square)
    assert(-minimax(others ~ flips, own | flips | square, empty ~ square, sign) == truth, round)
  end
end)

test("thinking over frames gives the same move as thinking at once", function()
  math.randomseed(3)
  local ask = computer.question(with_empty_squares(36), "hard", RULES)
  math.randomseed(4)
  local at_once = computer.choose(ask)
  math.randomseed(4)
  local thought = think.start(computer.choose, ask)
  while not thought.done do
    think.update(thought, computer.NODES_A_FRAME)
  end
  assert(thought.answer == at_once and thought.frames > 5 and thought.frames <= 32)
end)

test("easy grabs discs where medium takes the corner", function()
  local blank = "........"
  local rows = { ".WB.....", "..B.....", blank, "BWWWWWW.", blank, "...WW...", blank, blank }
  local now = from_rows(rows, 1)
  assert(computer.choose(computer.question(now, "easy", RULES)) == board.square(8, 4))
  assert(computer.choose(computer.question(now, "medium", RULES)) == board.square(1, 1))
end)
