-- A win: a ribbon across the screen, and fireworks.
local noise = require("cartwheel.noise")
local particles = require("cartwheel.particles")
local tween = require("cartwheel.tween")

---@class Victory
---@field text string
---@field rockets integer how many fireworks it has
---@field age integer
---@field sparks cartwheel.Particles

local victory = {}

-- A rocket bursts as the one after next is launched.
local LAUNCH_FRAMES, CLIMB_FRAMES = 11, 22
local ROCKETS = 36
local BURST = { count = 48, speed = 3.2, life = 54, size = 4, gravity = 0.025, drag = 0.05 }
local RIBBON_Y, RIBBON_HEIGHT = 84, 34
local TEXT = { align = "center", scale = 2, shadow = 0 }

---@param text string translated
---@param is_final boolean the whole match is won, and not only a round
---@return Victory
function victory.new(text, is_final)
  return { text = text, rockets = is_final and ROCKETS or 0, age = 0, sparks = particles.new(260) }
end

---@param rocket integer
---@return number x where it bursts, on the left and the right by turns
---@return number y
local function target(rocket)
  local x = 12 + 90 * noise.cell(rocket, 3)
  return rocket % 2 == 0 and x or gfx.WIDTH - x, 16 + 110 * noise.cell(rocket, 4)
end

---@param self Victory
function victory.update(self)
  self.age = self.age + 1
  particles.update(self.sparks)
  local rocket = (self.age - CLIMB_FRAMES) // LAUNCH_FRAMES
  if self.age % LAUNCH_FRAMES ~= 0 or rocket < 0 or rocket >= self.rockets then return end
  local ramp, x, y = 4 + rocket * 3 % 7 * 4, target(rocket)
  BURST.colors = { 3, ramp + 3, ramp + 3, ramp + 2, ramp + 2 }
  particles.burst(self.sparks, x, y, BURST)
  if rocket % 3 == 0 then audio.play("firework", { pan = x / 128 - 1, volume = 0.5 }) end
end

---@param self Victory
function victory.draw_fireworks(self)
  for rocket = 0, self.rockets - 1 do
    local climbed = (self.age - rocket * LAUNCH_FRAMES) / CLIMB_FRAMES
    if climbed >= 0 and climbed < 1 then
      local x, y = target(rocket)
      gfx.rect_fill(x, tween.between(gfx.HEIGHT, y, climbed, "decelerate"), 2, 6, 15)
    end
  end
  particles.draw(self.sparks)
end

---@param self Victory
function victory.draw_ribbon(self)
  local height = math.floor(tween.between(0, RIBBON_HEIGHT, (self.age - 10) / 10, "decelerate"))
  if height < 6 then return end
  local top = RIBBON_Y - height // 2
  gfx.rect_fill(0, top - 1, gfx.WIDTH, height + 2, 0)
  gfx.rect_fill(0, top, gfx.WIDTH, height, 14)
  gfx.rect_fill(0, top + 2, gfx.WIDTH, height - 4, 28)
  local x = tween.between(gfx.WIDTH + 120, 128, (self.age - 16) / 20, "overshoot")
  gfx.text(self.text, x, RIBBON_Y - 13, 15, TEXT)
end

return victory
