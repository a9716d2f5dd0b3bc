-- Everything above the horizon: a gradient, the sky's picture, and a skyline that slides faster.

local palette = require("view.palette")

local GRADIENT_HEIGHT = 84
local SUNLIGHT = 255
-- A flare's discs: how far each is along the line from the sun, and its radius.
local FLARE = { { -0.4, 6 }, { 0.35, 4 }, { 0.55, 9 }, { 0.8, 3 }, { 1.3, 13 }, { 1.7, 6 } }

local options = { scale = 1 }

---Repeats a picture across the view, so many times in a full turn of the camera.
---@param view skyskiff.Camera
---@param image gfx.Image
---@param repeats integer
---@param bottom number
local function draw_panorama(view, image, repeats, bottom)
  local width = math.floor(image.width * view.zoom)
  local x = view.left - math.floor(view.angle / (2 * math.pi) * repeats % 1 * width)
  options.scale = view.zoom
  while x < view.left + view.width do
    gfx.blit(image, x, bottom - math.floor(image.height * view.zoom), options)
    x = x + width
  end
end

local sky = {}

---@param view skyskiff.Camera
---@param theme skyskiff.Theme
---@param pictures skyskiff.ThemeArt
function sky.draw(view, theme, pictures)
  local band = GRADIENT_HEIGHT * view.zoom / palette.SKY_STEPS
  gfx.rect_fill(view.left, view.top, view.width, view.horizon - view.top, palette.SKY)
  for step = 1, palette.SKY_STEPS - 1 do
    local top = view.horizon - (palette.SKY_STEPS - step) * band
    gfx.rect_fill(view.left, top, view.width, band + 5, palette.SKY + step)
  end
  draw_panorama(view, pictures.sky, 1, view.horizon + 1)

  if theme.ripple then
    local offsets = {}
    for row = 1, view.horizon - view.top do
      offsets[row] = 0.5 + theme.ripple * view.zoom * math.sin(row / 9 + sys.frame() / 20)
    end
    gfx.shift_rows(offsets, view.top)
  end
end

---Draw this after the world below, since it stands a little in front of the horizon.
---@param view skyskiff.Camera
---@param pictures skyskiff.ThemeArt
function sky.draw_skyline(view, pictures)
  draw_panorama(view, pictures.skyline, 2, view.horizon + math.floor(7 * view.zoom))
end

---Draw this last, since a flare is in the lens.
---@param view skyskiff.Camera
---@param sun skyskiff.Point
---@param image gfx.Image the sky that the sun is in
function sky.draw_flare(view, sun, image)
  local x = view.left + (sun.x - view.angle / (2 * math.pi) * image.width) % image.width * view.zoom
  local y = view.horizon - (image.height - sun.y) * view.zoom
  local strength = 1 - math.abs((x - view.left) / view.width * 2 - 1) ^ 2
  if strength <= 0 then return end
  local dx, dy = view.middle - x, (view.horizon - y) * 0.55
  gfx.blend("mix", strength * 0.4)
  for _, disc in ipairs(FLARE) do
    gfx.circle_fill(x + dx * disc[1], y + dy * disc[1], disc[2] * view.zoom, SUNLIGHT)
  end
  gfx.blend()
end

return sky
