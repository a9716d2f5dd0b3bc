-- Sparks, crumbs and confetti. A system has its own random numbers, so adding an effect never
-- changes what `math.random` deals to the game, and it reuses its tables, so it makes no garbage.

---@class cartwheel.Burst
---@field count? integer how many (12)
---@field colors? integer[] each particle goes through these as it ages (white, then grey)
---@field speed? number the fastest, in pixels a frame (1.5)
---@field life? number the longest, in frames (30)
---@field size? number in pixels at birth; it shrinks to 1 (2)
---@field angle? number the middle direction in radians: 0 is right, -math.pi / 2 is up (0)
---@field spread? number the width of the fan in radians (a full circle)
---@field gravity? number added to the downward speed each frame (0)
---@field drag? number share of the speed lost each frame (0.04)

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

---@class cartwheel.Particles
---@field count integer how many are alive: the first so many of `pool`
---@field limit integer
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

---@param limit? integer the most alive at once; further ones are not born (256)
---@return cartwheel.Particles
function particles.new(limit) return { count = 0, limit = limit or 256, seed = 1, pool = {} } end

---Throws particles out from a point.
---@param self cartwheel.Particles
---@param x number
---@param y number
---@param burst? cartwheel.Burst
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

---Moves every particle by one frame.
---@param self cartwheel.Particles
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

---@param self cartwheel.Particles
function particles.draw(self)
  for i = 1, self.count do
    local p = self.pool[i]
    local spent = p.age / p.life
    local size = math.ceil(p.size * (1 - spent))
    local color = p.colors[math.floor(spent * #p.colors) + 1]
    gfx.rect_fill(p.x - size / 2, p.y - size / 2, size, size, color)
  end
end

---@param self cartwheel.Particles
function particles.clear(self) self.count = 0 end

return particles
