-- The rules and the computer players, against plain scans and plain minimax.

local board = require("logic.board")
local computer = require("logic.computer")
local game = require("logic.game")
local match = require("logic.match")
local medals = require("logic.medals")
local review = require("logic.review")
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

local function reviewed(finished, most_wins)
  local analysis = review.new(finished, most_wins)
  repeat
    review.update(analysis, { review_depth = 2, review_squares = 10 })
  until review.is_done(analysis)
  return analysis
end

local function random_game(size)
  local now = game.new(size)
  while now.state == "playing" do
    play_at_random(now)
  end
  return now
end

test("the review's last moves agree with plain minimax, and its first are estimates", function()
  math.randomseed(5)
  for round = 1, 10 do
    local size, sign = 4 + round % 5, round % 3 == 0 and -1 or 1
    local finished = random_game(size)
    local analysis = reviewed(finished, sign == 1)
    local function truth_for(side, position)
      local own, others = position.discs[side], position.discs[3 - side]
      local empty = board.block(1, size) & ~(own | others)
      if position.turn == side then return minimax(own, others, empty, sign) end
      return -minimax(others, own, empty, sign)
    end
    for move, verdict in ipairs(analysis.verdicts) do
      local left, side = size * size - 3 - move, verdict.side
      assert(verdict.is_exact == (left <= 10))
      if left <= 8 then
        assert(verdict.lead == truth_for(side, analysis.positions[move]))
        assert(verdict.best_lead == truth_for(side, analysis.positions[move - 1]))
        assert(verdict.best_lead == truth_for(side, review.after_best(analysis, move)))
      end
    end
    local black_lead = sign * (game.count(finished, 1) - game.count(finished, 2))
    assert(review.black_lead(analysis, #finished.history) == black_lead)
  end
end)

test("a blunder gives the game away, and a mistake costs discs while they matter", function()
  local function fault(best_lead, lead, is_exact)
    local verdict =
      { played = 1, best = 2, best_lead = best_lead, lead = lead, is_exact = is_exact }
    return review.fault(verdict, 6)
  end
  assert(fault(2, 0, true) == "blunder" and fault(0, -2, true) == "blunder")
  assert(fault(2, -2, false) == nil and fault(-2, -12, false) == "blunder")
  assert(fault(-2, -12, true) == "mistake" and fault(10, 4, true) == "mistake")
  assert(fault(10, 6, true) == nil and fault(40, 20, true) == nil and fault(-20, -40, true) == nil)
end)

test("medals follow the opponent and the board, and help earns none", function()
  local now = match.new({ size = 8, you_play = "black" })
  local function earned(weakest)
    now.weakest = weakest
    local ids = {}
    for id, is_earned in pairs(medals.for_game(now, true)) do
      ids[#ids + 1] = is_earned and id or nil
    end
    table.sort(ids)
    return table.concat(ids, " ")
  end
  -- Black's move in the last corner turns six discs along the edge and six on the diagonal.
  local rows = { "B......B", ".W......", "..W.....", "...W....", "....W...", ".....W.." }
  rows[7], rows[8] = "......W.", "BWWWWWW."
  now.game = from_rows(rows, 1)
  game.play(now.game, board.square(8, 8), true)
  assert(earned("easy") == "corners frog sweep wipeout")
  assert(earned("hard") == "corners fox frog owl sweep wipeout")
  assert(earned("human") == "")
  now.helped = true
  assert(earned("hard") == "")
end)

test("a finish is flawless only if each of your last moves was the best", function()
  local function is_flawless(plays_ending_well)
    math.randomseed(6)
    local now = match.new({ size = 8, you_play = "black" })
    while now.game.state == "playing" do
      if now.game.position.turn == 1 and (plays_ending_well or #now.game.history < 50) then
        local level = #now.game.history < 50 and "medium" or "hard"
        game.play(now.game, computer.choose(computer.question(now.game, level, RULES)), true)
      else
        play_at_random(now.game)
      end
    end
    assert(now.game.winner == 1)
    now.weakest = "medium"
    return medals.is_flawless(now, reviewed(now.game, true))
  end
  assert(is_flawless(true) and not is_flawless(false))
end)
