-- Everything above the horizon: a gradient, the sky's picture, and a skyline that slides faster.

local palette = require("view.palette")

local GRADIENT_HEIGHT = 84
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
---@param pictures skyskiff.ThemeArt
function sky.draw(view, pictures)
  local band = GRADIENT_HEIGHT * view.zoom / palette.SKY_STEPS
  gfx.rect_fill(view.left, view.top, view.width, view.horizon - view.top, palette.SKY)
  for step = 1, palette.SKY_STEPS - 1 do
    local top = view.horizon - (palette.SKY_STEPS - step) * band
    gfx.rect_fill(view.left, top, view.width, band + 5, palette.SKY + step)
  end
  draw_panorama(view, pictures.sky, 1, view.horizon + 1)
end

---Draw this after the world below, since it stands a little in front of the horizon.
---@param view skyskiff.Camera
---@param pictures skyskiff.ThemeArt
function sky.draw_skyline(view, pictures)
  draw_panorama(view, pictures.skyline, 2, view.horizon + math.floor(7 * view.zoom))
end

return sky
