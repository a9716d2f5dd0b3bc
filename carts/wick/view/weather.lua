-- The sea and the weather, drawn over the screen. Nothing here changes the game.

local noise = require("cartwheel.noise")

-- A map's `weather` property picks one of these. A speck trails `tail` frames behind itself.
local SPECKS = {
  petals = { count = 16, dx = -0.5, dy = 0.2, sway = 8, tail = 2, colors = { 7, 31, 3 } },
  spores = { count = 36, dx = 0.1, dy = -0.15, sway = 10, tail = 0, colors = { 19, 23, 18 } },
  seeds = { count = 24, dx = 0.9, dy = -0.1, sway = 6, tail = 1, colors = { 3, 27 } },
  drizzle = { count = 30, dx = -0.3, dy = 2.5, sway = 0, tail = 1, colors = { 25, 29 } },
  drips = { count = 7, dx = 0, dy = 2, sway = 0, tail = 1, colors = { 21, 22 } },
  snow = { count = 70, dx = -0.3, dy = 0.45, sway = 6, tail = 1, colors = { 3, 27, 3 } },
  spray = { count = 30, dx = 0.6, dy = -0.8, sway = 5, tail = 1, colors = { 23, 22 } },
  storm = { count = 50, dx = -4, dy = 3, sway = 0, tail = 1.5, colors = { 2, 1 } },
}

local mirror = gfx.new_image(gfx.WIDTH, gfx.HEIGHT)
local weather = {}

---Fills the screen below `top` with a rippling reflection of what is above.
---@param top number
---@param rgb? integer the water's colour
function weather.draw_sea(top, rgb)
  if top >= gfx.HEIGHT then return end
  top = math.max(math.floor(top), 0)
  gfx.copy_screen(mirror)
  gfx.clip(0, top, gfx.WIDTH, gfx.HEIGHT)
  gfx.blit(mirror, 0, 2 * top - gfx.HEIGHT, { flip_y = true })
  gfx.blend("mix", 0.55)
  gfx.rect_fill(0, top, gfx.WIDTH, gfx.HEIGHT, gfx.color(rgb or 0x14344f))
  gfx.blend()
  local ripples = {}
  for row = 1, gfx.HEIGHT - top do
    ripples[row] = math.sin(row * 0.7 - sys.frame() / 12) * math.min(1 + row / 10, 3) + 0.5
  end
  gfx.shift_rows(ripples, top)
  gfx.clip()
  for x = 0, gfx.WIDTH, 4 do
    local swell = math.sin(x / 9 + sys.frame() / 20) + math.sin(x / 23 - sys.frame() / 31)
    gfx.rect_fill(x, swell > 0.6 and top - 1 or top, 4, 1, swell > 0 and 23 or 27)
  end
end

---@param name? string
---@param view { x: number, y: number }
function weather.draw(name, view)
  local kind, time = SPECKS[name], sys.frame()
  for i = 1, kind and kind.count or 0 do
    local depth = 0.7 + i % 4 * 0.2 -- Nearer specks move faster.
    local sway = math.sin(time / 40 + i) * kind.sway
    local x = (noise.cell(i, 1) * 999 + (time * kind.dx - view.x) * depth + sway) % gfx.WIDTH
    local y = (noise.cell(i, 2) * 999 + (time * kind.dy - view.y) * depth) % gfx.HEIGHT
    local color = kind.colors[i % #kind.colors + 1]
    gfx.line(x, y, x - kind.dx * kind.tail, y - kind.dy * kind.tail, color)
  end
  if name == "storm" and time % 400 < 12 and not sys.reduced_flashing() then
    gfx.blend("add", time % 400 < 5 and 0.3 or 0.12)
    gfx.rect_fill(0, 0, gfx.WIDTH, gfx.HEIGHT, 27)
    gfx.blend()
  end
end

return weather
