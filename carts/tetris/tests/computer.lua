-- The computer levels. tests/benches/ladders/tetris.lua in Cartwheel's source ranks them at length.
local bench = require("tests.support.bench")
local computer = require("logic.computer")
local expect = require("tests.support.expect")
local game = require("logic.game")
local match = require("logic.match")
local modes = require("logic.modes")
local pad = require("logic.pad")

local function duel(first, second, seed)
  local round = match.new(modes.get("versus"), rules, seed)
  local one, two = computer.new(), computer.new()
  round.ready = 0
  while round.state == "playing" do
    match.step(round, rules, {
      computer.play(one, round.games[1], rules, first),
      computer.play(two, round.games[2], rules, second),
    })
  end
  return round
end

-- The expert places so many pieces. `watch` sees the pad of each frame.
local function solo(played, pieces, watch)
  local mind = computer.new()
  for _ = 1, 300 * pieces do
    local buttons = computer.play(mind, played, rules, "expert")
    if watch then watch(buttons) end
    game.step(played, rules, buttons)
    if played.pieces == pieces or played.topped_out then return played end
  end
  error("the expert never finished")
end

test("hard and medium play the round that they did before there was an expert", function()
  local round = duel("hard", "medium", 23757)
  local hard, medium = table.unpack(round.games)
  expect(
    { round.winner, round.frames, hard.score, hard.pieces, medium.score },
    { 1, 2003, 8430, 60, 2336 }
  )
end)

test("the expert beats hard at hard's speed, with T-spins and back-to-backs", function()
  console.restart({ rules = { expert_press_ms = 67 } })
  local round = duel("expert", "hard", 23757)
  local expert, hard = table.unpack(round.games)
  assert(round.winner == 1 and expert.pieces <= hard.pieces)
  assert(expert.spins > 0 and expert.back_to_backs > 0)
end)

test("the expert spins a T into its slot, however slow the player's soft drop is", function()
  for _, factor in ipairs({ 0, 1, 20 }) do
    console.restart({ rules = { soft_drop_factor = factor, hold = false } })
    local played = bench.new():set("####...... ###...#### ####.#####", "T")
    expect({ solo(played.game, 1).spins, played:stack() }, { 1, "####......" })
  end
end)

test("the expert presses one button at a time, no faster than its pace", function()
  local frames_since = math.huge
  solo(game.new(rules, 5), 30, function(buttons)
    frames_since = frames_since + 1
    if not pad.any_press(buttons) then return end
    local presses = 0
    for _, is_pressed in ipairs({
      buttons.tap ~= 0,
      buttons.turn ~= 0,
      buttons.down,
      buttons.hold,
      buttons.hard_drop,
    }) do
      presses = presses + (is_pressed and 1 or 0)
    end
    assert(presses == 1 and frames_since >= 3)
    frames_since = 0
  end)
end)

test("the expert's move does not depend on pieces that are not shown", function()
  console.restart({ rules = { previews = 1 } })
  for seed = 1, 8 do
    local stacks = {}
    for i, hidden in ipairs({ "I", "S" }) do
      local played = bench.new(game.new(rules, seed)):set("#####..... ######..## #######.##", "L")
      table.move({ hidden, hidden, hidden, hidden, hidden }, 1, 5, 2, played.game.queue)
      solo(played.game, 1)
      stacks[i] = played:stack()
    end
    expect(stacks[1], stacks[2])
  end
end)

test("the expert lasts under the highest gravity, and in classic", function()
  for _, options in ipairs({ { rules = { start_level = 20 } }, { preset = "classic" } }) do
    console.restart(options)
    local played = solo(game.new(rules, 3), 70)
    assert(not played.topped_out and played.lines >= 12)
  end
end)
