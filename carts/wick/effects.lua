-- What each event sounds and looks like: an effect from sounds.toml, and sparks of the same name.

local particles = require("cartwheel.particles")

local FIRE, SMOKE = { 15, 14, 10, 6 }, { 3, 2, 1 }
local UP, DOWN = -math.pi / 2, math.pi / 2

---@type table<string, cartwheel.Burst>
local BURSTS = {
  jump = { count = 5, colors = SMOKE, speed = 0.8, life = 16 },
  flare = { count = 18, colors = FIRE, speed = 2, angle = DOWN, spread = 2 },
  bounce = { count = 12, colors = { 3, 7, 6 }, angle = UP, spread = 2.5 },
  stomp = { count = 16, colors = { 31, 30, 29 }, speed = 2, size = 3, gravity = 0.1 },
  firefly = { count = 10, colors = { 3, 15, 14 }, life = 20 },
  lantern = { count = 24, colors = FIRE, life = 50, gravity = -0.03 },
  snuff = { count = 30, colors = SMOKE, life = 45, size = 4, gravity = -0.05 },
}

local sparks = particles.new()
local effects = {}

---@param name string
---@param box cartwheel.Box where it happens
function effects.play(name, box)
  audio.play(name)
  particles.burst(sparks, box.x + box.w / 2, box.y + box.h / 2, BURSTS[name])
end

function effects.update() particles.update(sparks) end

function effects.draw() particles.draw(sparks) end

return effects
