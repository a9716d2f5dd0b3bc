local t = require("tests.support.table")

test("`opening` is already played, with 0 for the tenth column, and cannot be undone", function()
  t.start({ opening = "44 0", width = 10 })
  console.tap("b")
  assert(t.moves() == "4 4 10" and console.inspect().turn == 2)
end)

test("an opening stops at its first impossible move", function()
  for opening, moves in pairs({
    ["129"] = "1 2",
    ["3x4"] = "3",
    ["四"] = "",
    ["12121212"] = "1 2 1 2 1 2 1",
  }) do
    t.start({ opening = opening })
    assert(t.moves() == moves, opening)
  end
  t.start({ opening = "11111", height = 4 })
  assert(t.moves() == "1 1 1 1")
end)

test("the board grows during a game, and shrinks only as far as its discs", function()
  t.start()
  t.play("666661")
  t.set("width", 10)
  t.play("0")
  console.tap("b")
  t.set("width", 4)
  t.set("height", 4)
  local game = console.inspect()
  assert(game.width == 6 and game.height == 5 and game.cursor == 6 and t.moves() == "6 6 6 6 6 1")
end)

test("`connect` changes the game in progress, and the earlier line wins", function()
  t.start()
  t.set("connect", 6)
  t.play("8212121213")
  assert(console.inspect().state == "playing")
  t.set("connect", 3)
  assert(console.inspect().winner == 2)
end)

test("no rule at its limit, changed at any moment, faults the game or loses a disc", function()
  local changes = {
    { "width", 4 },
    { "width", 7 },
    { "width", 10 },
    { "height", 4 },
    { "height", 6 },
    { "height", 10 },
    { "connect", 3 },
    { "connect", 4 },
    { "connect", 6 },
    { "opponent", "human" },
    { "opponent", "easy" },
    { "opponent", "hard" },
    { "opponent", "perfect" },
    { "starts", "yellow" },
    { "starts", "alternate" },
    { "opening", "0000" },
    { "opening", "" },
  }
  local buttons = { "a", "down", "left", "right", "right", "b", "x" }
  local state = 1
  local function pick(list)
    state = (state * 48271) % 2147483647
    return list[state % #list + 1]
  end
  t.start({ budget = 100 })
  for _ = 1, 200 do
    local before = #console.inspect().moves
    t.set(table.unpack(pick(changes)))
    local game = console.inspect()
    assert(#game.moves >= before and game.cursor <= game.width)
    for _, column in ipairs(game.moves) do
      assert(column <= game.width)
    end
    console.tap(pick(buttons))
    console.step(pick({ 1, 3, 30 }))
  end
end)
