---Throws out sparks, crumbs and confetti. Make one particle system, add bursts to it, and update
---and draw it in every frame.
---
---A system has random numbers of its own, so adding an effect never changes what `math.random`
---gives your game. It also reuses its tables, so it makes no garbage.
---
---```lua
---local particles = require("cartwheel.particles")
---
---local FIREWORK = { count = 60, colors = { 15, 14, 10 }, speed = 4, size = 5 }
---local sparks = particles.new()
---
---function _update()
---  if sys.frame() % 30 == 0 then particles.burst(sparks, 128, 100, FIREWORK) end
---  particles.update(sparks)
---end
---
---function _draw()
---  gfx.clear(24)
---  particles.draw(sparks)
---end
---```

---The options of `particles.burst`. Each particle gets a random speed and life, up to those given.
---@class cartwheel.Burst
---@field count? integer How many particles to add. Default: 12.
---@field colors? integer[] The colours that each goes through as it ages. Default: white, grey.
---@field speed? number The highest speed, in pixels a frame. Default: 1.5.
---@field life? number The longest life, in frames. Default: 30.
---@field size? number The size at birth, in pixels. It shrinks to 1. Default: 2.
---@field angle? number The direction in radians: 0 is right, and `-math.pi / 2` is up. Default: 0.
---@field spread? number The width of the fan around `angle`, in radians. Default: a full circle.
---@field gravity? number The downward speed that is gained in each frame. Default: 0.
---@field drag? number The share of the speed that is lost in each frame. Default: 0.04.

---@class cartwheel.Particle
---@field x number
---@field y number
---@field dx number
---@field dy number
---@field age integer
---@field life number
---@field size number
---@field gravity number
---@field drag number
---@field colors integer[]

---A particle system.
---@class cartwheel.Particles
---@field count integer How many particles are alive. They are the first ones in its `pool`.
---@field limit integer The most that may be alive at once.
---@field seed integer
---@field pool cartwheel.Particle[]

local FIELDS = "count, colors, speed, life, size, angle, spread, gravity, drag"
local IS_FIELD = {}
for name in FIELDS:gmatch("%a+") do
  IS_FIELD[name] = true
end

local DEFAULT_BURST = {}
local DEFAULT_COLORS = { 3, 3, 2 }

---@param self cartwheel.Particles
---@return number share from 0 up to 1
local function random(self)
  self.seed = (self.seed * 1664525 + 1013904223) % 0x100000000
  return self.seed / 0x100000000
end

local particles = {}

---Makes an empty particle system.
---@param limit? integer The most particles alive at once. A burst stops there. Default: 256.
---@return cartwheel.Particles system The new system.
function particles.new(limit) return { count = 0, limit = limit or 256, seed = 1, pool = {} } end

---Throws particles out from a point.
---@param self cartwheel.Particles The system.
---@param x number The point's x.
---@param y number The point's y.
---@param burst? cartwheel.Burst How the particles look and move.
function particles.burst(self, x, y, burst)
  burst = burst or DEFAULT_BURST
  for name in pairs(burst) do
    if not IS_FIELD[name] then error(('a burst has no "%s"; it has %s'):format(name, FIELDS), 2) end
  end
  for _ = 1, math.min(burst.count or 12, self.limit - self.count) do
    local angle = (burst.angle or 0) + (random(self) - 0.5) * (burst.spread or (2 * math.pi))
    local speed = (burst.speed or 1.5) * (0.35 + 0.65 * random(self))
    self.count = self.count + 1
    local p = self.pool[self.count] or {}
    p.x, p.y, p.dx, p.dy = x, y, math.cos(angle) * speed, math.sin(angle) * speed
    p.age, p.life = 0, math.max((burst.life or 30) * (0.6 + 0.4 * random(self)), 1)
    p.size, p.colors = burst.size or 2, burst.colors or DEFAULT_COLORS
    p.gravity, p.drag = burst.gravity or 0, burst.drag or 0.04
    self.pool[self.count] = p
  end
end

---Moves every particle by one frame, and removes those whose life is over. Call it in `_update`.
---@param self cartwheel.Particles The system.
function particles.update(self)
  local pool = self.pool
  for i = self.count, 1, -1 do
    local p = pool[i]
    p.age = p.age + 1
    if p.age >= p.life then
      pool[i], pool[self.count] = pool[self.count], p
      self.count = self.count - 1
    else
      p.dx, p.dy = p.dx * (1 - p.drag), p.dy * (1 - p.drag) + p.gravity
      p.x, p.y = p.x + p.dx, p.y + p.dy
    end
  end
end

---Draws every particle as a small square. Call it in `_draw`.
---@param self cartwheel.Particles The system.
function particles.draw(self)
  for i = 1, self.count do
    local p = self.pool[i]
    local spent = p.age / p.life
    local size = math.ceil(p.size * (1 - spent))
    local color = p.colors[math.floor(spent * #p.colors) + 1]
    gfx.rect_fill(p.x - size / 2, p.y - size / 2, size, size, color)
  end
end

---Removes every particle at once, as when a level starts again.
---@param self cartwheel.Particles The system.
function particles.clear(self) self.count = 0 end

return particles
