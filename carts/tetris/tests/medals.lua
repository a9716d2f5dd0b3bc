-- What earns each medal, and what does not.
local bench = require("tests.support.bench")
local boards = require("tests.support.boards")
local cart = require("tests.support.cart")
local expect = require("tests.support.expect")
local match = require("logic.match")
local modes = require("logic.modes")

-- Runs the cart's `medals.lua` on a match, against a console that only takes notes.
local function earned(playing, preset)
  local ids = {}
  local notes = setmetatable({
    sys = { preset = function() return preset or "default" end },
    save = { record = function() end },
    scores = { award_medal = function(id) table.insert(ids, id) end, marked = function() end },
  }, { __index = _ENV })
  load(console.read("medals.lua"), "medals.lua", "t", notes)().check(playing)
  return table.concat(ids, " ")
end

local function after(id, ...)
  local playing = match.new(modes.get(id), rules, 1)
  for _, board in ipairs({ ... }) do
    board(bench.new(playing.games[1]))
  end
  return playing
end

local function ended(id, fields, game_fields)
  local playing = after(id)
  playing.state = "won"
  for key, value in pairs(fields) do
    playing[key] = value
  end
  for key, value in pairs(game_fields or {}) do
    playing.games[1][key] = value
  end
  return earned(playing)
end

test("clears earn their medals", function()
  local four = boards.tetris
  expect(earned(after("marathon", boards.single)), "")
  expect(earned(after("marathon", boards.t_spin_double)), "t_spin")
  expect(earned(after("ultra", four, four, four, four)), "tetris")
  expect(earned(after("ultra", four, four, four, four, four)), "tetris chain")
  local function empty_well(played) played:set("###@@@@###", "I"):press("drop") end
  expect(earned(after("sprint", empty_well)), "perfect")
end)

test("zen, another preset and a game between two people earn none", function()
  expect(earned(after("zen", boards.tetris)), "")
  expect(earned(after("marathon", boards.tetris), "classic"), "")
  expect(earned(after("versus", boards.tetris)), "")
end)

test("endings earn theirs, up to the stated limits", function()
  expect({ ended("marathon", {}), ended("marathon", { state = "over" }) }, { "marathon", "" })
  expect(ended("sprint", { frames = 5399 }, { faults = 1 }), "sprint")
  expect(ended("sprint", { frames = 5400 }), "finesse")
  expect({ ended("dig", {}, { pieces = 60 }), ended("dig", {}, { pieces = 61 }) }, { "dig", "" })
  expect(ended("master", { state = "over" }, { score = 38000 }), "master")
  expect(ended("master", {}, { score = 37999 }), "")
end)

test("only a whole match against the expert, from level 1, earns its medal", function()
  console.restart({ rules = { opponent = "expert" } })
  expect(ended("versus", { winner = 1, wins = { 2, 1 } }), "expert")
  expect(ended("versus", { winner = 1, wins = { 1, 0 } }), "")
  expect(ended("versus", { winner = 2, wins = { 1, 2 } }), "")
  expect(ended("versus", { winner = 1, wins = { 2, 0 } }, { start_level = 15 }), "")

  local round = after("versus")
  console.restart({ rules = { opponent = "easy" } })
  match.step(round, rules, { bench.pad("left"), bench.pad("wait") })
  console.restart({ rules = { opponent = "expert" } })
  expect(match.next_round(round, rules, 2).opponent, nil)
end)

test("the player's tetris is awarded, and the title's and the computer's are not", function()
  cart.expose("medal", 'scores.has_medal("tetris")')
  cart.set_rule("width", 6)
  console.restart({ rules = { mode = "versus", opponent = "expert" } })
  console.step(900)
  cart.tap("a")
  repeat
    console.step(30)
  until console.inspect().rival.attack >= 8 or console.inspect().state ~= "playing"
  expect(console.inspect().medal, false)

  for kind in ("IOTSZJL"):gmatch(".") do
    cart.set_shape(kind, "###. ###. ###. ###.")
  end
  cart.start()
  expect(cart.tap("left a right right a").medal, true)
end)
