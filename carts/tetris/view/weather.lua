-- What drifts across each shipped backdrop: embers, bubbles, sand, snow and stars.
local noise = require("cartwheel.noise")

local weather = {}

local SPECKS = 28

-- Speeds are pixels a frame, for the nearest specks.
local KINDS = {
  harbour = { dx = 0.1, dy = -0.2, sway = 5, width = 1, height = 1, colour = 15 },
  reef = { dx = 0, dy = -0.5, sway = 3, radius = 2, colour = 23 },
  dunes = { dx = 2.2, dy = 0.15, sway = 0, width = 5, height = 1, colour = 11 },
  peaks = { dx = -0.3, dy = 0.6, sway = 6, width = 2, height = 2, colour = 3 },
  orbit = { dx = 0, dy = 2.5, sway = 0, width = 1, height = 6, colour = 27 },
}

---@param scene string
---@param time number frames, which may run fast
function weather.draw(scene, time)
  local kind = KINDS[scene]
  for speck = 1, SPECKS do
    local near = 0.4 + 0.6 * speck / SPECKS
    local sway = kind.sway * math.sin(time / 40 + speck)
    local x = (noise.cell(speck, 1) * gfx.WIDTH + kind.dx * near * time + sway) % gfx.WIDTH
    local y = (noise.cell(speck, 2) * gfx.HEIGHT + kind.dy * near * time) % gfx.HEIGHT
    if kind.radius then
      gfx.circle(x, y, math.ceil(kind.radius * near), kind.colour)
    else
      gfx.rect_fill(x, y, math.ceil(kind.width * near), math.ceil(kind.height * near), kind.colour)
    end
  end
end

return weather
