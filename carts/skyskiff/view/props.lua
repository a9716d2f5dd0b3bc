-- What stands on and beside the road: the map's scenery, posts, arrows, gates and hazards.

local camera = require("view.camera")
local course = require("logic.course")
local hazards = require("logic.hazards")
local palette = require("view.palette")

-- Cells of a theme's scenery.png.
local POST, ARROW, HAZARD = 1, 2, 3
local CELL_WIDTH, CELL_HEIGHT = 64, 96

local ARROWED_BEND = 1 / 260
local GATE_HEIGHT, BANNER_HEIGHT = 74, 22
-- The banner in road.png: a chequered band, and then bunting.
local BANNER_LEFT, BANNER_RIGHT, BUNTING_TOP, BANNER_BOTTOM = 672, 767.9, 14, 31.9

---@class skyskiff.Prop: skyskiff.Scenery
---@field radius number how far it reaches to each side
---@field range number how far off it can be seen
---@field fixture? skyskiff.Fixture if it is a gate or a hazard

local options = { scale = 1, flip_x = false, source = { 0, 0, CELL_WIDTH, CELL_HEIGHT } }

---@param x number
---@param y number
---@param cell integer
---@param scale number
---@return skyskiff.Prop
local function new_prop(x, y, cell, scale)
  return {
    x = x,
    y = y,
    cell = cell,
    frames = 1,
    sink = 2,
    scale = scale,
    flip = false,
    radius = scale * CELL_WIDTH / 2,
    range = math.min(1700, 500 + scale * 600),
  }
end

---Arrows line the outside of each bend, and pairs of posts line the straights.
---@param road skyskiff.Course
---@param list skyskiff.Prop[]
local function add_markers(road, list)
  for step = 4, road.count - 4, 4 do
    local node = course.node(road, step)
    for side = -1, 1, 2 do
      local x, y = course.beside(node, side * (node.half + 9))
      local is_outside = -side * node.bend > ARROWED_BEND
      local is_post = step % 8 == 0 and math.abs(node.bend) <= ARROWED_BEND
      if (is_outside or is_post) and not node.gap then
        local prop = new_prop(x, y, is_outside and ARROW or POST, is_outside and 0.55 or 0.6)
        prop.flip = is_outside and side > 0 or is_post and side < 0
        table.insert(list, prop)
      end
    end
  end
end

---@param road skyskiff.Course
---@param fixture skyskiff.Fixture
---@return skyskiff.Prop
local function for_fixture(road, fixture)
  local prop = new_prop(fixture.x, fixture.y, HAZARD, 0.6)
  prop.fixture, prop.frames = fixture, 2
  if not hazards.is_hazard(fixture) then
    local node = course.node(road, fixture.step)
    prop.x, prop.y, prop.radius, prop.range = node.x, node.y, node.half + 12, 1100
  end
  return prop
end

---Moving a corner can lay the road over some scenery, which then makes way.
---@param road skyskiff.Course
---@param point skyskiff.Point
---@return boolean
local function is_on_road(road, point)
  local node = course.node(road, course.nearest(road.nodes, point))
  return math.abs(course.offset(node, point)) < node.half + 12
end

---@type skyskiff.Course?
local listed
---@type skyskiff.Prop[]
local list = {}

local props = {}

---Every prop of a course, with the sweepers where they are in this frame.
---@param race skyskiff.Race
---@return skyskiff.Prop[]
function props.of(race)
  local road = race.course
  if listed ~= road then
    listed, list = road, {}
    table.insert(list, for_fixture(road, { kind = "start", step = 1, offset = 0, x = 0, y = 0 }))
    for _, fixture in ipairs(road.fixtures) do
      if fixture.kind ~= "pad" then table.insert(list, for_fixture(road, fixture)) end
    end
    for _, placed in ipairs(road.layout.scenery) do
      local prop = new_prop(placed.x, placed.y, placed.cell, placed.scale)
      prop.frames, prop.sink, prop.flip = placed.frames, placed.sink, placed.flip
      if not is_on_road(road, prop) then table.insert(list, prop) end
    end
    add_markers(road, list)
  end

  for _, prop in ipairs(list) do
    local fixture = prop.fixture
    if not fixture then break end
    if fixture.kind == "sweeper" then
      local offset = hazards.offset(road, fixture, race.frame)
      prop.x, prop.y = course.beside(course.node(road, fixture.step), offset)
    end
  end
  return list
end

---Draws some rows of a prop's cell, in the place that they have in the whole.
---@param sighting skyskiff.Sighting
---@param prop skyskiff.Prop
---@param image gfx.Image
---@param first integer
---@param rows integer
local function draw_rows(sighting, prop, image, first, rows)
  local scale = sighting.scale * prop.scale
  local top = sighting.row - (CELL_HEIGHT - prop.sink - first) * scale
  local pace = prop.fixture and 6 or 12
  local cell = prop.cell + sys.frame() // pace % math.max(1, prop.frames)
  if rows <= 0 or cell < 1 or cell > image.cells then return end
  options.scale, options.flip_x = scale, prop.flip
  options.source[2], options.source[4] = first, rows
  gfx.sprite(image, cell, sighting.column - CELL_WIDTH / 2 * scale, top, options)
end

---@param view skyskiff.Camera
---@param road skyskiff.Course
---@param fixture skyskiff.Fixture
---@param image gfx.Image
local function draw_gate(view, road, fixture, image)
  local node = course.node(road, fixture.step)
  local x0, foot0, scale0 = camera.project(view, course.beside(node, -node.half - 6))
  local x1, foot1, scale1 = camera.project(view, course.beside(node, node.half + 6))
  if math.min(scale0, scale1) <= 0 or math.max(scale0, scale1) > 12 then return end

  local v0 = fixture.kind == "start" and 0 or BUNTING_TOP
  local height = BANNER_HEIGHT * (1 - v0 / BANNER_BOTTOM)
  local top0, top1 = foot0 - GATE_HEIGHT * scale0, foot1 - GATE_HEIGHT * scale1
  local low0, low1 = top0 + height * scale0, top1 + height * scale1
  local u0, u1, v1 = BANNER_LEFT, BANNER_RIGHT, BANNER_BOTTOM
  gfx.textured_triangle(image, x0, top0, u0, v0, x1, top1, u1, v0, x1, low1, u1, v1)
  gfx.textured_triangle(image, x0, top0, u0, v0, x1, low1, u1, v1, x0, low0, u0, v1)

  for _, pole in ipairs({ { x0, top0, scale0 }, { x1, top1, scale1 } }) do
    local x, top, scale = pole[1], pole[2], pole[3]
    gfx.rect_fill(x - 2 * scale, top, 4 * scale + 1, GATE_HEIGHT * scale + 1, palette.RAIL)
    gfx.rect_fill(x - 2 * scale, top, 2.8 * scale + 1, GATE_HEIGHT * scale, palette.RAIL + 1)
    gfx.rect_fill(x - 1.5 * scale, top, scale, GATE_HEIGHT * scale, palette.RAIL + 2)
    gfx.circle_fill(x, top - scale, 3.4 * scale, palette.GLOW + 1)
    gfx.circle_fill(x - 0.7 * scale, top - 1.7 * scale, 2.2 * scale, palette.GLOW + 3)
  end
end

---A geyser spits a little as a warning, and then shoots up and sinks back.
---@param sighting skyskiff.Sighting
---@param image gfx.Image
---@param eruption number
local function draw_geyser(sighting, image, eruption)
  if eruption < -0.6 then return end
  local height = math.max(0.1, math.min(1, eruption * 8 + 0.3, (1 - eruption) * 6))
  local scale = sighting.scale * 0.62
  gfx.sprite(image, HAZARD + sys.frame() // 4 % 2, sighting.column, sighting.row, {
    scale = scale,
    scale_y = height,
    origin = { CELL_WIDTH / 2, CELL_HEIGHT - 1 },
  })
end

---Draws the part of a prop that hangs below the road, and which the road may therefore hide.
---@param sighting skyskiff.Sighting
---@param prop skyskiff.Prop
---@param pictures skyskiff.ThemeArt
function props.draw_under(sighting, prop, pictures)
  if prop.sink <= 2 then return end
  palette.haze(palette.level_at(sighting.depth))
  draw_rows(sighting, prop, pictures.scenery, 0, CELL_HEIGHT)
end

---@param view skyskiff.Camera
---@param sighting skyskiff.Sighting
---@param prop skyskiff.Prop
---@param race skyskiff.Race
---@param pictures skyskiff.ThemeArt
function props.draw(view, sighting, prop, race, pictures)
  local fixture = prop.fixture
  local level = palette.level_at(sighting.depth)
  palette.haze(level)
  -- Outlines are not among the theme's colours, and would stay sharp in the distance.
  gfx.swap(24, level > 0 and palette.hazy(palette.ROCK, level) or 24)
  if not fixture or fixture.kind == "sweeper" then
    local rows = prop.sink > 2 and math.floor(CELL_HEIGHT - prop.sink) or CELL_HEIGHT
    draw_rows(sighting, prop, pictures.scenery, 0, rows)
  elseif fixture.kind == "geyser" then
    draw_geyser(sighting, pictures.scenery, hazards.eruption(fixture, race.frame))
  else
    draw_gate(view, race.course, fixture, pictures.road)
  end
end

return props
