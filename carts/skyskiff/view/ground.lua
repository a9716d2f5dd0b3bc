-- Paints a course, as seen from above, into one large picture. view/planes.lua lays that picture
-- down in perspective.

local art = require("view.art")
local course = require("logic.course")
local terrain = require("logic.terrain")

-- Where things are in a theme's road.png. A strip is as long as four nodes.
local STRIP_WIDTH, NODE_LENGTH = 96, 16
local STRAIGHT, BEND, ICE, WIND, RAMP, START = 0, 1, 2, 3, 4, 5
local PAD = { source = { 576, 0, 32, 48 }, origin = { 16, 24 } }
local VENT = { source = { 608, 0, 32, 32 }, origin = { 16, 16 } }
local RAIL_LEFT, RAIL_RIGHT, RAIL_WIDTH = 640, 647, 4

local KERBED_BEND = 1 / 400
local FULL_LAND, FULL_LAND_CELLS = 15, 5

---@type gfx.Image?
local picture
---@type skyskiff.Course?
local painted
local painted_art = 0

---@param road skyskiff.Course
local function paint_land(road)
  local layout = road.layout
  local columns = layout.width // layout.cell
  local options = { scale = layout.cell / art.land.cell_width }
  for at, corners in layout.land:gmatch("()([\1-\15])") do
    local column, row = (at - 1) % columns, (at - 1) // columns
    local cell = corners:byte() + 1
    if corners:byte() == FULL_LAND then cell = cell + (column * 7 + row * row) % FULL_LAND_CELLS end
    gfx.sprite(art.land, cell, column * layout.cell, row * layout.cell, options)
  end
end

---Stretches part of road.png from one node to the next.
---@param image gfx.Image
---@param road skyskiff.Course
---@param step integer
---@param edge fun(node: skyskiff.Node): number, number gives the offsets of its two sides
---@param u0 number
---@param u1 number
local function paint_band(image, road, step, edge, u0, u1)
  local near, far = course.node(road, step), course.node(road, step + 1)
  local near_left, near_right = edge(near)
  local far_left, far_right = edge(far)
  local ax, ay = course.beside(near, near_left)
  local bx, by = course.beside(near, near_right)
  local cx, cy = course.beside(far, far_right)
  local dx, dy = course.beside(far, far_left)
  local top = (3 - step % 4) * NODE_LENGTH
  local bottom = top + NODE_LENGTH - 0.01
  gfx.textured_triangle(image, ax, ay, u0, bottom, bx, by, u1, bottom, cx, cy, u1, top)
  gfx.textured_triangle(image, ax, ay, u0, bottom, cx, cy, u1, top, dx, dy, u0, top)
end

---@param node skyskiff.Node
---@return number, number
local function whole_road(node) return -node.half, node.half end

---@param node skyskiff.Node
---@return number, number
local function left_rail(node) return -node.half - RAIL_WIDTH, -node.half end

---@param node skyskiff.Node
---@return number, number
local function right_rail(node) return node.half, node.half + RAIL_WIDTH end

---@param node skyskiff.Node
---@param step integer
---@return integer
local function strip_for(node, step)
  if step <= 1 then return START end
  if node.ramp then return RAMP end
  if node.ice then return ICE end
  -- Where the wind blows across an open edge, its arrows take turns with the warning kerb.
  if node.wind ~= 0 and not (node.open and step // 4 % 2 == 0) then return WIND end
  return (node.open or math.abs(node.bend) > KERBED_BEND) and BEND or STRAIGHT
end

---@param road skyskiff.Course
---@param image gfx.Image
local function paint_road(road, image)
  for step = 0, road.count - 1 do
    local node = course.node(road, step)
    local left = strip_for(node, step) * STRIP_WIDTH
    local right = left + STRIP_WIDTH - 0.01
    if node.wind < 0 then
      left, right = right, left
    end
    if node.rails[-1] then paint_band(image, road, step, left_rail, RAIL_LEFT, RAIL_RIGHT) end
    if node.rails[1] then paint_band(image, road, step, right_rail, RAIL_LEFT, RAIL_RIGHT) end
    if not node.gap then paint_band(image, road, step, whole_road, left, right) end
  end

  for _, fixture in ipairs(road.fixtures) do
    if fixture.kind == "pad" then
      PAD.angle = course.node(road, fixture.step).angle + math.pi / 2
      PAD.scale = terrain.PAD_HALF_WIDTH / 16
      gfx.blit(image, fixture.x, fixture.y, PAD)
    elseif fixture.kind == "geyser" then
      gfx.blit(image, fixture.x, fixture.y, VENT)
    end
  end
end

local ground = {}

---The course's picture. It is painted again when the course or its art has changed.
---@param road skyskiff.Course
---@return gfx.Image
function ground.picture(road)
  local layout = road.layout
  local image = art.themes[layout.theme].road
  local art_sum = image:checksum() + art.land:checksum()
  if picture and painted == road and painted_art == art_sum then return picture end

  if not picture or picture.width < layout.width or picture.height < layout.height then
    picture = gfx.new_image(layout.width, layout.height)
  end
  painted, painted_art = road, art_sum
  gfx.target(picture)
  gfx.clear()
  paint_land(road)
  paint_road(road, image)
  gfx.target()
  return picture
end

return ground
