-- Scenes of pixels, lines, shapes and text.

local W, H = gfx.WIDTH, gfx.HEIGHT
local scenes = {}

function scenes.clear()
  return function()
    for i = 0, 1999 do
      gfx.clear(i % 16)
    end
  end
end

function scenes.plasma()
  local pixel = gfx.pixel
  return function(t)
    for y = 0, H - 1 do
      for x = 0, W - 1 do
        pixel(x, y, (x * y + t) % 16)
      end
    end
  end
end

function scenes.reading()
  local get = gfx.get
  return function()
    for y = 0, H - 1 do
      for x = 0, W - 1 do
        get(x, y)
      end
    end
  end
end

function scenes.lines()
  local line = gfx.line
  return function(t)
    for i = 0, 4999 do
      line((i * 7 + t) % W, i * 13 % H, i * 29 % W, (i * 17 + t) % H, i % 16)
    end
  end
end

function scenes.short_lines()
  local line = gfx.line
  return function(t)
    for i = 0, 4999 do
      local x, y = (i * 7 + t) % W, i * 13 % H
      line(x, y, x + i % 17 - 8, y + i % 13 - 6, i % 16)
    end
  end
end

function scenes.grid_lines()
  local line = gfx.line
  return function(t)
    for i = 0, 3999 do
      local at = (i * 7 + t) % H
      line(0, at, W - 1, at, i % 16)
      line(at, 0, at, H - 1, i % 16)
    end
  end
end

function scenes.wide_lines()
  local line, wide = gfx.line, { width = 4 }
  return function(t)
    for i = 0, 999 do
      line((i * 7 + t) % W, i * 13 % H, i * 29 % W, (i * 17 + t) % H, i % 16, wide)
    end
  end
end

local function boxes(draw, count, width, height)
  local right, bottom = W - width, H - height
  return function(t)
    for i = 0, count - 1 do
      draw((i * 7 + t) % right, i * 13 % bottom, width, height, i % 16)
    end
  end
end

function scenes.rects() return boxes(gfx.rect_fill, 10000, 16, 16) end
function scenes.large_rects() return boxes(gfx.rect_fill, 1500, 160, 120) end
function scenes.rect_borders() return boxes(gfx.rect, 10000, 40, 24) end
function scenes.ellipses() return boxes(gfx.ellipse_fill, 2000, 40, 24) end
function scenes.ellipse_borders() return boxes(gfx.ellipse, 2000, 40, 24) end

local function rounds(draw, count, radius)
  local right, bottom = W - 2 * radius, H - 2 * radius
  return function(t)
    for i = 0, count - 1 do
      draw(radius + (i * 7 + t) % right, radius + i * 13 % bottom, radius, i % 16)
    end
  end
end

function scenes.circles() return rounds(gfx.circle_fill, 2000, 12) end
function scenes.large_circles() return rounds(gfx.circle_fill, 200, 80) end
function scenes.circle_borders() return rounds(gfx.circle, 3000, 12) end
function scenes.large_circle_borders() return rounds(gfx.circle, 700, 80) end

local function corners(draw, count, size)
  local right, bottom, last = W - size, H - size, size - 1
  return function(t)
    for i = 0, count - 1 do
      local x, y = (i * 7 + t) % right, i * 13 % bottom
      draw(x, y + 5, x + last, y, x + i % size, y + last, i % 16)
    end
  end
end

function scenes.triangles() return corners(gfx.triangle_fill, 2000, 32) end
function scenes.large_triangles() return corners(gfx.triangle_fill, 1000, 160) end
function scenes.triangle_borders() return corners(gfx.triangle, 2000, 32) end

local function stars(draw)
  local star = { 16, 0, 20, 11, 31, 12, 22, 19, 26, 31, 16, 24, 6, 31, 9, 19, 0, 12, 12, 11 }
  return function(t)
    for i = 0, 999 do
      gfx.camera(-((i * 7 + t) % (W - 32)), -(i * 13 % (H - 32)))
      draw(star, i % 16)
    end
  end
end

function scenes.polygons() return stars(gfx.polygon_fill) end
function scenes.polygon_borders() return stars(gfx.polygon) end

function scenes.flood()
  return function()
    for i = 0, 19 do
      gfx.clear(0)
      for ring = 0, 11 do
        gfx.circle(32 + ring % 4 * 64, 40 + ring // 4 * 72, 20, 1)
      end
      gfx.flood(W // 2, H // 2, 2 + i % 10)
    end
  end
end

local function writing(count, bottom, options)
  local line = "THE QUICK BROWN FOX JUMPS OVER 0123 dogs"
  return function(t)
    for i = 0, count - 1 do
      gfx.text(line, 0, (i * 7 + t) % bottom, 1 + i % 15, options)
    end
  end
end

function scenes.text() return writing(500, H - 8, { font = "small" }) end
function scenes.large_text() return writing(1000, H - 12) end

return scenes
