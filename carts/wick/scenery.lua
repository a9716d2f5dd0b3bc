-- Draws what is only for looking at: the sky, the map's layers, its hints, and lamplight.

local level = require("level")
local translate = require("cartwheel.translate")

local SKY = { 0x171738, 0x2e1a47, 0x53306f, 0x8d4585, 0xcf6489, 0xff9a8b } -- from the top down
local BAND = 26 -- the height of each of those colours
local hints = level.map:objects("hints")

local scenery = {}

---Draws the sky, in screen pixels.
function scenery.draw_sky()
  for index, rgb in ipairs(SKY) do
    local top, color = (index - 1) * BAND, gfx.color(rgb)
    for step = 1, 4 do -- each colour thickens, until the fourth step is solid
      gfx.dither(step / 4)
      gfx.rect_fill(0, top - (4 - step) * 3, gfx.WIDTH, step < 4 and 3 or gfx.HEIGHT, color)
    end
  end
  gfx.dither()
  for star = 1, 36 do
    local twinkles = (sys.frame() // 20 + star) % 7 == 0
    gfx.pixel(star * star * 47 % gfx.WIDTH, star * 29 % 84, twinkles and 3 or 2)
  end
  gfx.circle_fill(200, 48, 11, 15)
  gfx.circle_fill(196, 45, 2, 11)
  gfx.circle_fill(204, 53, 3, 11)
end

---Draws the map and its text objects, under the camera. {1} in a text is the jump key. The hills
---and woods scroll slowly because they have a parallax factor in Tiled.
function scenery.draw_level()
  gfx.map(level.map, 0, 0)
  for _, hint in ipairs(hints) do
    local text = translate.text(hint.text, input.label("a"))
    local options = { align = "center", wrap = hint.width, outline = 24 }
    gfx.text(text, hint.x + hint.width / 2, hint.y, 3, options)
  end
end

---A lantern's flickering halo.
---@param x number
---@param y number
function scenery.glow(x, y)
  local radius = 15 + math.sin(sys.frame() / 9)
  gfx.dither(0.125)
  gfx.circle_fill(x, y, radius, 10)
  gfx.dither(0.25)
  gfx.circle_fill(x, y, radius - 5, 14)
  gfx.dither()
end

---The lighthouse's lamp and its turning beam.
---@param x number
---@param y number
function scenery.beam(x, y)
  local reach = math.cos(sys.frame() / 40) * gfx.WIDTH
  gfx.dither(0.5)
  gfx.triangle_fill(x, y, x + reach, y - 36, x + reach, y + 14, 15)
  gfx.dither()
  gfx.rect_fill(x - 7, y - 5, 14, 11, 15)
end

return scenery
