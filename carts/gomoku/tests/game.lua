local function start(rules, preset)
  console.restart({ rules = rules, preset = preset })
  console.tap("a")
end

-- The crossings of the 15 by 15 board are 13 pixels apart, from (12, 12).
local function click(x, y)
  console.mouse(13 * x - 1, 13 * y - 1, true)
  console.step()
  console.mouse(13 * x - 1, 13 * y - 1, false)
  console.step()
end

-- Black plays the given columns of row 8, and white answers far away.
local function play_row(columns)
  for i, x in ipairs(columns) do
    click(x, 8)
    if i < #columns then click(2 * i, 1) end
  end
end

local function wait_for_reply()
  for _ = 1, 300 do
    local game = console.inspect()
    if game.state ~= "playing" or game.turn == game.you then return game end
    console.step(5)
  end
  error("the computer did not move")
end

test("`a` on the title starts a game on an empty 15 by 15 board", function()
  assert(console.inspect().state == "title")
  console.tap("a")
  local game = console.inspect()
  assert(game.state == "playing" and game.width == 15 and #game.moves == 0)
  assert(game.cursor.x == 8 and game.cursor.y == 8 and game.turn == 1)
end)

test("buttons place a stone, and a taken point refuses another", function()
  start({ opponent = "human" })
  console.tap("right")
  console.tap("up")
  console.tap("a")
  console.tap("a")
  local game = console.inspect()
  assert(#game.moves == 1 and game.moves[1].x == 9 and game.moves[1].y == 7)
  assert(game.turn == 2)
end)

test("five in a row wins, and the result ignores early presses", function()
  start({ opponent = "human" })
  play_row({ 3, 4, 5, 6, 7 })
  console.tap("a")
  local game = console.inspect()
  assert(game.state == "won" and game.winner == 1 and game.wins[1] == 1)
  console.step(60)
  console.tap("a")
  game = console.inspect()
  assert(game.state == "playing" and #game.moves == 0 and game.wins[1] == 1)
end)

test("six does not win under exact_five, until that rule is lifted mid-game", function()
  start({ opponent = "human" })
  local file = console.read("rules.toml")
  assert(console.edit("rules.toml", (file:gsub("exact_five = false", "exact_five = true"))))
  play_row({ 3, 4, 5, 7, 8, 6 })
  assert(console.inspect().state == "playing")
  assert(console.edit("rules.toml", file))
  console.step()
  assert(console.inspect().winner == 1)
end)

test("undoing a win takes it off the match score", function()
  start({ opponent = "human" })
  play_row({ 3, 4, 5, 6, 7 })
  console.menu(1)
  console.step()
  local game = console.inspect()
  assert(game.state == "playing" and #game.moves == 8 and game.wins[1] == 0)
end)

test("undoing into the other player's win, after a rule change, moves the point over", function()
  start({ opponent = "human" })
  click(15, 15)
  for x = 1, 4 do
    click(x, 1)
    click(x, 8)
  end
  assert(
    console.edit("rules.toml", (console.read("rules.toml"):gsub("connect = 5", "connect = 4")))
  )
  console.step()
  for _, score in ipairs({ "1 0", "0 1", "0 0" }) do
    assert(table.concat(console.inspect().wins, " ") == score)
    console.menu(1)
    console.step()
  end
end)

test("undo takes back the computer's reply too, or stops its thinking", function()
  start({ opponent = "hard" })
  console.tap("a")
  assert(#wait_for_reply().moves == 2)
  console.tap("b")
  assert(#console.inspect().moves == 0)
  console.tap("a")
  console.tap("b")
  console.step(90)
  assert(#console.inspect().moves == 0)
end)

test("the computer opens in the centre when you play white", function()
  start({ you_play = "white" }, "large")
  local game = wait_for_reply()
  assert(game.width == 19 and game.moves[1].x == 10 and game.moves[1].y == 10)
end)

test("the stronger levels answer the first stone from close by", function()
  for seed = 1, 8 do
    console.restart({ seed = seed, rules = { opponent = seed % 2 == 0 and "hard" or "medium" } })
    console.tap("a")
    console.tap("a")
    local reply = wait_for_reply().moves[2]
    assert(math.abs(reply.x - 8) <= 2 and math.abs(reply.y - 8) <= 2)
  end
end)

test("thinking survives a rewind, and gives the same move", function()
  start({ opponent = "hard" })
  console.tap("a")
  local asked = console.frame()
  local first = wait_for_reply().moves[2]
  console.rewind(console.frame() - asked)
  assert(#console.inspect().moves == 1)
  local second = wait_for_reply().moves[2]
  assert(first.x == second.x and first.y == second.y)
end)

test("every level beats a player who only fills the edge", function()
  for _, level in ipairs({ "easy", "medium", "hard" }) do
    start({ opponent = level })
    for turn = 0, 27 do
      click(turn % 7 * 2 + 1, ({ 1, 15, 2, 14 })[turn // 7 + 1])
      if wait_for_reply().state ~= "playing" then break end
    end
    assert(console.inspect().winner == 2, level)
  end
end)

test("the board resizes around its stones, and never past one", function()
  start({ opponent = "human" })
  click(2, 8)
  click(13, 8)
  local function resize(size)
    assert(
      console.edit(
        "rules.toml",
        (console.read("rules.toml"):gsub("\nsize = %d+", "\nsize = " .. size))
      )
    )
    console.step()
    local game = console.inspect()
    return table.concat({ game.width, game.moves[1].x, game.moves[2].x, game.moves[2].y }, " ")
  end
  assert(resize(19) == "19 4 15 10")
  assert(resize(9) == "12 1 12 7")
end)

test("changing sides in mid-game lets the computer move for the other", function()
  start()
  assert(console.edit("rules.toml", (console.read("rules.toml"):gsub('= "black"', '= "white"'))))
  console.step()
  local game = wait_for_reply()
  assert(game.you == 2 and #game.moves == 1)
end)

local function hint()
  console.tap("x")
  console.step(2)
  local game = console.inspect()
  assert(game.cursor.x == game.hint.x and game.cursor.y == game.hint.y)
  return game.reason .. " " .. game.hint.x .. "," .. game.hint.y
end

test("a hint blocks a three and a four, takes a win, and goes with the next move", function()
  start({ opponent = "human" })
  play_row({ 3, 4, 5 })
  assert(hint():match("^blocks_three [26],8$"))
  click(2, 8)
  assert(console.inspect().hint == nil)
  click(6, 8)
  assert(hint() == "blocks_four 7,8")
  click(15, 15)
  assert(hint() == "wins 7,8")
end)

test("the hint's button can be clicked, but not on the computer's turn", function()
  start({ you_play = "white" })
  console.tap("x")
  assert(wait_for_reply().hint == nil)
  console.mouse(230, 116, true)
  console.step(3)
  assert(console.inspect().hint and #console.inspect().moves == 1)
end)

test("hints beat `easy`, but only the same win without them is a record", function()
  start({ opponent = "easy" })
  local points, moods = {}, {}
  while console.inspect().state == "playing" do
    hint()
    points[#points + 1] = console.inspect().hint
    console.tap("a")
    moods[console.inspect().mood] = true
    wait_for_reply()
  end
  console.step(40)
  assert(console.inspect().winner == 1 and console.inspect().rank == nil)
  assert(moods.thinking and moods.worried and moods.sad and not moods.glad)

  start({ opponent = "easy" })
  for _, point in ipairs(points) do
    click(point.x, point.y)
    wait_for_reply()
  end
  console.step(40)
  assert(console.inspect().winner == 1 and console.inspect().rank == 1)
end)

test("the daily game depends on the day, and not on the player's preferences", function()
  local function play(day, rules, delay)
    console.restart({ daily = day, rules = rules })
    console.step(delay)
    console.tap("a")
    assert(#console.inspect().moves == 6 and console.inspect().you == 1)
    console.tap("b")
    click(1, 1)
    local points = {}
    for i, point in ipairs(wait_for_reply().moves) do
      points[i] = point.x .. "," .. point.y
    end
    assert(#points == 8)
    return table.concat(points, " ")
  end
  local game = play(20000, nil, 1)
  assert(play(20000, { opponent = "human", you_play = "white" }, 50) == game)
  assert(play(20001, nil, 1) ~= game)
end)

test("the coordinates can be turned off", function()
  -- The chosen column's letter is on a red plate.
  local function plate(shown)
    start({ coordinates = shown })
    console.step(20)
    return console.pixel(99, 7)
  end
  assert(plate(true) == 5 and plate(false) ~= 5)
end)
