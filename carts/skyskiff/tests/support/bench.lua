-- Races that run in the test's own Lua, with no drawing.

local course = require("logic.course")
local driver = require("logic.driver")
local race = require("logic.race")

local bench = {}

-- Only the cart can read the maps, so this asks it for copies.
function bench.tracks()
  local layouts = console.eval("require('tracks')")
  for _, layout in ipairs(layouts) do
    layout.map = { checksum = function() return 0 end }
  end
  return layouts
end

function bench.set_rules(changes) _G.rules = setmetatable(changes, { __index = rules }) end

-- Seven rivals in a random order, and then pilot 1.
function bench.grid(player)
  local grid = {}
  for pilot = 2, 8 do
    table.insert(grid, math.random(#grid + 1), { pilot = pilot })
  end
  table.insert(grid, { pilot = 1, player = player })
  return grid
end

-- One player alone in the Squall class, whose speed and agility are the rules' own.
function bench.solo(layout)
  local now = race.new(layout, 2, { { pilot = 2, player = 1 } })
  now.frame = 0
  return now, now.players[1]
end

-- Runs some frames, or until `each` returns true.
function bench.run(now, frames, each)
  for _ = 1, frames do
    if each and each() then return end
    race.update(now)
  end
end

-- The rivals' own driving, flat out, with every pad and every drift.
function bench.expert(craft, now)
  local class, best_player = now.class, now.best_player
  now.class, now.best_player = { agility = class.agility, pace = 2, skill = 3 }, nil
  driver.drive(craft, now)
  now.class, now.best_player = class, best_player
end

-- Steers for the node so many steps away.
function bench.aim(craft, road, steps)
  local target = course.node(road, craft.step + steps)
  local bearing = math.atan(target.y - craft.y, target.x - craft.x)
  local miss = (bearing - craft.heading + math.pi) % (2 * math.pi) - math.pi
  return math.max(-1, math.min(1, miss * 3))
end

return bench
