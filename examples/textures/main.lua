-- A Tiled map as a floor in perspective, with a textured line a row, and a sign of two triangles.

local HORIZON, HEIGHT, FOCUS = 72, 26, 150
local WRAP = { wrap = true }

local ground, tiles = gfx.tilemap("track.tmx"), gfx.image("tiles.png")
local x, y, heading = 150, 72, 0

function _update()
  heading = heading + input.stick() * 0.008
  x, y = x + math.cos(heading), y + math.sin(heading)
end

local function draw_floor()
  local cos, sin = math.cos(heading), math.sin(heading)
  for row = HORIZON + 1, gfx.HEIGHT - 1 do
    -- How far ahead this row is, and how far it reaches to each side.
    local ahead = HEIGHT * FOCUS / (row - HORIZON)
    local aside = ahead * gfx.WIDTH / 2 / FOCUS
    local u, v = x + cos * ahead, y + sin * ahead
    local du, dv = -sin * aside, cos * aside
    gfx.textured_line(ground, 0, row, gfx.WIDTH - 1, row, u - du, v - dv, u + du, v + dv, WRAP)
  end
  -- Haze hides the shimmer of the far rows.
  for band = 1, 6 do
    gfx.blend("mix", 1.1 - band / 6)
    gfx.rect_fill(0, HORIZON + band * 3 - 3, gfx.WIDTH, 3, 27)
  end
  gfx.blend()
end

local function draw_sign()
  local turn = sys.frame() / 25
  local half, near = math.cos(turn) * 20, math.sin(turn) * 4
  local left, right = 128 - half, 128 + half
  -- The picture is the tile from (96, 0) to just short of (112, 16).
  local u0, u1, v0, v1 = 96, 111.9, 0, 15.9
  local x0, top0, bottom0 = left, 14 - near, 54 + near
  local x1, top1, bottom1 = right, 14 + near, 54 - near
  gfx.textured_triangle(tiles, x0, top0, u0, v0, x1, top1, u1, v0, x0, bottom0, u0, v1)
  gfx.textured_triangle(tiles, x1, bottom1, u1, v1, x1, top1, u1, v0, x0, bottom0, u0, v1)
end

function _draw()
  gfx.clear(26)
  gfx.rect_fill(0, HORIZON - 10, gfx.WIDTH, 11, 27)
  draw_floor()
  draw_sign()
end
