-- The computer's driving, and how hard each class is.

local bench = require("tests.support.bench")
local clumsy = require("tests.support.clumsy")
local cup = require("logic.cup")
local expect = require("tests.support.expect")
local race = require("logic.race")

local BREEZE, SQUALL, TEMPEST = 1, 2, 3

local function check_finishes(layout, class, is_reversed)
  local now = race.new(layout, class, bench.grid(), is_reversed)
  -- No skiff may be slower than three fifths of the top speed, on average.
  local frames = rules.laps * now.course.count * now.course.spacing / (now.top_speed * 0.6)
  bench.run(now, race.COUNTDOWN_FRAMES + frames, function() return now.order[8].finish end)
  for place, craft in ipairs(now.skiffs) do
    assert(craft.finish, ("%s, class %d, grid place %d"):format(layout.id, class, place))
  end
end

local function play(layout, class, grid, fly)
  local now = race.new(layout, class, grid)
  bench.run(now, 10000, function()
    fly(now.players[1], now)
    return now.ended
  end)
  return now
end

test("the computer finishes every track from every grid place, in every class", function()
  bench.set_rules({ laps = 2 })
  for _, layout in ipairs(bench.tracks()) do
    for class = BREEZE, TEMPEST do
      check_finishes(layout, class)
    end
  end
end)

test("it also finishes every track backwards, as in the daily race", function()
  for _, layout in ipairs(bench.tracks()) do
    check_finishes(layout, BREEZE, true)
    check_finishes(layout, SQUALL, true)
  end
end)

test("a clumsy player wins the Kite Cup in Breeze, and comes last in Tempest", function()
  bench.set_rules({ laps = 3 })
  local tracks, kite = bench.tracks(), cup.new(1, bench.grid(1))
  for round, track in ipairs(cup.ALL[1].tracks) do
    kite.round = round
    cup.score(kite, race.results(play(tracks[track], BREEZE, cup.grid(kite), clumsy())))
  end
  expect(kite.standings[1].player, 1)
  expect(play(tracks[1], TEMPEST, bench.grid(1), clumsy()).players[1].place, 8)
end)

test("in Tempest, faultless driving is within two seconds of the best rival", function()
  bench.set_rules({ laps = 3 })
  local results = race.results(play(bench.tracks()[2], TEMPEST, bench.grid(1), bench.expert))
  assert(results[1].player or results[2].player or results[3].player)
  assert(results[2].frames - results[1].frames < 120)
end)

test("every par can be beaten, but not by a clumsy player", function()
  bench.set_rules({ laps = 3 })
  for _, layout in ipairs(bench.tracks()) do
    local alone = { { pilot = 2, player = 1 } }
    assert(play(layout, SQUALL, alone, bench.expert).ended < layout.par * 60, layout.id)
    assert(play(layout, SQUALL, alone, clumsy()).ended > layout.par * 60, layout.id)
  end
end)
