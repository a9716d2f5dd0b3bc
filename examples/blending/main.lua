-- The four blend modes: a shadow multiplies, a lamp adds, a cloud subtracts and water mixes.

local SHORE = 150

---@param x number
---@param color integer
local function house(x, color)
  gfx.blend("multiply", 0.6)
  gfx.polygon_fill({ x, 128, x + 39, 128, x + 58, SHORE - 4, x + 19, SHORE - 4 }, 25)
  gfx.blend()
  gfx.rect_fill(x, 92, 40, 36, color)
  gfx.triangle_fill(x - 5, 92, x + 20, 68, x + 44, 92, color - 2)
  gfx.rect_fill(x + 7, 102, 9, 10, 15)
  gfx.rect_fill(x + 23, 106, 10, 22, 8)
end

---@param x number
---@param y number
---@param color integer
local function lamp(x, y, color)
  gfx.blend("add", 0.14)
  for radius = 32, 8, -8 do
    gfx.circle_fill(x, y, radius, color)
  end
  gfx.blend()
  gfx.circle_fill(x, y, 3, 3)
end

function _draw()
  local time = sys.frame() / 60
  gfx.blend()
  gfx.clear(25)
  gfx.circle_fill(208, 34, 16, 15)
  gfx.rect_fill(0, 120, 256, SHORE - 120, 17)
  gfx.rect_fill(0, SHORE, 256, 224 - SHORE, 12)
  for index, color in ipairs({ 6, 10, 30 }) do
    house(index * 76 - 52, color)
  end
  for fish = 0, 4 do
    local x, y = (fish * 61 + time * 20) % 280 - 12, 168 + fish * 10
    gfx.ellipse_fill(x, y, 14, 7, 10)
    gfx.triangle_fill(x + 2, y + 3, x - 4, y, x - 4, y + 6, 10)
  end

  gfx.blend("subtract", 0.12)
  gfx.ellipse_fill((time * 12 + 200) % 340 - 84, 28, 84, 20, 3)
  for x = 0, 255, 2 do
    gfx.blend("mix", 0.55)
    gfx.rect_fill(x, SHORE + 3 + math.sin(x / 14 + time * 2) * 2, 2, 80, 22)
  end
  lamp(84 + math.cos(time) * 30, 84 + math.sin(time * 2) * 12, 14)
  lamp(132 + math.sin(time) * 24, 78, 6)
  gfx.text("mix, add, subtract, multiply", 8, 6, 3, { shadow = 24 })
end
