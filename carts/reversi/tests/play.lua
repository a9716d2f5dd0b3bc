-- The whole cart, played through its buttons and the mouse.

local board = require("logic.board")
local computer = require("logic.computer")

local function taps(buttons)
  for button in buttons:gmatch("%S+") do
    console.tap(button)
  end
  return console.inspect()
end

local function begin(rules, preset)
  console.restart({ rules = rules, preset = preset })
  assert(taps("a").state == "playing")
end

local function click(x, y)
  console.mouse(x, y, true)
  console.step()
  console.mouse(x, y, false)
  console.step()
  return console.inspect()
end

local function place(cell)
  local size = console.inspect().size
  local pixels = size > 6 and 22 or 28
  return click(97 + (cell.x - 0.5 - size / 2) * pixels, 110 + (cell.y - 0.5 - size / 2) * pixels)
end

-- Every move of the computer's must come within 3 seconds.
local function await_turn()
  local waited, moves = 0, console.inspect().moves
  while true do
    local now = console.inspect()
    if now.state ~= "playing" or now.turn == 1 then return now end
    waited, moves = now.moves == moves and waited + 1 or 1, now.moves
    assert(waited <= 180)
    console.step()
  end
end

local function good_move(now)
  local sets = { B = 0, W = 0, ["."] = 0 }
  for y, row in ipairs(now.rows) do
    for x, letter in row:gmatch("()(.)") do
      sets[letter] = sets[letter] | board.square(x, y)
    end
  end
  local ask = { own = sets.B, others = sets.W, empty = sets["."], size = now.size }
  ask.level, ask.most_wins, ask.exact_squares = "medium", true, 0
  local x, y = board.place(computer.choose(ask))
  return { x = x, y = y }
end

local function play_out(choose)
  math.randomseed(1)
  local now = await_turn()
  while now.state == "playing" do
    place((choose or good_move)(now))
    now = await_turn()
  end
  return now
end

test("two people take turns by keys and mouse, and an illegal move is refused", function()
  begin({ opponent = "human" })
  local now = taps("a")
  assert(now.rows[3] == "...B...." and now.rows[4] == "...BB..." and now.turn == 2)
  assert(taps("up a").moves == 1)
  now = place({ x = 3, y = 3 })
  assert(now.rows[4] == "...WB..." and now.discs[1] == 3 and now.discs[2] == 3)
  assert(taps("b").moves == 1)
end)

test("undo takes back the computer's answer too, by the toolbar as well", function()
  begin({})
  taps("a")
  assert(await_turn().moves == 2)
  assert(click(105, 215).moves == 0)
end)

test("the computer opens when you play white, and you cannot move for it", function()
  begin({ you_play = "white" })
  assert(taps("a b").moves == 0)
  console.step(60)
  assert(console.inspect().moves == 1 and taps("b").moves == 1)
end)

test("a hint is a legal move", function()
  begin({})
  taps("x")
  console.step(40)
  assert(place(console.inspect().hint).moves == 1)
end)

test("a win is scored, and the result ignores its first half second", function()
  begin({ computer_ms = 0 }, "small")
  assert(play_out().winner == 1)
  assert(taps(("a "):rep(14)).screen == "result")
  console.step(30)
  assert(not console.inspect().rank, "the board is still in full view")
  taps("a")
  console.step(30)
  assert(console.inspect().rank == 1)
  local now = taps("a")
  assert(now.state == "playing" and now.moves == 0)
end)

test("a win with undo is not scored", function()
  begin({ computer_ms = 0 }, "small")
  place(console.inspect().legal[1])
  taps("b")
  assert(play_out().winner == 1)
  console.step(120)
  assert(not console.inspect().rank)
end)

test("hard moves within 3 seconds at the slowest settings", function()
  begin({ opponent = "hard", computer_ms = 2000, exact_squares = 12 }, "small")
  assert(play_out().winner == 2)
end)

test("thinking survives a rewind and a reload", function()
  local function outcome(disturb)
    begin({ opponent = "hard", computer_ms = 0 })
    taps("a")
    console.step(6)
    assert(console.inspect().thinking)
    disturb()
    return table.concat(await_turn().rows) .. console.frame()
  end
  local plain, edited = outcome(function() end), "--\n" .. console.read("logic/search.lua")
  assert(plain == outcome(function() console.rewind(4) end))
  assert(plain == outcome(function() assert(console.edit("logic/search.lua", edited)) end))
end)

test("the opponent can change while it thinks, and the board resizes around its discs", function()
  begin({})
  taps("a")
  local text = console.read("rules.toml"):gsub('opponent = "easy"', 'opponent = "human"')
  assert(console.edit("rules.toml", (text:gsub("size = 8", "size = 5"))))
  console.step(100)
  local now = console.inspect()
  assert(now.moves == 1 and now.size == 5)
  assert(table.concat(now.rows, " ") == ".B... .BB.. .BW.. ..... .....")
  now = taps("b")
  assert(table.concat(now.rows, " ") == "..... .WB.. .BW.. ..... .....")
  console.menu(2)
  assert(console.inspect().state == "title")
end)

test("changing sides in mid-game hands your discs to the computer", function()
  begin({ computer_ms = 0 })
  assert(console.edit("rules.toml", (console.read("rules.toml"):gsub('= "black"', '= "white"'))))
  console.step(30)
  assert(console.inspect().moves == 1 and console.inspect().turn == 2)
end)

test("the title sets the opponent, colour and board", function()
  local now = taps("down left down right down right a")
  assert(now.size == 6 and rules.opponent == "human" and rules.you_play == "white")
end)

local function open_review(choose)
  begin({ computer_ms = 0 }, "small")
  local ending = play_out(choose)
  console.step(220)
  assert(taps("down a").screen == "review")
  while not console.inspect().review.done do
    console.step()
  end
  return ending
end

test("the review steps by keys, arrows and graph, and ends on the result", function()
  local ending = open_review()
  assert(taps("left").review.move == 0 and taps("right right right left").review.move == 2)
  assert(click(240, 12).review.move == 3 and not console.inspect().review.exact)
  local seen = click(254, 170).review
  assert(seen.move == ending.moves and seen.exact)
  assert(seen.lead == ending.discs[1] - ending.discs[2])
  assert(click(23 + 112, 170).review.move == (ending.moves + 1) // 2)
end)

test("the review jumps to a mistake, and shows the better move in its place", function()
  open_review(function(now) return now.legal[1] end)
  local first = taps("x").review
  assert(first.fault and taps("a").review.shows_better)
  local second = taps("down").review
  assert(second.fault and second.move > first.move and not second.shows_better)
  assert(taps("up").review.move == first.move)
end)

test("coming back from the review does not score the game again", function()
  open_review()
  assert(taps("b").screen == "result")
  console.step(30)
  assert(console.inspect().rank == 1 and taps("a").moves == 0)
end)

test("the review starts again when one of its rules changes", function()
  open_review()
  assert(not taps(("right "):rep(20)).review.exact)
  local text = console.read("rules.toml"):gsub("review_squares = 12", "review_squares = 13")
  assert(console.edit("rules.toml", text))
  repeat
    console.step()
  until console.inspect().review.done
  assert(console.inspect().review.exact)
end)
