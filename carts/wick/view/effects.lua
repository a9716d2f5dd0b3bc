-- What each event sounds and looks like: an effect from sounds.toml, and sparks of the same name.

local particles = require("cartwheel.particles")
local shake = require("cartwheel.shake")

local FIRE, SMOKE, WATER = { 15, 14, 10, 6 }, { 3, 2, 2 }, { 3, 23, 22 }
local UP, DOWN = -math.pi / 2, math.pi / 2

---@type table<string, cartwheel.Burst>
local BURSTS = {
  step = { count = 2, colors = SMOKE, speed = 0.4, life = 14, angle = UP, spread = 2 },
  jump = { count = 6, colors = SMOKE, speed = 0.8, life = 16, size = 3 },
  land = { count = 8, colors = SMOKE, speed = 1, life = 14, size = 3, angle = UP, spread = 3.4 },
  flare = { count = 22, colors = FIRE, speed = 3, size = 2, angle = DOWN, spread = 2.6 },
  bounce = { count = 14, colors = { 3, 7, 6 }, speed = 2, angle = UP, spread = 2.5 },
  stomp = { count = 16, colors = { 31, 30, 29 }, speed = 2, size = 3, gravity = 0.1 },
  firefly = { count = 20, colors = { 3, 19, 18 }, speed = 2, size = 3 },
  ember = { count = 14, colors = FIRE, speed = 2, life = 20, size = 3 },
  crack = { count = 5, colors = WATER, speed = 0.6, gravity = 0.1 },
  sizzle = { count = 3, colors = SMOKE, speed = 1.4, size = 3, angle = UP, spread = 1 },
  splash = { count = 24, colors = WATER, speed = 3.5, angle = UP, spread = 1.2, gravity = 0.15 },
  snuff = { count = 18, colors = SMOKE, speed = 2.5, life = 45, size = 3, gravity = -0.08 },
  relight = { count = 14, colors = FIRE, life = 20 },
  lantern = { count = 24, colors = FIRE, life = 50, gravity = -0.04 },
  beacon = { count = 90, colors = FIRE, speed = 4, life = 80, size = 4, gravity = -0.02 },
}
local JOLTS = { snuff = 3, stomp = 1.5, beacon = 3 } -- pixels that the screen shakes by

local effects = { sparks = particles.new(), quake = shake.new(), darkness = 0.0 }

---@param name string
---@param box cartwheel.Box it happens at the foot of this
---@param pitch? number
function effects.play(name, box, pitch)
  audio.play(name, { pitch = pitch })
  particles.burst(effects.sparks, box.x + box.w / 2, box.y + box.h - 2, BURSTS[name])
  if JOLTS[name] then
    shake.start(effects.quake, JOLTS[name], 12)
    input.rumble(JOLTS[name] / 4, 8)
  end
end

function effects.fade_in() effects.darkness = sys.reduced_flashing() and 0 or 0.8 end

function effects.update()
  particles.update(effects.sparks)
  shake.update(effects.quake)
  effects.darkness = math.max(0, effects.darkness - 0.08)
  gfx.fade(effects.darkness)
end

return effects
