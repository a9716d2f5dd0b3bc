-- Runs the cart's `life` scene in a bare interpreter: `luajit life.lua CART WARM_UP FRAMES`.
-- Prints the mean CPU milliseconds a frame, and the population at the end.

package.path = arg[1] .. "/?.lua"
local step, population = require("life").life()

local function run(frames)
  for _ = 1, frames do
    step()
  end
end

run(tonumber(arg[2]))
local began, frames = os.clock(), tonumber(arg[3])
run(frames)
print((os.clock() - began) * 1000 / frames, population())
