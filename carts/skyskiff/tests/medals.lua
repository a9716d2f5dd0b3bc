-- What earns the medals and trophies that take too long to play for. The console's save data and
-- medals are replaced by tables here.

local bench = require("tests.support.bench")
local expect = require("tests.support.expect")

local function load_medals()
  local earned, saved = {}, {}
  package.loaded.tracks = bench.tracks()
  _G.sys = { preset = function() return "default" end }
  _G.scores =
    { marked = function() return false end, award_medal = function(id) earned[id] = true end }
  _G.save = { read = function(key) return saved[key] end }
  _G.save.write = function(key, value) saved[key] = value end
  _G.save.record = _G.save.write
  return require("medals"), earned, saved
end

test("a clean sweep takes all 60 points, and Storm rider takes the Tempest class", function()
  local medals, earned = load_medals()
  medals.check_cup({ class = 2, cup = { standings = { { points = 58 } } } })
  assert(earned.cup and not earned.sweep and not earned.tempest)
  medals.check_cup({ class = 3, cup = { standings = { { points = 60 } } } })
  assert(earned.sweep and earned.tempest)
end)

test("each par is a trophy, and all six are a medal", function()
  local medals, earned, saved = load_medals()
  for count, layout in ipairs(package.loaded.tracks) do
    local now, craft = bench.solo(layout)
    for late = 1, 0, -1 do
      craft.finish = layout.par * 60 + late
      require("progress").save_trial(now, { splits = { craft.finish } })
      medals.check_race({ mode = "trial", race = now })
      expect(saved.trophies or 0, count - late)
      expect(earned.par or false, count - late == 6)
    end
  end
end)

test("only the third level of a drift earns Violet sparks", function()
  local medals, earned = load_medals()
  for _, times in ipairs({ 3.5, 3.6 }) do
    local now, craft = bench.solo(package.loaded.tracks[1])
    craft.speed, craft.drift, craft.charge = now.top_speed, 1, times * rules.drift_charge
    bench.run(now, 1)
    medals.watch(now)
    expect(earned.full_boost or false, times == 3.6)
  end
end)
