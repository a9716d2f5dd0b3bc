-- Points, the podium, trophies and medals.

local cup = require("logic.cup")
local expect = require("tests.support.expect")
local near = require("tests.support.near")
local pad = require("tests.support.pad")
local tap = require("tests.support.tap")

local function entries(pilots)
  local list = {}
  for i, pilot in ipairs(pilots) do
    list[i] = { pilot = pilot }
  end
  return list
end

test("points add up, the latest race breaks a tie, and the leader starts last", function()
  local kite = cup.new(1, entries({ 1, 2, 3, 4, 5, 6, 7, 8 }))
  cup.score(kite, entries({ 1, 2, 3, 4, 5, 6, 7, 8 }))
  kite.round = 2
  cup.score(kite, entries({ 2, 1, 8, 3, 4, 5, 6, 7 }))
  local rows = {}
  for place, entry in ipairs(kite.standings) do
    rows[place] = entry.pilot .. ":" .. entry.points
  end
  expect(table.concat(rows, " "), "2:18 1:18 3:11 4:9 8:7 5:7 6:5 7:3")
  expect(cup.grid(kite)[8].pilot, 2)
end)

test("winning the Kite Cup leads to the podium, a trophy, a score and medals", function()
  pad.prepare()
  local frames, points, game = 0, 0, tap("a")
  for _, track in ipairs({ "windmill", "lantern", "dunes" }) do
    expect(game.track, track)
    local player = pad.race().players[1]
    frames, points = frames + player.finish, points + ({ 10, 8, 6 })[player.place]
    for _ = 1, 2 do
      console.step(31)
      game = tap("a")
    end
  end
  expect(game.screen, "podium")
  expect(game.state, "won")
  expect(game.standings[1].points, points)
  near(console.eval("scores.top({ mode = 'Kite Cup, Breeze' })[1].value"), frames / 60)
  expect(console.eval("save.read('trophies')"), 1)
  for id, is_earned in pairs({ winner = true, clean = true, cup = true, rocket = false }) do
    expect(pad.has_medal(id), is_earned)
  end
  assert(not pad.has_medal("sweep") and not pad.has_medal("tempest"))

  -- The podium ignores its first half second.
  expect(tap("a").screen, "podium")
  console.step(60)
  game = tap("a")
  expect(game.track, "windmill")
  expect(game.standings[1].points, 0)
end)

test("a rocket start earns its medal, but only under the standard rules", function()
  for _, preset in ipairs({ "slippery", "default" }) do
    console.restart({ preset = preset })
    console.step(-tap("a").frame - 20)
    console.hold("a")
    console.step(30)
    console.release("a")
    assert(console.inspect().players[1].boost > 0)
    expect(pad.has_medal("rocket"), preset == "default")
  end
end)

test("the daily race is the same at every try, and the first three earn its medal", function()
  console.restart({ daily = 12 })
  pad.prepare()
  local first = tap("a")
  expect(first.track, "windmill")
  expect(first.class, "Breeze")
  console.step(30)
  console.menu(1)
  for place, craft in ipairs(console.inspect().skiffs) do
    expect(craft.pilot, first.skiffs[place].pilot)
  end
  -- The first straight of this track runs east, and the daily race runs the other way.
  near(math.cos(first.players[1].heading), -1, 0.01)
  expect(pad.race().rank, 1)
  assert(pad.has_medal("daily"))

  console.restart({ daily = 19 })
  expect(tap("a").track, "lantern")
  expect(console.inspect().class, "Squall")
end)
