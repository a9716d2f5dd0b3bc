-- The flat layers of the world, in perspective. A row of the screen shows a straight line across a
-- plane, so each layer is one textured line for each row.

local art = require("view.art")
local palette = require("view.palette")

-- How far each layer is under the road, and the units of the map that one of its pixels covers.
local BELOW_DROP, BELOW_TEXEL = 300, 5
local CLOUD_DROP, CLOUD_TEXEL = 110, 4
local THICKNESS = 6

local PAD_COLORS = { 6, 10, 14, 15 }
local FURTHEST_ROAD = 1500
local WRAP = { wrap = true }

local textured_line = gfx.textured_line

---@class skyskiff.Plane
---@field image gfx.Image
---@field drop number
---@field texel? number
---@field shift? number units that it has drifted
---@field wraps? boolean
---@field furthest number
---@field clearness? number how much further than along the road one sees; nil for no haze

---@param view skyskiff.Camera
---@param plane skyskiff.Plane
local function draw(view, plane)
  local image, texel, clearness = plane.image, plane.texel or 1, plane.clearness
  local options = plane.wraps and WRAP or nil
  local left, right, horizon = view.left, view.left + view.width - 1, view.horizon
  local x, y = (view.x + (plane.shift or 0)) / texel, view.y / texel

  -- The directions in which the two ends of every row lie.
  local to_left, to_right = (left - view.middle) / view.focal, (right - view.middle) / view.focal
  local cos, sin = view.cos / texel, view.sin / texel
  local left_x, left_y = cos - sin * to_left, sin + cos * to_left
  local right_x, right_y = cos - sin * to_right, sin + cos * to_right

  local reach = (view.z + plane.drop) * view.focal
  local level = -1
  for row = horizon + math.ceil(reach / plane.furthest), view.top + view.height - 1 do
    local depth = reach / (row - horizon)
    if clearness and level ~= 0 then
      -- Odd rows seem further than they are, which feathers the edge of each band of haze.
      local wanted = palette.level_at(depth / clearness * (1 + row % 2 * 0.16))
      if wanted ~= level then palette.haze(wanted) end
      level = (wanted > 0 or row % 2 == 1) and wanted or -1
    end
    local u0, v0 = x + left_x * depth, y + left_y * depth
    local u1, v1 = x + right_x * depth, y + right_y * depth
    textured_line(image, left, row, right, row, u0, v0, u1, v1, options)
  end
end

local planes = {}

---Draws the world far below, with the road's shadow on it and any clouds above it.
---@param view skyskiff.Camera
---@param theme skyskiff.Theme
---@param below gfx.Image
---@param ground gfx.Image
function planes.draw_below(view, theme, below, ground)
  local now = sys.frame()
  gfx.rect_fill(view.left, view.horizon + 1, view.width, 12, palette.HAZE)
  draw(view, {
    image = below,
    drop = BELOW_DROP,
    texel = BELOW_TEXEL,
    shift = now * (theme.flow or 0),
    wraps = true,
    furthest = 12000,
    clearness = 3.4,
  })

  -- A quarter of the screen is too small to show the other layers well.
  local is_wide = view.width == gfx.WIDTH
  if theme.has_sun and is_wide then
    palette.flatten(25)
    gfx.blend("multiply", 0.3)
    draw(view, { image = ground, drop = BELOW_DROP, shift = 60, furthest = 1700 })
    gfx.blend()
    gfx.swap()
  end
  if theme.has_clouds and is_wide then
    draw(view, {
      image = art.clouds,
      drop = CLOUD_DROP,
      texel = CLOUD_TEXEL,
      shift = now * 0.3,
      wraps = true,
      furthest = 1900,
      clearness = 2,
    })
  end
  gfx.swap()
end

---Draws the road and the islands, over a dark copy that gives them an edge.
---@param view skyskiff.Camera
---@param ground gfx.Image
function planes.draw_ground(view, ground)
  if view.width == gfx.WIDTH then
    palette.flatten(palette.ROCK + 1)
    draw(view, { image = ground, drop = THICKNESS, furthest = 600 })
    gfx.swap()
  end
  -- The pads are painted in the orange ramp. Cycling brighter colours through it makes them run.
  for shade = 0, 3 do
    gfx.swap(8 + shade, PAD_COLORS[(shade + sys.frame() // 5) % 4 + 1])
  end
  draw(view, { image = ground, drop = 0, furthest = FURTHEST_ROAD, clearness = 1 })
  gfx.swap()
end

return planes
