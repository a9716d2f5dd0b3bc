-- A beginner on a keyboard: holds thrust, never drifts or brakes, sees the race a fifth of a second
-- late, and changes keys only ten times a second.

local course = require("logic.course")
local numbers = require("logic.numbers")

local DELAY, HOLD, DEAD_ZONE = 12, 6, 0.13

-- Returns a function that sets a skiff's controls in each frame.
return function()
  local seen = {}
  return function(craft, race)
    local target = course.node(race.course, craft.step + 9)
    local bearing = math.atan(target.y - craft.y, target.x - craft.x)
    table.insert(seen, numbers.turn(craft.heading, bearing) + (math.random() - 0.5) * 0.16)
    local miss = seen[#seen - DELAY] or 0
    craft.controls.thrust = true
    if race.frame % HOLD == 0 then
      craft.controls.steer = miss > DEAD_ZONE and 1 or miss < -DEAD_ZONE and -1 or 0
    end
  end
end
