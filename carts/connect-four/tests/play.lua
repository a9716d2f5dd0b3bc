local t = require("tests.support.table")

local RED, YELLOW, EMPTY = 6, 14, 24
local DRAW_ON_FOUR_BY_FOUR = "1212343421214343"

-- A pixel of a disc's plain face on the 8 by 8 board: 20 pixel cells from x = 48, down to y = 184.
local function face(column, row)
  return console.pixel(48 + 20 * (column - 1) + 14, 184 - 20 * row + 5)
end

test("`a` on the title starts two people on an empty 8 by 8 board", function()
  assert(console.inspect().state == "title")
  console.tap("a")
  local game = console.inspect()
  assert(game.state == "playing" and game.width == 8 and game.height == 8)
  assert(#game.moves == 0 and game.turn == 1 and game.winner == nil and game.opponent == "Friend")
end)

test("`a`, down and a click each drop a disc, which falls to the lowest free cell", function()
  t.start()
  console.tap("a")
  assert(face(4, 1) == EMPTY, "the disc is still in the air")
  console.tap("down")
  t.click(48 + 20 * 7 + 3, 100)
  assert(t.moves() == "4 4 8" and console.inspect().turn == 2 and console.inspect().cursor == 8)
  console.step(60)
  assert(face(4, 1) == RED and face(4, 2) == YELLOW and face(8, 1) == RED and face(4, 3) == EMPTY)
end)

test("the cursor stops at the edges, and a click beside the board drops nothing", function()
  t.start()
  for _ = 1, 9 do
    console.tap("left")
  end
  assert(console.inspect().cursor == 1)
  for _ = 1, 9 do
    console.tap("right")
  end
  t.click(47, 100)
  t.click(208, 100)
  assert(console.inspect().cursor == 8 and t.moves() == "")
end)

test("a full column refuses, and the turn stays", function()
  t.start({ height = 5 })
  t.play("111111")
  assert(#console.inspect().moves == 5 and console.inspect().turn == 2)
end)

test("a row, a column and both diagonals win", function()
  for moves, line in pairs({
    ["1122334"] = "1,8 2,8 3,8 4,8",
    ["1212121"] = "1,8 1,7 1,6 1,5",
    ["12233434464"] = "1,8 2,7 3,6 4,5",
    ["87766565535"] = "5,5 6,6 7,7 8,8",
  }) do
    t.start()
    t.play(moves)
    local game, cells = console.inspect(), {}
    for i, cell in ipairs(game.line) do
      cells[i] = cell.x .. "," .. cell.y
    end
    assert(game.state == "won" and game.winner == 1 and table.concat(cells, " ") == line, moves)
  end
end)

test("a full board is a draw", function()
  t.start({ width = 4, height = 4 })
  t.play(DRAW_ON_FOUR_BY_FOUR)
  local game = console.inspect()
  assert(game.state == "draw" and game.winner == nil and game.draws == 1)
end)

test(
  "a result ignores half a second of input, then plays again and keeps the match score",
  function()
    t.start({ starts = "alternate" })
    t.play("1212121")
    for _ = 1, 14 do
      console.tap("a")
    end
    assert(console.inspect().state == "won")
    console.step(4)
    console.tap("a")
    assert(t.moves() == "" and console.inspect().turn == 2)
    t.play("1212121")
    local game = console.inspect()
    assert(game.winner == 2 and game.wins[1] == 1 and game.wins[2] == 1)
    console.step(40)
    console.tap("y")
    assert(console.inspect().state == "title")
    console.tap("a")
    assert(console.inspect().wins[1] == 0, "the title starts a new match")
  end
)

test("undo takes back a move, and a winning move's point with it", function()
  t.start()
  t.play("1212121")
  console.step(40)
  console.tap("b")
  local game = console.inspect()
  assert(game.state == "playing" and #game.moves == 6 and game.turn == 1 and game.wins[1] == 0)
  for _ = 1, 7 do
    console.tap("b")
  end
  assert(t.moves() == "" and console.inspect().turn == 1)
end)

test("the mouse alone starts, undoes and plays again", function()
  t.click(128, 114)
  for _, column in ipairs({ 1, 2, 1, 2, 1, 2, 3 }) do
    t.click(38 + 20 * column, 100)
  end
  t.click(160, 216)
  assert(t.moves() == "1 2 1 2 1 2")
  t.click(58, 100)
  console.step(40)
  assert(console.inspect().state == "won")
  t.click(60, 216)
  assert(console.inspect().state == "playing" and t.moves() == "")
end)

test("the pause menu undoes, starts again and leaves", function()
  t.start()
  t.play("12")
  for index, moves in ipairs({ "1", "" }) do
    console.menu(index)
    console.step()
    assert(t.moves() == moves)
  end
  console.menu(3)
  console.step()
  assert(console.inspect().state == "title")
end)

test("the title offers the standard board and each opponent", function()
  for _, button in ipairs({ "down", "right", "down", "left", "a" }) do
    console.tap(button)
  end
  local game = console.inspect()
  assert(game.width == 7 and game.height == 6 and game.opponent == "Perfect")
end)

test("the title, the help and a result are in Chinese when the player's language is", function()
  local function screens(language)
    console.restart({ language = language, rules = { opening = "1212121" } })
    local hashes = {}
    for i, buttons in ipairs({ { "up" }, { "a" }, { "b", "down", "a" } }) do
      for _, button in ipairs(buttons) do
        console.tap(button)
      end
      console.step(60)
      hashes[i] = console.hash()
    end
    return hashes
  end
  local english, chinese = screens("en"), screens("zh")
  for i = 1, 3 do
    assert(english[i] ~= chinese[i])
  end
end)
