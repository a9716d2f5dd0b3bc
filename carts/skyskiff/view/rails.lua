-- Stands the rails up as low walls, along the part of the road that is near a camera. Further off,
-- the stripe that view/ground.lua paints is enough.

local palette = require("view.palette")

local HEIGHT, CAP = 5.5, 1.4
local NODES_BEHIND, NODES_AHEAD = 8, 30
local NEAREST = 12

local polygon_fill = gfx.polygon_fill
local quad = { 0, 0, 0, 0, 0, 0, 0, 0 }

---@param view skyskiff.Camera
---@param road skyskiff.Course
---@param side integer
local function draw_side(view, road, side)
  local nodes, count, centre = road.nodes, road.count, view.craft.step
  local cos, sin, focal, horizon = view.cos, view.sin, view.focal, view.horizon
  local left, right = view.left, view.left + view.width
  local ahead = math.floor(NODES_AHEAD * view.zoom)
  local behind = view.orbit > 1 and ahead or NODES_BEHIND

  -- Each wall joins a node to the one after it, which the loop has just left.
  local last_x, last_foot, last_scale = 0, 0, 0
  for step = centre + ahead, centre - behind, -1 do
    local node = nodes[step % count + 1]
    local offset = side * (node.half + 1)
    local dx, dy = node.x - node.dy * offset - view.x, node.y + node.dx * offset - view.y
    local depth = dx * cos + dy * sin
    local scale = depth > NEAREST and focal / depth or 0
    local x, foot = view.middle + (dy * cos - dx * sin) * scale, horizon + view.z * scale

    local is_seen = (x > left or last_x > left) and (x < right or last_x < right)
    if is_seen and scale * last_scale > 0 and node.rails[side] then
      local level = palette.level_at(depth)
      local top, last_top = foot - HEIGHT * scale, last_foot - HEIGHT * last_scale
      quad[1], quad[2], quad[3], quad[4] = x, top, last_x, last_top
      quad[5], quad[6], quad[7], quad[8] = last_x, last_foot, x, foot
      polygon_fill(quad, palette.hazy(palette.RAIL + step // 2 % 2, level))
      quad[6], quad[8] = last_top + CAP * last_scale, top + CAP * scale
      polygon_fill(quad, palette.hazy(palette.RAIL + 2 + step // 2 % 2, level))
    end
    last_x, last_foot, last_scale = x, foot, scale
  end
end

local rails = {}

---@param view skyskiff.Camera
---@param road skyskiff.Course
function rails.draw(view, road)
  draw_side(view, road, -1)
  draw_side(view, road, 1)
end

return rails
