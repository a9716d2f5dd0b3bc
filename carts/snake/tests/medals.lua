-- Which games earn which medals. The console's side is replaced by a list.

local expect = require("tests.support.expect")
local medals = require("medals")

local function earned(check, now, preset)
  local ids = {}
  rawset(_G, "scores", { award_medal = function(id) table.insert(ids, id) end })
  rawset(_G, "sys", { preset = function() return preset or "default" end })
  check(now)
  return table.concat(ids, " ")
end

local function battle_of(winner, ...)
  local now = { mode = { name = "battle" }, winner = winner, snakes = {} }
  for seat, who in ipairs({ ... }) do
    now.snakes[seat] = { computer = who ~= "player" and who or nil }
  end
  return now
end

test("a battle's medals are for a lone player who beats three computers", function()
  local check = medals.check_battle
  expect(earned(check, battle_of(1, "player", "hard", "hard", "hard")), "brawler champion")
  expect(earned(check, battle_of(1, "player", "medium", "medium", "medium")), "brawler")
  expect(earned(check, battle_of(1, "player", "easy", "easy", "easy")), "")
  expect(earned(check, battle_of(2, "player", "hard", "hard", "hard")), "")
  expect(earned(check, battle_of(1, "player", "player", "hard", "hard")), "")
  expect(earned(check, battle_of(1, "player", "hard")), "")
end)

test("a computer's head-on win earns the player nothing", function()
  local now = battle_of(nil, "player", "easy")
  for seat, ids in ipairs({ "bonk", "" }) do
    now.events = { { kind = "headbutt", snake = now.snakes[seat] } }
    expect(earned(medals.watch, now), ids)
  end
end)

test("the medals for length need the default preset", function()
  local function meal(length, preset)
    local snakes = { { body = { ("x"):rep(length):byte(1, -1) } } }
    local now = { mode = { name = "endless" }, snakes = snakes, events = { { kind = "eat" } } }
    return earned(medals.watch, now, preset)
  end
  expect(meal(39), "")
  expect(meal(40), "long")
  expect(meal(100), "long very_long")
  expect(meal(100, "arcade"), "")
end)
