-- Garbage: what is sent, how it cancels and when it rises.
local bench = require("tests.support.bench")
local boards = require("tests.support.boards")
local cart = require("tests.support.cart")
local expect = require("tests.support.expect")
local garbage = require("logic.garbage")
local match = require("logic.match")
local modes = require("logic.modes")

local function threatened(rows)
  local played = bench.new()
  garbage.receive(played.game.garbage, rows, 10)
  return played
end

local function sent(played) return played.last.attack and played.last.attack.rows or 0 end

test("a single sends nothing, a tetris or T-spin double 4, and back-to-back one more", function()
  expect(sent(boards.single(bench.new())), 0)
  expect(sent(boards.t_spin_double(bench.new())), 4)
  local played = boards.tetris(bench.new())
  expect(sent(played), 4)
  expect(sent(boards.tetris(boards.nothing(played))), 5)
end)

test("an attack cancels waiting garbage first, and sends what is left", function()
  local strong = boards.tetris(threatened(3))
  expect({ #strong.game.garbage.holes, sent(strong) }, { 0, 1 })
  local weak = boards.tetris(threatened(6))
  expect({ #weak.game.garbage.holes, sent(weak), weak:stack() }, { 2, 0, "#........." })
end)

test("garbage rises under a piece that clears nothing, 8 rows at most, with one hole", function()
  local played = threatened(10)
  local hole = played.game.garbage.holes[1]
  local row = ("#"):rep(hole - 1) .. "." .. ("#"):rep(10 - hole)
  boards.nothing(played)
  expect(played:stack(), "....OO.... #...OO...." .. (" " .. row):rep(8))
  expect(#played.game.garbage.holes, 2)
end)

test("an attack reaches the rival, who loses when it buries them", function()
  local duel = match.new(modes.find("versus"), rules, 1)
  bench.new(duel.games[1]):set("#......... " .. ("#########@ "):rep(4), "I", 1)
  bench.new(duel.games[2]):set(("....#..... "):rep(16) .. "@@..#..... @@..#.....", "O")
  match.step(duel, rules, { bench.pad("drop"), bench.pad("wait") })
  expect({ #duel.games[1].garbage.holes, #duel.games[2].garbage.holes }, { 0, 4 })
  match.step(duel, rules, { bench.pad("wait"), bench.pad("drop") })
  expect({ duel.state, duel.winner }, { "won", 1 })
end)

test("each player has their own buttons and the same pieces", function()
  local before = cart.start({ rules = { mode = "versus" } })
  expect(before.rival.queue, before.queue)
  console.tap("a", 2)
  expect({ console.inspect().pieces, console.inspect().rival.pieces }, { 0, 1 })
  expect(cart.top_out().winner, 2)
end)

test(
  "rounds follow one another until a player has two wins, and then the count starts again",
  function()
    local function lose(player)
      while console.inspect().state == "playing" do
        console.tap("a", player)
      end
      local wins = console.inspect().wins
      console.step(170)
      expect(cart.tap("a").state, "playing")
      return wins
    end
    cart.start({ rules = { mode = "versus" } })
    expect({ lose(1), lose(2) }, { { 0, 1 }, { 1, 1 } })
    console.menu(1)
    console.menu(3)
    expect(cart.tap("down a").wins, { 1, 1 })
    expect({ lose(2), console.inspect().wins }, { { 2, 1 }, { 0, 0 } })
  end
)

test("topping out together is a draw", function()
  cart.start({ rules = { mode = "versus" } })
  while console.inspect().state == "playing" do
    console.hold("a", 2)
    console.tap("a")
    console.release("a", 2)
    console.step()
  end
  expect({ console.inspect().state, console.inspect().winner }, { "over" })
end)

test("the computer clears lines, and a harder one is quicker", function()
  local pieces = 0
  for _, opponent in ipairs({ "easy", "medium", "hard" }) do
    cart.start({ rules = { mode = "versus", opponent = opponent } })
    console.step(600)
    assert(console.inspect().rival.pieces > pieces, opponent)
    pieces = console.inspect().rival.pieces
  end
  console.step(600)
  assert(console.inspect().rival.lines >= 8)
end)
