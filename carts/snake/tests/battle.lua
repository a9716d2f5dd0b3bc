-- The battle: a fair start, head-on meetings, rounds, and rules changed in mid-round.

local arenas = require("boards.arenas")
local battle = require("modes.battle")
local expect = require("tests.support.expect")
local game = require("logic.game")
local map = require("logic.map")
local tap = require("tests.support.tap")

local function finish(now)
  while now.state == "playing" do
    game.update(now, rules)
  end
  return now
end

local function finish_round()
  while console.inspect().state == "playing" do
    console.step(10)
  end
  console.step(60)
  return console.inspect()
end

test("every arena is the same after a quarter turn", function()
  local turned = { [">"] = "v", v = "<", ["<"] = "^", ["^"] = ">", ["@"] = "&", ["&"] = "@" }
  for _, arena in ipairs(arenas) do
    local read, at = map.read(arena.map), {}
    for character, points in pairs(read.cells) do
      for _, point in ipairs(points) do
        at[point.x .. "," .. point.y] = character
      end
    end
    for character, points in pairs(read.cells) do
      for _, point in ipairs(points) do
        expect(at[read.width + 1 - point.y .. "," .. point.x], turned[character] or character)
      end
    end
  end
end)

test(
  "four players who do nothing draw",
  function()
    expect(
      finish(battle.new(rules, arenas[1], { "player", "player", "player", "player" })).winner,
      nil
    )
  end
)

test("turning the food by a quarter passes the very same round to the next seat", function()
  local no_more_food = setmetatable({ battle_foods = 0, round_seconds = 15 }, { __index = rules })
  for _, arena in ipairs(arenas) do
    local spots, first = { { x = 3, y = 9 }, { x = 8, y = 4 }, { x = 15, y = 12 } }, nil
    for turns = 0, 3 do
      local now = battle.new(rules, arena, { "hard", "hard", "hard", "hard" })
      for _, spot in ipairs(spots) do
        game.serve(now, spot)
        spot.x, spot.y = now.board.width + 1 - spot.y, spot.x
      end
      repeat
        game.update(now, no_more_food)
      until now.state ~= "playing"
      local fates = { now.frames, now.winner and (now.winner - turns) % 4 or "draw" }
      for seat = 1, 4 do
        local each = now.snakes[(seat - 1 + turns) % 4 + 1]
        table.insert(fates, #each.body .. " cells, " .. each.body[1].step .. " steps")
      end
      first = first or table.concat(fates, "; ")
      expect(table.concat(fates, "; "), first)
    end
  end
end)

test("head on, the longer snake wins from either seat, in one cell or face to face", function()
  for _, gap in ipairs({ "...", "...." }) do
    local function winner(left, right)
      local arena = { map = "..>" .. left .. gap .. right .. "<.." }
      local no_more_food = setmetatable({ battle_foods = 0 }, { __index = rules })
      local now = battle.new(rules, arena, { "player", "player" })
      repeat
        game.update(now, no_more_food)
      until now.state ~= "playing"
      return now.winner
    end
    expect(winner("1", "."), 1)
    expect(winner(".", "1"), 2)
    expect(winner("1", "1"), nil)
  end
end)

test("the longest snake wins when time is up", function()
  local now = battle.new(
    rules,
    { map = "..>1...... ..<.......", wraps = true },
    { "player", "player" }
  )
  local short = setmetatable({ battle_foods = 0, round_seconds = 3 }, { __index = rules })
  repeat
    game.update(now, short)
  until now.state ~= "playing"
  expect(now.frames, 180)
  expect(now.winner, 1)
end)

test("the hard computer beats the easy one from either seat", function()
  for seat, seats in ipairs({ { "hard", "easy" }, { "easy", "hard" } }) do
    expect(finish(battle.new(rules, arenas[1], seats)).winner, seat)
  end
end)

test("computers take the empty seats, and a battle lasts until three rounds are won", function()
  local now = tap("down down a down right a")
  expect(#now.snakes, 4)
  assert(not now.snakes[2].by and now.snakes[3].by == "easy" and now.snakes[4].by == "easy")
  console.tap("left", 2)
  console.step(65)
  expect(console.inspect().snakes[2].head.x, now.snakes[2].head.x - 1)
  for round = 1, 20 do
    expect(console.inspect().board, arenas[(round - 1) % #arenas + 1].name)
    local wins = finish_round().wins
    now = tap("a")
    if math.max(table.unpack(wins)) == 3 then break end
  end
  expect(table.concat(now.wins), "0000")
end)

test("no rule at either limit faults a battle, a board or the daily game", function()
  local limits = {}
  for name, least, most in
    console.read("rules.toml"):gmatch("\n(%S+) = {[^\n]-min = (%d+), max = (%d+)")
  do
    table.insert(limits, { name = name, least, most })
  end
  for mode, buttons in pairs({ battle = "down down a a", campaign = "down a a", daily = "a" }) do
    console.restart({ daily = mode == "daily" and 1 or nil })
    expect(tap(buttons).mode, mode)
    for _ = 1, 60 do
      local limit = limits[math.random(#limits)]
      local line = "\n" .. limit.name .. " = "
      local text = console.read("rules.toml"):gsub(line .. "%d+", line .. limit[math.random(2)], 1)
      assert(console.edit("rules.toml", text))
      console.step(12)
      expect(tap("a").mode, mode)
    end
  end
end)
