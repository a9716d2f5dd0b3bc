-- Scenes of images, maps and textures.

local random = require("random")

local W, H = gfx.WIDTH, gfx.HEIGHT
local scenes = {}

function scenes.sprites()
  local ball, blit, balls = gfx.image("ball.png"), gfx.blit, {}
  for i = 1, rules.sprites do
    balls[i] = { random(W - 16), random(H - 16), random(2) * 2 - 1, random(2) * 2 - 1 }
  end
  return function()
    for i = 1, #balls do
      local b = balls[i]
      local x, y = b[1] + b[3], b[2] + b[4]
      b[1], b[2] = x, y
      if x <= 0 then
        b[3] = 1
      elseif x >= W - 16 then
        b[3] = -1
      end
      if y <= 0 then
        b[4] = 1
      elseif y >= H - 16 then
        b[4] = -1
      end
      blit(ball, x, y)
    end
  end
end

local function balls(count, options)
  local ball, blit = gfx.image("ball.png"), gfx.blit
  return function(t)
    for i = 0, count - 1 do
      blit(ball, (i * 7 + t) % 232, i * 13 % 200, options)
    end
  end
end

function scenes.balls() return balls(5000) end
function scenes.source() return balls(5000, { source = { 2, 3, 12, 10 } }) end
function scenes.flipped() return balls(5000, { flip_x = true, flip_y = true }) end
function scenes.scaled() return balls(500, { scale = 2 }) end
function scenes.stretched()
  local options = { scale_x = 3, scale_y = 1.5, origin = { 8, 16 } }
  return balls(500, options)
end

function scenes.cells()
  local sheet, sprite = gfx.image("tiles.png", { cell = 8 }), gfx.sprite
  return function(t)
    for i = 0, 4999 do
      sprite(sheet, 4, (i * 7 + t) % 232, i * 13 % 200)
    end
  end
end

function scenes.turned()
  local ball, blit, options = gfx.image("ball.png"), gfx.blit, { scale = 1.5 }
  return function(t)
    for i = 0, 1999 do
      options.angle = math.rad((i * 11 + t) % 360)
      blit(ball, (i * 7 + t) % (W - 24), i * 13 % (H - 24), options)
    end
  end
end

---A screen of balls, over a colour if one is given.
local function backdrops(count, color, options)
  local backdrop, shift = gfx.new_image(W, H), options and -0.25 or 0
  gfx.target(backdrop)
  gfx.clear(color)
  for y = 0, H - 1, 16 do
    for x = 0, W - 1, 16 do
      gfx.blit(gfx.image("ball.png"), x, y)
    end
  end
  gfx.target()
  return function(t)
    for i = 0, count - 1 do
      gfx.blit(backdrop, i % 5 + shift * W, t % 5 + shift * H, options)
    end
  end
end

function scenes.backdrops() return backdrops(100) end
function scenes.opaque_backdrops() return backdrops(100, 0) end
function scenes.scaled_backdrops() return backdrops(10, nil, { scale = 1.5 }) end
function scenes.turned_backdrops()
  local options = { scale = 1.5, angle = math.rad(30) }
  return backdrops(10, nil, options)
end

local function maps(count, path)
  local map = gfx.tilemap(path)
  return function(t)
    for i = 0, count - 1 do
      gfx.map(map, -((t + i * 3) % 128), -((t + i * 5) % 128))
    end
  end
end

function scenes.tilemap() return maps(20, "map.tmx") end
function scenes.open_tilemap() return maps(40, "open.tmx") end

---Each row of the screen crosses the map at ten degrees.
function scenes.textured_lines()
  local map, line = gfx.tilemap("map.tmx"), gfx.textured_line
  local cos, sin = math.cos(math.rad(10)), math.sin(math.rad(10))
  return function(t)
    for i = 0, 4 do
      for y = 0, H - 1 do
        local u, v = 40 + (t + i * 3) % 128 - y * sin, (t + i * 5) % 128 + y * cos
        line(map, 0, y, W - 1, y, u, v, u + (W - 1) * cos, v + (W - 1) * sin)
      end
    end
  end
end

function scenes.textured_triangles()
  local ball, triangle = gfx.image("ball.png"), gfx.textured_triangle
  return function(t)
    for i = 0, 999 do
      local x, y = (i * 7 + t) % (W - 32), i * 13 % (H - 32)
      triangle(ball, x, y + 5, 0, 0, x + 31, y, 15, 0, x + i % 32, y + 31, 8, 15)
    end
  end
end

function scenes.nine_slices()
  local ball = gfx.image("ball.png")
  return function(t)
    for i = 0, 499 do
      gfx.nine_slice(ball, (i * 7 + t) % (W - 96), i * 13 % (H - 48), 96, 48, 6)
    end
  end
end

function scenes.shifted_rows()
  local offsets = {}
  for y = 1, H do
    offsets[y] = y % 23 - 11
  end
  return function()
    gfx.map(gfx.tilemap("map.tmx"), 0, 0)
    for _ = 1, 100 do
      gfx.shift_rows(offsets)
    end
  end
end

function scenes.copied_screens()
  local copy = gfx.new_image(W, H)
  return function()
    gfx.map(gfx.tilemap("map.tmx"), 0, 0)
    for _ = 1, 100 do
      gfx.copy_screen(copy)
    end
  end
end

return scenes
