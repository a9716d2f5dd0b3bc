-- Runs the cart's `life` scene in a bare interpreter: `luajit life.lua MAIN.lua WARM_UP FRAMES`.
-- Prints the mean CPU milliseconds a frame, and the population at the end.

-- luacheck: std max, ignore 11 12
gfx, rules, sys = {}, { scene = "life" }, { frame = function() return 0 end }
dofile(arg[1])
_init()

local function run(frames)
  for _ = 1, frames do
    _draw()
  end
end

run(tonumber(arg[2]))
local began, frames = os.clock(), tonumber(arg[3])
run(frames)
print((os.clock() - began) * 1000 / frames, _inspect().population)
