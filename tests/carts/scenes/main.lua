-- The drawing benchmark's seven workloads. Each scene returns its per-frame function.
-- tests/benches/scenes/pyxel_scenes.py does the same work in Pyxel.

local W, H = gfx.WIDTH, gfx.HEIGHT
local scenes = {}

local seed = 1
local function random(n)
  seed = (seed * 75 + 74) % 65537
  return seed % n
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

function scenes.sprites()
  local ball, blit, balls = gfx.image("ball.png"), gfx.blit, {}
  for i = 1, rules.sprites do
    balls[i] = { random(W - 16), random(H - 16), random(2) * 2 - 1, random(2) * 2 - 1 }
  end
  return function()
    gfx.clear(0)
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

function scenes.rects()
  local rect = gfx.rect_fill
  return function(t)
    gfx.clear(0)
    for i = 0, 9999 do
      rect((i * 7 + t) % (W - 16), i * 13 % (H - 16), 16, 16, i % 16)
    end
  end
end

function scenes.circles()
  local circle = gfx.circle_fill
  return function(t)
    gfx.clear(0)
    for i = 0, 1999 do
      circle(12 + (i * 7 + t) % (W - 24), 12 + i * 13 % (H - 24), 12, i % 16)
    end
  end
end

function scenes.tilemap()
  local map = gfx.tilemap("map.tmx")
  return function(t)
    gfx.clear(0)
    for i = 0, 19 do
      gfx.map(map, -((t + i * 3) % 128), -((t + i * 5) % 128))
    end
  end
end

function scenes.text()
  local line, small = "THE QUICK BROWN FOX JUMPS OVER 0123 dogs", { font = "small" }
  return function(t)
    gfx.clear(0)
    for i = 0, 499 do
      gfx.text(line, 0, (i * 7 + t) % (H - 8), 1 + i % 15, small)
    end
  end
end

function scenes.life()
  local n, now, after = 128, {}, {}
  for y = 1, n do
    now[y], after[y] = {}, {}
    for x = 1, n do
      now[y][x], after[y][x] = random(3) == 0 and 1 or 0, 0
    end
  end
  return function()
    for y = 1, n do
      local up, row, down, out = now[(y - 2) % n + 1], now[y], now[y % n + 1], after[y]
      for x = 1, n do
        local l, r = (x - 2) % n + 1, x % n + 1
        local near = up[l] + up[x] + up[r] + row[l] + row[r] + down[l] + down[x] + down[r]
        out[x] = (near == 3 or (near == 2 and row[x] == 1)) and 1 or 0
      end
    end
    now, after = after, now
  end, function()
    local population = 0
    for _, row in ipairs(now) do
      for _, cell in ipairs(row) do
        population = population + cell
      end
    end
    return population
  end
end

local frame, count
function _init()
  frame, count = scenes[rules.scene]()
end
function _draw() frame(sys.frame()) end
function _inspect() return { population = count and count() } end
