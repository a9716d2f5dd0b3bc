-- A small plan of the course, with a dot for each skiff.

local pilots = require("pilots")

local MARGIN = 4

---@class skyskiff.Plan
---@field image gfx.Image
---@field course? skyskiff.Course the one that it shows

---@type table<integer, skyskiff.Plan> by size
local plans = {}

---@param road skyskiff.Course
---@param size integer
---@return number
local function scale_for(road, size)
  return (size - MARGIN) / math.max(road.layout.width, road.layout.height)
end

---@param road skyskiff.Course
---@param size integer
---@return gfx.Image
local function plan_of(road, size)
  local plan = plans[size] or { image = gfx.new_image(size, size) }
  plans[size] = plan
  if plan.course == road then return plan.image end
  plan.course = road

  local scale = scale_for(road, size)
  gfx.target(plan.image)
  gfx.clear()
  for _, node in ipairs(road.nodes) do
    gfx.rect_fill(node.x * scale, node.y * scale, 4, 4, 24)
  end
  for _, node in ipairs(road.nodes) do
    local color = node.gap and 25 or node.ice and 22 or 3
    gfx.rect_fill(node.x * scale + 1, node.y * scale + 1, 2, 2, color)
  end
  local start = road.nodes[1]
  gfx.rect_fill(start.x * scale + 1, start.y * scale - 1, 2, 6, 14)
  gfx.target()
  return plan.image
end

local minimap = {}

---@param race skyskiff.Race
---@param left number
---@param top number
---@param size integer
function minimap.draw(race, left, top, size)
  gfx.blit(plan_of(race.course, size), left, top)
  local scale = scale_for(race.course, size)
  -- Players are larger and round, and go on top.
  for _, craft in ipairs(race.skiffs) do
    local x, y = left + craft.x * scale, top + craft.y * scale
    gfx.rect_fill(x, y, 4, 4, 24)
    gfx.rect_fill(x + 1, y + 1, 2, 2, pilots[craft.pilot].hull + 2)
  end
  for _, craft in ipairs(race.players) do
    local x, y = left + craft.x * scale + 2, top + craft.y * scale + 2
    gfx.circle_fill(x, y, 4, 24)
    gfx.circle_fill(x, y, 3, 3)
    gfx.circle_fill(x, y, 2, pilots[craft.pilot].hull + 2)
  end
end

return minimap
