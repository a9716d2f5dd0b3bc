-- Polygons, which may be concave, and lines of any width.

---A wheel of corners whose distance from the middle goes round `radii`.
---@param x number
---@param y number
---@param count integer
---@param radii number[]
---@param turn number
---@return number[]
local function wheel(x, y, count, radii, turn)
  local points = {}
  for corner = 0, count - 1 do
    local angle, radius = turn + corner / count * 2 * math.pi, radii[corner % #radii + 1]
    table.insert(points, x + math.cos(angle) * radius)
    table.insert(points, y + math.sin(angle) * radius)
  end
  return points
end

---@param points number[]
---@param color integer
local function outlined(points, color)
  gfx.polygon_fill(points, color)
  gfx.polygon(points, color + 1)
end

function _draw()
  local time = sys.frame() / 60
  gfx.clear(24)
  gfx.polygon_fill({ 0, 190, 50, 160, 90, 184, 150, 150, 200, 180, 255, 166, 255, 223, 0, 223 }, 25)
  outlined(wheel(66, 92, 48, { 50, 50, 40, 40 }, time / 2), 9)
  outlined(wheel(148, 92, 32, { 36, 36, 26, 26 }, 0.4 - time * 0.75), 21)
  outlined(wheel(212, 44, 10, { 30, 13 }, math.sin(time)), 14)

  local x, y = 66 + math.cos(time / 2) * 26, 92 + math.sin(time / 2) * 26
  gfx.line(66, 92, x, y, 2, { width = 9 })
  gfx.line(x, y, x + 100, 196, 3, { width = 4 })
  gfx.circle_fill(66, 92, 8, 8)
  gfx.circle_fill(148, 92, 6, 20)
  gfx.circle_fill(x, y, 6, 6)
  gfx.rect_fill(x + 86, 192, 28, 12, 6)
end
